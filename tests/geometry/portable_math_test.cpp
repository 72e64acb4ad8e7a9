#include <wobble/geometry/portable_math.hpp>

#include <cmath>
#include <limits>

#include "geometry/random_shapes.hpp"

namespace wobble::testing {
namespace {

TEST(PortableMath, AgreesWithTheStandardLibrary) {
    for_seeds(5000, [](Random& random) {
        const double angle = random.range(-1, 1) * std::pow(10, random.range(-5, 6));
        EXPECT_NEAR(portable::sin(angle), std::sin(angle), 4e-16);
        EXPECT_NEAR(portable::cos(angle), std::cos(angle), 4e-16);
        const Vec2d p = any_point(random);
        EXPECT_NEAR(portable::atan2(p.y, p.x), std::atan2(p.y, p.x), 1e-15);
        const double x = random.range(-700, 700), base = random.range(0, 10), power = random.range(-5, 5);
        EXPECT_NEAR(portable::exp(x) / std::exp(x), 1, 5e-16);
        EXPECT_NEAR(portable::log(std::exp(x)) / std::log(std::exp(x)), 1, 5e-16);
        EXPECT_NEAR(portable::pow(base, power) / std::pow(base, power), 1, 2e-14);
    });
}

TEST(PortableMath, IsExactWhereItCanBe) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    EXPECT_EQ(portable::direction(0), (Vec2d{1, 0}));
    EXPECT_EQ(portable::atan2(0, 0), 0);
    EXPECT_EQ(portable::atan2(0, -1), std::numbers::pi);
    EXPECT_EQ(portable::atan2(-2, 0), -std::numbers::pi / 2);
    EXPECT_EQ(portable::exp(0), 1);
    EXPECT_EQ(portable::exp(-infinity), 0);
    EXPECT_EQ(portable::log(1), 0);
    EXPECT_EQ(portable::log(0), -infinity);
    EXPECT_EQ(portable::pow(0, 0), 1);
    EXPECT_EQ(portable::pow(0, 1.5), 0);
    EXPECT_EQ(portable::pow(10, 3), 1000);
    EXPECT_TRUE(std::isnan(portable::sin(infinity)));
    EXPECT_NEAR(length(portable::direction(1e300)), 1, 1e-15);
}

TEST(Random, HasTheStatedDistributions) {
    Random random(7);
    constexpr int count = 40'000;
    double sum = 0, squares = 0;
    int thrown[3] = {};
    for (int i = 0; i < count; ++i) {
        const double x = random.normal(1, 2) - 1;
        sum += x;
        squares += x * x;
        ++thrown[random.integer(-1, 1) + 1];
    }
    EXPECT_NEAR(sum / count, 0, 0.04);
    EXPECT_NEAR(squares / count, 4, 0.1);
    for (const int times : thrown) EXPECT_NEAR(times, count / 3.0, 400);
}

// Stored scores replay from their seeds.
TEST(Random, IsSplitMix64) { EXPECT_EQ(Random(0).bits(), 0xe220a8397b1dcdafU); }

}  // namespace
}  // namespace wobble::testing
