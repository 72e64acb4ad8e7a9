#pragma once

#include <wobble/cli/options.hpp>
#include <wobble/study/fit.hpp>
#include <wobble/study/sweep.hpp>

// What `report` shares with `sweep` and `fit`, for which some of it is `required`.
namespace wobble::cli {

std::vector<Option> sweep_options(study::SweepRequest& request, bool required);
std::vector<Option> fit_options(std::string& data, study::FitRequest& request, bool required);

}  // namespace wobble::cli
