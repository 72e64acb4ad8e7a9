#pragma once

#include <span>
#include <vector>

#include <wobble/geometry/vec2.hpp>

// What was meant by a line drawn by hand. Lengths are metres.
namespace wobble::sandbox {

// A stroke as a simple outline. Ends that overshoot are trimmed, and small loops cut off. Empty if it is too tangled
// or encloses nothing.
std::vector<Vec2d> mended_outline(std::span<const Vec2d> stroke, double tolerance);
// Whether it ends too far from its start to be a loop.
bool is_open(std::span<const Vec2d> stroke);
// Points for a smooth curve, about `step` apart, with the hand's tremor taken out.
std::vector<Vec2d> track_along(std::span<const Vec2d> stroke, double step);

}  // namespace wobble::sandbox
