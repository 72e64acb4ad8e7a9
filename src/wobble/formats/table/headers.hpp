#pragma once

#include <string>
#include <string_view>

namespace wobble::formats {

// Whether this is a unit, with or without brackets: "cm", "(ms)".
bool is_unit_cell(std::string_view text);

struct HeaderParts {
    std::string name, unit;
    // A unit in brackets is meant as one. The last word of "x_m" or "mass in" may only look like one.
    bool bracketed = false;
};

// "Position (m) Run #1", "t [ms]", "y/cm", "y_cm", "y in cm". Where it can be read in two ways, as "Weg s / m" can, one
// that can be converted to `wanted` comes first.
HeaderParts split_header(std::string_view header, std::string_view wanted = {});

}  // namespace wobble::formats
