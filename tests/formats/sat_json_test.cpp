#include <wobble/formats/sat_json.hpp>

#include <gmock/gmock.h>

#include <wobble/platform/files.hpp>

namespace wobble::formats {
namespace {

using ::testing::HasSubstr;

std::string answer(const std::string& text, SatOptions options = {}) {
    const Result<std::string> found = answer_sat(text, "f", options);
    return found ? *found : found.error().message();
}

std::string against_triangle(const std::string& a) {
    return R"({"a": )" + a + R"(, "b": {"positions": [[0, 0], [4, 0], [0, 4]]}})";
}

std::string positions(const std::string& list) { return against_triangle(R"({"positions": )" + list + "}"); }

TEST(SatJson, AnswersTheSample) {
    EXPECT_EQ(answer(*read_file("tests/samples/sat.json", sat_file_bytes)),
              R"([{"collides": true, "mtv": [-0.5, 0], "depth": 0.5, "axis": [-1, 0], "points": [[1.5, 1]]},
 {"collides": false, "mtv": [0, 0, 0], "depth": 0, "axis": [0, 0, -1], "points": []}]
)");
    EXPECT_EQ(answer("[]"), "[]\n");
}

TEST(SatJson, TakesOtherFormsOfTheSamePair) {
    const std::string clean = answer(positions("[[1, 1], [1, -3], [2, -3]]"));
    EXPECT_THAT(clean, HasSubstr(R"({"collides": true, "mtv": [0, -1],)"));
    EXPECT_EQ(answer(positions("[1, 1, 1, -3, 2, -3]")), clean);
    EXPECT_EQ(answer("\xEF\xBB\xBF" + positions("[[2, -3],\r\n[1, -3.0], [1e0, 1], [1, 1]]")), clean);
    EXPECT_EQ(
        answer(against_triangle(R"({"name": "[{", "Positions": [[1, 1], [1, -3], [2, -3]], "separatingAxes": []})")),
        clean);
    EXPECT_EQ(answer(R"({"a": {"positions": [1, 1, 1, -3, 2, -3]}, "b": {"positions": [0, 0, 4, 0, 0, 4]}})", {2}),
              clean);
}

TEST(SatJson, RefusesWithTheLineAndCause) {
    EXPECT_THAT(answer(""), HasSubstr("f:1: not JSON"));
    EXPECT_THAT(answer("[\n\n{]"), HasSubstr("f:3: not JSON"));
    EXPECT_THAT(answer("[" + positions("[0, 0, 1, 0, 0, 1]") + ",\n" + positions("[]") + "]"),
                HasSubstr("f:2: pair 2: a.positions is empty"));
    EXPECT_THAT(answer(positions("[[0, 0, 0]]")), HasSubstr("mixes dimensions"));
    EXPECT_THAT(answer(positions("[[0, 0], 1]")), HasSubstr("mixture"));
    EXPECT_THAT(answer(positions("[1, 2, 3]")), HasSubstr("not a multiple of 2"));
    EXPECT_THAT(answer(positions(R"([["1", 2]])")), HasSubstr("string where a number belongs"));
    EXPECT_THAT(answer(positions("[[NaN, 2]]")), HasSubstr("finite"));
    EXPECT_THAT(answer(positions("[[1e999, 2]]")), HasSubstr("finite"));
    EXPECT_THAT(answer(positions("[0, 0, 1, 1, 2, 2]")), HasSubstr("degenerate"));
    EXPECT_THAT(answer(against_triangle(R"({"separatingAxis": []})")), HasSubstr("did you mean 'separatingAxes'"));
    EXPECT_THAT(answer(R"({"a": {"positions": [1]}, "b": {"positions": [1]}})"), HasSubstr("--dimensions"));
    EXPECT_THAT(answer("[3]"), HasSubstr("expected"));
    EXPECT_THAT(answer(std::string(100'000, '[')), HasSubstr("nested"));
}

TEST(SatJson, CountsEachListBeforeParsing) {
    // The text is left unfinished, so only the count can find a limit.
    const auto list = [](const std::string& key, const std::string& entry, int count) {
        std::string text = "{\"a\": {\"" + key + "\": [" + entry;
        while (--count > 0) text += ", " + entry;
        return answer(text + "]");
    };
    for (const auto& [key, entry, most] : {std::tuple{"positions", "[1, 2]", 100'000},
                                           {"positions", "1, 2", 100'000},
                                           {"Positions", "[1, 2, 3]", 2000},
                                           {"separatingAxes", "[1, 2]", 2000}}) {
        EXPECT_THAT(list(key, entry, most), HasSubstr("not JSON"));
        EXPECT_THAT(list(key, entry, most + 1), HasSubstr("limit of " + std::to_string(most)));
    }
}

}  // namespace
}  // namespace wobble::formats
