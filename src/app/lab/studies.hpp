#pragma once

#include <wobble/app/lab/plots.hpp>
#include <wobble/ui/lab/study_form.hpp>

namespace wobble::app {

// Sweeps, fits and checks of the open scene, run in the background, and the result of the last.
class Studies {
public:
    struct Finding {
        view::Figure figure;
        std::string report, csv;
        std::vector<std::string> warnings;
        session::Commands edits;  // that give the scene a fit's values
        std::string quantity;     // that was fitted
        study::Series measured;   // its data, as the scene would give them
    };

    Studies(Workbench& bench, Plots& plots) : bench_(bench), plots_(plots) {}

    void open_form();
    // Lays a table over the plot, and readies the fit for it.
    void open_data(const std::string& path);
    void on_new_scene();
    // True if it took the pointer, which it may only while `visible`.
    bool update(const ui::Input& input, bool visible);

    void dialog();
    // The report, beside the figure.
    void panel(view::Rect rect);
    void draw(view::DrawList& list, view::Rect rect);

    Job& job() { return job_; }
    const Job& job() const { return job_; }
    const Finding* finding() const { return finding_ ? &*finding_ : nullptr; }
    view::Figure figure() const;

    bool shown = false;  // the finding, in place of the live plots
    std::function<void()> on_finding;

private:
    using Task = std::function<Result<Finding>(study::Progress&)>;
    Result<Task> task() const;
    void run();

    Workbench& bench_;
    Plots& plots_;
    ui::StudyForm form_;
    bool form_open_ = false;
    std::optional<Finding> finding_;
    ui::PlotView view_;
    Job job_;
};

}  // namespace wobble::app
