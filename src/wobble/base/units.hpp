#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <wobble/base/result.hpp>

// Units as people write them: "cm", "N/cm", "m s⁻¹", "kg·m/s^2". Angles are measured in degrees.
namespace wobble {

// The powers of length, time, mass and angle.
using Dimension = std::array<int, 4>;

// None if it is not a unit. The empty text is a plain number's.
std::optional<Dimension> dimension_of(std::string_view unit);
// In SI, such as "s²/kg" or "N/m".
std::string unit_for(Dimension dimension);
inline bool is_unit(std::string_view text) { return !text.empty() && dimension_of(text).has_value(); }

// What a value in one unit is multiplied by to be in another; none unless both measure the same thing.
std::optional<double> conversion(std::string_view from, std::string_view to);

// A number, with or without a unit after it, as a value in `unit`. With no `unit` to be in, any gives its value in SI.
Result<double> parse_quantity(std::string_view text, std::optional<std::string_view> unit);
// Whether the text is a number followed by something else.
bool has_unit(std::string_view text);

// A unit in the user's preferred ones, such as "cm/s" for "m/s" if "cm" is among them.
struct ShownUnit {
    std::string name;
    double factor = 1;  // from the plain one
};
ShownUnit shown_unit(std::string_view unit, std::span<const std::string> preferred);

}  // namespace wobble
