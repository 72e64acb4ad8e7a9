#pragma once

#include <wobble/scene/scene.hpp>

namespace wobble::study {

// One --vary: paths that change together, and their values at each step.
struct SweepAxis {
    std::vector<std::string> paths, units;
    std::vector<std::vector<scene::Value>> steps;
};

Result<SweepAxis> parse_axis(const scene::Scene& scene, std::string_view text);

}  // namespace wobble::study
