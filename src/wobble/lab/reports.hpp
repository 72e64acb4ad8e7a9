#pragma once

#include <wobble/study/check.hpp>
#include <wobble/study/fit.hpp>
#include <wobble/study/sweep.hpp>
#include <wobble/view/plot/plot.hpp>

namespace wobble::lab {

// Each measure against the last varied path, with a line for each combination of the others.
view::Figure figure_of(const study::SweepResult& sweep);
// Data and model, over their residuals.
view::Figure figure_of(const study::FitResult& fit);
// The fitted values, on one line.
std::string title_of(const study::FitResult& fit);
// The usual and the finer run.
view::Figure figure_of(const study::CheckResult& check);

}  // namespace wobble::lab
