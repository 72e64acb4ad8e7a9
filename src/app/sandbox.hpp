#pragma once

#include <wobble/app/gauges.hpp>
#include <wobble/app/lab/lab.hpp>
#include <wobble/app/scene_files.hpp>
#include <wobble/app/screen.hpp>
#include <wobble/ui/panels/gallery.hpp>
#include <wobble/ui/panels/see_panel.hpp>
#include <wobble/ui/tools/toolbox.hpp>

namespace wobble::app {

// The screen in which scenes are run, tuned and built. sandbox.cpp serves requests, and sandbox_view.cpp lays it out.
class Sandbox : public Screen {
public:
    // A scene's file or name, or a recording. The default is the playground.
    static Result<std::unique_ptr<Screen>> open(Host& host, const std::string& name);
    Sandbox(Host& host, scene::Scene scene);

    void update(const ui::Input& input, double seconds) override;
    void panels() override;
    void draw(view::DrawList& list) override;
    bool idle() const override;
    bool poll() override { return files_.poll(); }
    bool may_close() override;

    Workbench& bench() { return bench_; }
    const ui::StageTimes& times() const { return times_; }

private:
    // No two overlap.
    struct Layout {
        view::Rect top_bar, tools, scene, dock, side_panel;
    };

    ui::Context context() const;

    void perform(ui::Action action);
    void perform_edit(ui::Action action);
    void handle_keys(const ui::Input& input);
    bool work_control(const ui::KeyEvent& event);
    void open_file(const std::string& path);
    void start_afresh();
    void leave(Destination::Place place);

    void lay_out();
    void aim_camera(const ui::Input& input, double seconds);
    void fit();
    void count_approximate(double seconds);
    void show_top_bar();
    void show_side_panel();
    void draw_scene(view::DrawList& list);
    void draw_status(view::DrawList& list, const std::string& verdict) const;

    Host& host_;
    Workbench bench_;
    SceneFiles files_;
    Lab lab_;
    Gauges gauges_;
    ui::Toolbox toolbox_;
    ui::Inspector inspector_;
    ui::StageTimes times_;
    std::optional<ui::Gallery> gallery_;
    Layout layout_;

    bool in_gallery_ = false, side_panel_ = true, seeing_ = false, sat_ = true, keys_shown_ = false;
    bool panning_ = false;
    std::optional<Vec2f> pointer_;  // while it is over the scene
    std::vector<std::string> controls_down_;
    int showing_in_view_ = -1;
    std::optional<Vec2d> followed_;
    // Bodies that were not solved to the tolerance. A count stays up for a moment, so that it can be read.
    struct {
        std::ptrdiff_t count = 0;
        double seconds_left = 0;
    } approximate_;
    bool run_is_new_ = false;  // to the camera
    std::chrono::steady_clock::time_point panels_began_;
};

}  // namespace wobble::app
