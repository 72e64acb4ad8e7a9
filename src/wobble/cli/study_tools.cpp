#include <wobble/cli/study_tools.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/paint/figure.hpp>

namespace wobble::cli {

std::vector<Option> StudyOptions::options(const std::string& plot_help) {
    return {{"--plot", "FILE", plot_help + " (.png, .svg)", &plot},
            {"--threads", "N", "The most runs at once, by default one a core; the result is the same", &threads}};
}

Status StudyOptions::check(const std::vector<std::string>& inputs, std::vector<std::string> outputs) const {
    if (threads < 0) return Error{"--threads cannot be negative"};
    if (!plot.empty())
        if (Status named = paint::check_figure_name(plot); !named) return named;
    outputs.push_back(plot);
    for (const std::string& output : outputs) {
        // Opening a pipe to try it would end its reader's input.
        if (output.empty() || file_exists(output)) continue;
        if (const Result<AtomicFile> trial = AtomicFile::create(output); !trial) return trial.error();
    }
    return check_outputs(inputs, outputs);
}

Status StudyOptions::save(view::Figure figure, std::string title) const {
    if (plot.empty()) return {};
    figure.title = std::move(title);
    return paint::save_figure(figure, plot);
}

}  // namespace wobble::cli
