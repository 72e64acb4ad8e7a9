#pragma once

#include <wobble/view/plot/plot.hpp>

namespace wobble::view {

struct Tick {
    double value = 0;
    std::string label;
};

// Round values within the extent, no more than about `most` of them, with just the digits that tell them apart.
std::vector<Tick> ticks(Extent extent, float most);

// The same for an extent of logarithms.
std::vector<Tick> log_ticks(Extent extent, float most);

// To `digits` significant figures, with a true minus sign.
std::string number_text(double value, int digits = 4);

}  // namespace wobble::view
