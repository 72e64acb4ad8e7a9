#pragma once

#include <wobble/scene/value.hpp>

namespace wobble::study {

// One --vary: paths that change together, and their values at each step.
struct SweepAxis {
    std::vector<std::string> paths;
    std::vector<std::vector<scene::Value>> steps;
};

Result<SweepAxis> parse_axis(std::string_view text);

}  // namespace wobble::study
