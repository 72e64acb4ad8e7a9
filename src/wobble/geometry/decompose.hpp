#pragma once

#include <span>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// Cuts a simple outline, in either winding, into convex parts, each a counter-clockwise list of indices into it.
// By the method of Hertel and Mehlhorn, which makes at most four times as many parts as the fewest possible.
std::vector<std::vector<int>> convex_parts(std::span<const Vec2d> outline);

}  // namespace wobble
