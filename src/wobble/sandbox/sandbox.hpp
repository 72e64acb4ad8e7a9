#pragma once

#include <wobble/lab/lab.hpp>
#include <wobble/sandbox/camera_rig.hpp>
#include <wobble/sandbox/gallery.hpp>
#include <wobble/sandbox/gauges.hpp>
#include <wobble/sandbox/panels/inspector.hpp>
#include <wobble/sandbox/panels/overview.hpp>
#include <wobble/sandbox/panels/see_panel.hpp>
#include <wobble/sandbox/panels/student_dialog.hpp>
#include <wobble/sandbox/scene_files.hpp>
#include <wobble/sandbox/tools/toolbox.hpp>
#include <wobble/sandbox/tour.hpp>
#include <wobble/widgets/screen.hpp>

namespace wobble::sandbox {

// The screen in which scenes are run, tuned and built. sandbox.cpp takes input, and sandbox_view.cpp lays it out.
class Sandbox : public widgets::Screen {
public:
    // A scene's file, name or link, or a recording. The default is the playground. A handout has no tools or files.
    static Result<std::unique_ptr<widgets::Screen>> open(widgets::Host& host, const std::string& name,
                                                         bool handout = false);
    Sandbox(widgets::Host& host, const scene::Scene& scene);

    void update(const widgets::Input& input, double seconds) override;
    void panels() override;
    void draw(view::DrawList& list) override;
    bool idle() const override;
    bool poll() override { return !handout_ && files_.poll(); }
    widgets::Drag drag() const override { return in_gallery_ ? widgets::Drag::scrolls : widgets::Drag::points; }
    bool may_close() override;
    bool has_light_theme() const override { return true; }

    workspace::Workspace& workspace() { return workspace_; }

private:
    // No two overlap.
    struct Layout {
        view::Rect top_bar, tools, strip, scene, dock, side_panel;
    };

    Context context() const;

    void perform(Action action);
    void perform_edit(Action action);
    void handle_keys(const widgets::Input& input);
    bool work_control(const widgets::KeyEvent& event);
    void take_right_click(const widgets::Mouse& mouse);
    void open_file(const std::string& path);
    void copy_link();
    void start_afresh();
    void leave(widgets::Destination::Place place);

    void lay_out();
    void count_approximate(double seconds);
    void show_top_bar();
    void show_side_panel();
    void draw_scene(view::DrawList& list);
    void draw_soft_keys(view::DrawList& list) const;
    void draw_status(view::DrawList& list, const std::string& verdict) const;

    widgets::Host& host_;
    workspace::Workspace workspace_;
    CameraRig rig_{workspace_};
    SceneFiles files_;
    lab::Lab lab_;
    Gauges gauges_;
    Toolbox toolbox_;
    Overview overview_;
    Inspector inspector_;
    StudentDialog student_;
    std::optional<Tour> tour_;
    StageTimes times_;
    std::optional<Gallery> gallery_;
    Layout layout_;

    bool handout_ = false, by_touch_ = false;
    bool in_gallery_ = false, side_panel_ = true, seeing_ = false, sat_ = true, keys_shown_ = false;

    std::optional<Vec2f> pointer_;           // while it is over the scene
    std::optional<Vec2f> right_pressed_at_;  // while that may yet be a click
    std::optional<Vec2f> menu_at_;           // while the context menu is open
    bool menu_opens_ = false;
    int scenes_opened_ = 0;
    std::vector<std::string> controls_down_;

    // Bodies that were not solved to the tolerance. A count stays up for a moment, so that it can be read.
    struct {
        std::ptrdiff_t count = 0;
        double seconds_left = 0;
    } approximate_;

    std::chrono::steady_clock::time_point panels_began_;
};

}  // namespace wobble::sandbox
