#pragma once

#include <wobble/lab/findings.hpp>
#include <wobble/lab/plots.hpp>
#include <wobble/lab/study_form.hpp>

namespace wobble::lab {

// Sweeps, fits and checks of the open scene, run in the background, and the result of the last.
class Studies {
public:
    Studies(workspace::Workspace& workspace, Plots& plots) : workspace_(workspace), plots_(plots) {}

    void open_form();
    // Lays a table over the plot, and readies the fit for it.
    void open_data(const std::string& path);
    void on_new_scene();
    // True if it took the pointer, which it may only while `visible`.
    bool update(const widgets::Input& input, bool visible);

    void dialog();
    // The report, beside the figure.
    void panel(view::Rect rect);
    void draw(view::DrawList& list, view::Rect rect);

    const Finding* finding() const { return finding_ ? &*finding_ : nullptr; }
    view::Figure figure() const;
    // A chip for its axes, on the present line of a panel.
    void options_chip();

    Job<Result<Finding>> job;
    const char* doing = "";  // what the job is
    bool shown = false;      // the finding, in place of the live plots
    bool has_news = false;   // a finding has come, and the dock has yet to unfold for it

private:
    Status start();

    workspace::Workspace& workspace_;
    Plots& plots_;
    StudyForm form_;
    bool form_open_ = false;
    std::optional<Finding> finding_;
    PlotView view_;
    PlotOptions options_;
};

}  // namespace wobble::lab
