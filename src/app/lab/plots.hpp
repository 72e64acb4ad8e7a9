#pragma once

#include <wobble/app/lab/job.hpp>
#include <wobble/app/workbench.hpp>
#include <wobble/study/measurement.hpp>
#include <wobble/ui/lab/plot_view.hpp>
#include <wobble/ui/lab/probe_picker.hpp>
#include <wobble/view/plot/traces.hpp>

namespace wobble::app {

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
    explicit Plots(Workbench& bench) : bench_(bench) {}

    // The scene's own probes, and no data.
    void on_new_scene();
    void on_new_run();
    void on_frame();
    // Takes in the frames that are new, and keeps the present in view.
    void follow();
    // Follows the selection. True if it took the pointer, which it may only while `visible`.
    bool update(const ui::Input& input, bool visible);
    bool busy() const { return loading_.running(); }

    // A chip for each quantity, and one to add another, on the present line of a panel.
    void panel();
    void draw(view::DrawList& list, view::Rect rect);

    view::PlotKind kind() const { return kind_; }
    void set_kind(view::PlotKind kind);
    const std::vector<std::string>& quantities() const { return quantities_; }
    const view::Traces& traces() const { return traces_; }
    // The seconds that the plot against time shows.
    view::Extent window() const;
    // As it is on show.
    view::Figure figure() const;

    Status lay_over(formats::Table table);
    // In place of the table's own numbers, once a fit has found their zero and scale.
    void show_measured(std::string quantity, study::Series series);
    const Overlay& overlay() const { return overlay_; }

private:
    void toggle(const std::string& quantity);
    void follow_selection();
    Result<scene::Probe> parse(const std::string& quantity) const;
    view::Traces blank() const;
    void reload();
    void catch_up();
    void seek_to(double time);

    Workbench& bench_;
    std::vector<std::string> quantities_;
    std::string selected_, borrowed_;  // `borrowed_` is plotted only until something else is selected
    view::Traces traces_, ghost_;
    session::SharedFrame ghost_end_;
    Job loading_;
    Overlay overlay_;
    view::PlotKind kind_ = view::PlotKind::time;
    view::Extent followed_;  // s: the window while the user has not zoomed
    ui::PlotView view_;
    ui::ProbePicker picker_;
};

}  // namespace wobble::app
