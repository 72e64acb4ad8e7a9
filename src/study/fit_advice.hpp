#pragma once

#include <span>

#include <wobble/study/fit.hpp>

// What to try when a fit is poor.
namespace wobble::study {

// What a fit of this quantity usually has to find too: how its body starts.
std::vector<std::string> starting_paths(const scene::Scene& scene, const std::string& quantity);

// In the words of the command line. `freed` are the paths that the fit has already been given.
std::string advice_on(const FittedCurve& curve, const Channel& channel, const std::string& column,
                      const scene::Scene& scene, std::span<const std::string> freed);

}  // namespace wobble::study
