#pragma once

#include <wobble/cli/subcommand.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/view/plot/plot.hpp>

// What sweep, fit and check share.
namespace wobble::cli {

// --plot and --threads.
struct StudyOptions {
    std::string plot;
    int threads = 0;

    std::vector<Option> options(const std::string& plot_help);
    // Before the work: fails if an output could not be written, or would replace an input.
    Status check(const std::vector<std::string>& inputs, std::vector<std::string> outputs) const;
    int thread_count() const { return threads > 0 ? threads : all_cores(); }
    // Does nothing without --plot.
    Status save(view::Figure figure, std::string title) const;
};

}  // namespace wobble::cli
