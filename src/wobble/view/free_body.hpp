#pragma once

#include <wobble/scene/frame.hpp>
#include <wobble/view/camera.hpp>

namespace wobble::view {

struct Force {
    enum Kind : std::uint8_t { weight, normal, friction, joint, pin };
    Kind kind{};
    Vec2f at, newtons;
};

// On every body that can move, and what holds each support. A frame without its details has only each body's sums of
// contact and pin forces.
std::vector<Force> forces_in(const scene::Frame& frame);
// To one scale, on which the heaviest body's weight is 70 px.
void draw_forces(DrawList& list, const scene::Frame& frame, const Camera& camera);

}  // namespace wobble::view
