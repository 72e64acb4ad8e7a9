#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include <wobble/formula/formula.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::formula {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Formula parsed(std::string_view text) { return std::get<Formula>(Formula::parse(text)); }
double value(std::string_view text, const std::vector<double>& values = {}) { return parsed(text)(values); }
Mistake mistake(std::string_view text) { return std::get<Mistake>(Formula::parse(text)); }

TEST(Formula, ReadsAsATextbookDoes) {
    const std::pair<const char*, double> cases[] = {{"1 + 2 * 3", 7},
                                                    {"(1 + 2) * 3", 9},
                                                    {"8 / 4 / 2", 1},
                                                    {"8 - 4 - 2", 2},
                                                    {"2 ^ 3 ^ 2", 512},
                                                    {"-2 ^ 2", -4},
                                                    {"(-2) ^ 3", -8},
                                                    {"2 ^ -1", 0.5},
                                                    {"1e3 + .5", 1000.5},
                                                    {"1 < 2 and 2 <= 2", 1},
                                                    {"not 1 > 2", 1},
                                                    {"1 or 0 and 0", 1},
                                                    {"1 + 1 == 2", 1},
                                                    {"if(0, 1 / 0, 3)", 3},
                                                    {"180 * deg", std::numbers::pi},
                                                    {"sign(-3) * floor(2.7)", -2},
                                                    {"min(3, 1, 2) + max(4, 5)", 6}};
    for (const auto& [text, expected] : cases) EXPECT_DOUBLE_EQ(value(text), expected) << text;
}

TEST(Formula, ItsFunctionsAgreeWithTheStandardLibrary) {
    Random random;
    for (int i = 0; i < 500; ++i) {
        const double x = random.range(0.01, 20), y = random.range(-5, 5);
        const std::pair<const char*, double> cases[] = {{"sqrt(x) + abs(y)", std::sqrt(x) + std::abs(y)},
                                                        {"log(x) * exp(y)", std::log(x) * std::exp(y)},
                                                        {"sin(x) * cos(y)", std::sin(x) * std::cos(y)},
                                                        {"atan2(x, y)", std::atan2(x, y)},
                                                        {"x * tan(y)", x * std::tan(y)},
                                                        {"x ^ y", std::pow(x, y)}};
        for (const auto& [text, expected] : cases)
            EXPECT_NEAR(value(text, {x, y}), expected, 1e-11 * (1 + std::abs(expected))) << text;
    }
}

TEST(Formula, WhatHasNoValueIsNeverTrue) {
    for (const char* text : {"sqrt(-1)", "log(-1) > 0", "0 / 0 <= 0", "(-8) ^ 0.5", "max(0 / 0, 1)"})
        EXPECT_FALSE(is_true(value(text))) << text;
}

TEST(Formula, ListsEachNameOnce) {
    const Formula formula = parsed("k * rope:-1.vx - `left wheel.spin` / k");
    EXPECT_THAT(std::vector(formula.names().begin(), formula.names().end()),
                ElementsAre("k", "rope:-1.vx", "left wheel.spin"));
    EXPECT_EQ(formula.column_of(1), 5);
    EXPECT_EQ(formula(std::vector<double>{2, 3, 4}), 4);
    for (const char* name : {"pi", "and", "a b", "x-1", "Größe"}) EXPECT_EQ(parsed(spelled(name)).names()[0], name);
}

TEST(Formula, AMistakeHasItsColumn) {
    const std::tuple<const char*, int, const char*> cases[] = {{"", 1, "missing"},
                                                               {"2 x", 3, "operator is missing"},
                                                               {"1 + (2 * 3", 5, "never closed"},
                                                               {"1 + 2)", 6, "no '('"},
                                                               {"x ** 2", 3, "'^'"},
                                                               {"x = 2", 3, "'=='"},
                                                               {"é + sqr(2)", 5, "no function 'sqr'"},
                                                               {"atan2(1)", 1, "takes 2 values"},
                                                               {"1 < x < 2", 7, "and"},
                                                               {"1e999", 1, "too large"}};
    for (const auto& [text, column, cause] : cases) {
        EXPECT_EQ(mistake(text).column, column) << text;
        EXPECT_THAT(mistake(text).cause, HasSubstr(cause)) << text;
    }
}

TEST(Formula, SizeAndDepthHaveLimits) {
    const auto repeated = [](std::string_view part, int times) {
        std::string text;
        while (times-- > 0) text += part;
        return text;
    };
    EXPECT_EQ(value(repeated("1+", 1000) + "1"), 1001);
    EXPECT_EQ(value(repeated("(", 20) + "1" + repeated(")", 20)), 1);
    EXPECT_THAT(mistake(repeated("1+", 2000) + "1").cause, HasSubstr("4000 bytes"));
    for (const char* part : {"(", "-", "2^", "not ", "sin(", "1+("})
        EXPECT_THAT(mistake(repeated(part, 900) + "1").cause, HasSubstr("limit of 64")) << part;
}

}  // namespace
}  // namespace wobble::formula
