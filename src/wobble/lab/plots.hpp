#pragma once

#include <wobble/lab/plot_view.hpp>
#include <wobble/lab/probe_picker.hpp>
#include <wobble/lab/traces.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/study/measurement.hpp>
#include <wobble/workspace/workspace.hpp>

namespace wobble::lab {

// Measurements, laid over one of the plotted quantities.
struct Overlay {
    std::shared_ptr<const formats::Table> table;
    std::string quantity;
    std::size_t column = 0;
    study::Series series;  // from time 0
};

// The plots of the run on show, live or recorded.
class Plots {
public:
    explicit Plots(workspace::Workspace& workspace) : workspace_(workspace) {}

    // The scene's own probes, and no data.
    void on_new_scene();
    void on_new_run();
    // Plots any probes that the scene has gained, and returns whether there were any.
    bool take_new_probes();
    // Its curves go on under the new name.
    void rename(std::string_view from, const std::string& to);

    // Takes in the frames that are new, or as many as there is time for, and keeps the present in view.
    void follow();
    // Follows the selection. True if it took the pointer, which it may only while `visible`.
    bool update(const widgets::Input& input, bool visible);
    bool busy() const { return behind_; }

    // A chip for each quantity, and one to add another, on the present line of a panel.
    void panel();
    void draw(view::DrawList& list, view::Rect rect);

    PlotKind kind() const { return kind_; }
    void set_kind(PlotKind kind);
    const std::vector<std::string>& quantities() const { return quantities_; }
    bool has_probes() const { return !traces_.probes().empty(); }
    // Of the whole run, which may take a while.
    const Traces& traces();
    // The seconds that the plot against time shows.
    view::Extent window() const;
    // As it is on show, but that its clock may count from `origin`.
    view::Figure figure(double origin = 0) const;
    // Of the whole run.
    view::Figure whole_figure(double origin);

    Status lay_over(formats::Table table);
    // In place of the table's own numbers, once a fit has found their zero and scale.
    void show_measured(std::string quantity, study::Series series);
    const Overlay& overlay() const { return overlay_; }

private:
    void toggle(const std::string& quantity);
    void follow_selection();
    Result<scene::Probe> parse(const std::string& quantity) const;
    Traces blank() const;
    void reload();
    void catch_up(Clock::time_point deadline);

    workspace::Workspace& workspace_;
    std::vector<std::string> quantities_;
    std::vector<std::string> probes_;  // the scene's, as last seen
    std::string selected_, borrowed_;  // `borrowed_` is plotted only until something else is selected
    Traces traces_, ghost_;
    scene::SharedFrame ghost_end_;
    std::uint64_t rewrites_ = 0;
    bool behind_ = false;
    Overlay overlay_;
    PlotKind kind_ = PlotKind::time;
    view::Extent followed_;  // s: the window while the user has not zoomed
    PlotView view_;
    PlotOptions options_;
    ProbePicker picker_;
};

}  // namespace wobble::lab
