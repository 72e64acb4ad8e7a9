#pragma once

#include <wobble/scene/edits.hpp>
#include <wobble/study/check.hpp>
#include <wobble/study/fit.hpp>
#include <wobble/study/sweep.hpp>
#include <wobble/view/plot/plot.hpp>

namespace wobble::lab {

using TextTable = std::vector<std::vector<std::string>>;  // the first row is the headings

// A study's result, as the window and a report show it.
struct Finding {
    std::string title;
    view::Figure figure;
    std::vector<std::string> results, warnings;  // a line each
    TextTable table;
    std::string csv;
    scene::Edits edits;      // that give the scene a fit's values
    std::string quantity;    // that was fitted
    study::Series measured;  // its data, as the scene would give them
};

// Its figure has the trend's column, or else every measure and derived column, against the last varied path,
// with a line for each combination of the others.
Finding finding_of(const study::SweepResult& sweep);
// Data and model, over their residuals.
Finding finding_of(const study::FitResult& fit);
// The usual and the finer run.
Finding finding_of(const study::CheckResult& check);

}  // namespace wobble::lab
