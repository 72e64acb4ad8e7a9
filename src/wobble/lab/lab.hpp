#pragma once

#include <wobble/lab/exports.hpp>
#include <wobble/lab/instruments.hpp>
#include <wobble/lab/play_on.hpp>
#include <wobble/lab/run_recorder.hpp>
#include <wobble/view/plot/energy_bars.hpp>

namespace wobble::lab {

// The dock under the scene: the timeline, plots, instruments, recording, studies and export.
class Lab {
public:
    // Calls its argument now, or once the user has saved or discarded their changes.
    using AfterSaving = std::function<void(std::function<void()>)>;
    Lab(workspace::Workspace& workspace, AfterSaving after_saving);

    // Of the dock as it is now; only the timeline while it is folded.
    float height(Vec2f window) const;
    // True if it took the pointer.
    bool update(const widgets::Input& input);
    void panels(view::Rect dock);
    // Into the dock, and the ruler over the scene.
    void draw(view::DrawList& list, view::Rect dock);

    // After each step of the live run.
    void on_frame() { recorder_.on_frame(); }
    // After another scene was opened, or this one restarted.
    void on_new_run();
    // True if the file is a recording or a table of measurements.
    bool open(const std::string& path);
    // Whether work goes on in the background.
    bool busy() const {
        return plots_.busy() || studies_.job.running() || exports_.job.running() || resuming_.running();
    }

private:
    void watch(const std::string& path);
    void toggle_recording();
    void take_keys(const widgets::Input& input);
    void scrub(float width);
    void resume();
    void offers();
    void tools();
    void bar(view::Rect rect);
    void top_edge(view::Rect rect);
    void chips(view::Rect rect);
    std::pair<view::Rect, view::Rect> split(view::Rect dock) const;

    workspace::Workspace& workspace_;
    AfterSaving after_saving_;
    RunRecorder recorder_{workspace_};
    Plots plots_{workspace_};
    Studies studies_{workspace_, plots_};
    Exports exports_{workspace_, plots_, studies_};
    Job<Result<Resumed>> resuming_;
    view::EnergyBars energy_;
    std::optional<Ruler> ruler_;
    std::optional<Stopwatch> stopwatch_;
    bool unfolded_ = false, energy_shown_ = false;
    float right_of_scrubber_ = 200;  // px, as last laid out
    float chips_height_ = 29;        // likewise
    float share_ = 0.28F;            // of the window's height, unfolded
    int showings_ = -1;
};

}  // namespace wobble::lab
