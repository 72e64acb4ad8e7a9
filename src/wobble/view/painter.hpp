#pragma once

#include <wobble/view/scene_view.hpp>

namespace wobble::view {

// Draws one frame after another for a picture or a video. The camera moves only with the body that it follows.
class Painter {
public:
    Painter(scene::Scene scene, Overlays overlays, Vec2f size)
        : scene_(std::move(scene)), overlays_(overlays), page_{{}, size} {}

    const Overlays& overlays() const { return overlays_; }
    // At what `seen` shows of this frame, or else as the scene's [view] says. Otherwise draw() does this.
    void aim(const scene::Frame& frame, const Camera* seen = nullptr);
    // For trails. Frames come in order.
    void remember(const scene::Frame& frame);
    DrawList draw(const scene::Frame& frame);

private:
    scene::Scene scene_;
    Overlays overlays_;
    Rect page_;
    Theme theme_ = theme();  // as where it was made, whatever thread it draws on
    std::optional<Camera> camera_;
    std::optional<Vec2d> followed_;
    scene::FrameList recent_;
};

}  // namespace wobble::view
