#pragma once

#include <span>

#include <wobble/study/fit.hpp>

// What to try when a fit is poor.
namespace wobble::study {

// The scene's sliders; failing those, the constants of its first few joints and bodies.
std::vector<std::string> likely_paths(const scene::Scene& scene);

// What a fit of this quantity usually has to find too: how its body starts.
std::vector<std::string> starting_paths(const scene::Scene& scene, const std::string& quantity);

struct DataSource {
    std::string column;  // as the request names it
    bool has_unit = false;
};

// `freed` are the paths that the fit has already been given.
std::string advice_on(const FittedCurve& curve, const Channel& channel, const DataSource& source,
                      const scene::Scene& scene, std::span<const std::string> freed);

}  // namespace wobble::study
