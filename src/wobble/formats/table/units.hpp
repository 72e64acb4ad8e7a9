#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wobble::formats {

// Whether this, with or without brackets, is a unit that can be converted: "cm", "(ms)", "m/s^2", "rad/s".
bool is_unit(std::string_view text);

// What a value in one unit is multiplied by to be in another; none unless both measure the same thing.
std::optional<double> conversion(std::string_view from, std::string_view to);

struct HeaderParts {
    std::string name, unit;
    // A unit in brackets is meant as one. The last word of "x_m" or "mass in" may only look like one.
    bool bracketed = false;
};

// "Position (m) Run #1", "t [ms]", "y/cm", "y_cm", "y in cm".
HeaderParts split_header(std::string_view header);

}  // namespace wobble::formats
