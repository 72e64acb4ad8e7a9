#pragma once

#include <wobble/view/camera.hpp>

namespace wobble::view {

// The separating axis test of two outlines' convex hulls: axes, shadows and the way out. Returns the verdict.
std::string draw_sat(DrawList& list, const Camera& camera, std::span<const Vec2d> a, Color a_color,
                     std::span<const Vec2d> b, Color b_color);

}  // namespace wobble::view
