#pragma once

#include <wobble/widgets/input.hpp>
#include <wobble/workspace/workspace.hpp>

namespace wobble::sandbox {

// Aims the workspace's camera: at a new scene, after a body that it follows, and as the mouse pans and zooms.
class CameraRig {
public:
    explicit CameraRig(workspace::Workspace& workspace) : workspace_(workspace) {}

    // What was in view stays in view when this changes size.
    void set_viewport(view::Rect viewport);
    // The mouse counts only while it is `free`, which is over the scene.
    void update(const widgets::Mouse& mouse, bool free, double seconds);
    void fit();
    void on_new_run() { run_is_new_ = true; }

private:
    workspace::Workspace& workspace_;
    int showing_ = -1;
    std::optional<Vec2d> followed_;
    bool run_is_new_ = false, panning_ = false;
};

}  // namespace wobble::sandbox
