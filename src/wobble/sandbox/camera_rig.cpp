#include <wobble/sandbox/camera_rig.hpp>

#include <cmath>

#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {

void CameraRig::set_viewport(view::Rect viewport) {
    view::Camera& camera = workspace_.camera;
    if (const float before = camera.viewport.size().y; before > 0 && viewport.size().y > 0)
        camera.scale *= viewport.size().y / before;
    camera.viewport = viewport;
}

void CameraRig::fit() {
    workspace_.camera.fit(view::content_bounds(*workspace_.frame()));
    followed_ = view::followed_centre(workspace_.scene(), *workspace_.frame());
}

void CameraRig::update(const widgets::Mouse& mouse, bool free, double seconds) {
    view::Camera& camera = workspace_.camera;
    const auto target = view::followed_centre(workspace_.scene(), workspace_.player.shown());
    if (std::exchange(showing_, workspace_.showings()) != showing_) {
        camera = view::first_camera(workspace_.scene(), *workspace_.frame(), camera.viewport);
        followed_ = target;
    }
    if (target && followed_) {
        // It lags a little, so that the picture does not shake with the body, but never by much.
        const Vec2d behind = *target - *followed_;
        const double slack = 0.2 * camera.visible().size().y, gap = length(behind);
        const double eased = run_is_new_ ? 1 : workspace_.player.paused() ? 0 : 1 - std::exp(-5 * seconds);
        const Vec2d step = behind * std::max(eased, gap > slack ? 1 - slack / gap : 0);
        camera.centre += step;
        *followed_ += step;
    } else {
        if (target && !camera.visible().contains(*target)) camera.centre = *target;
        followed_ = target;
    }
    run_is_new_ = false;

    if (free && mouse.wheel != 0) camera.zoom(std::pow(1.15, mouse.wheel), mouse.at);
    if (panning_) camera.pan(mouse.moved);
    panning_ = (mouse.right.down || mouse.middle.down) &&
               (panning_ || (free && (mouse.right.pressed || mouse.middle.pressed)));
}

}  // namespace wobble::sandbox
