#include <wobble/base/units.hpp>

#include <gmock/gmock.h>

namespace wobble {
namespace {

TEST(Units, ConvertOnlyLikeToLike) {
    for (const char* unit : {"cm/s^2", "cm/s²", "cm/s/s", "cm s^-2", "cm·s⁻²"})
        EXPECT_EQ(conversion(unit, "m/s²"), 0.01) << unit;
    EXPECT_NEAR(conversion("rad/s", "deg/s").value_or(0), 57.29578, 1e-5);
    EXPECT_EQ(conversion("ms", "s"), 1e-3);
    EXPECT_EQ(conversion("ms⁻¹", "m/s"), 1);
    EXPECT_FALSE(conversion("m/s", "m"));
    EXPECT_FALSE(conversion("px", "m"));
}

TEST(Units, ATypedQuantityIsTheNumberThatWouldHaveBeenTypedInSi) {
    for (const auto& [text, unit, value] :
         std::vector<std::tuple<const char*, const char*, double>>{{"200 g", "kg", 0.2},
                                                                   {"70g", "kg", 0.07},
                                                                   {"2 N/cm", "N/m", 200},
                                                                   {"36 km/h", "m/s", 10},
                                                                   {"1.1 cm", "m", 0.011},
                                                                   {"3 GPa", "Pa", 3e9},
                                                                   {"60 rpm", "deg/s", 360},
                                                                   {"1e3", "kg", 1000}}) {
        const Result<double> parsed = parse_quantity(text, unit);
        EXPECT_EQ(parsed ? *parsed : -1, value) << text;
    }
    for (const char* text : {"2 m", "2 furlongs", "g", ""}) EXPECT_FALSE(parse_quantity(text, "kg")) << text;
}

}  // namespace
}  // namespace wobble
