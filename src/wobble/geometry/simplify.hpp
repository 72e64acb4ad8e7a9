#pragma once

#include <span>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// Some of a closed outline's points, in order, such that none of the others is further than `tolerance` from the
// outline that they make (Douglas and Peucker). The result may cross itself where the outline nearly did.
std::vector<Vec2d> simplified(std::span<const Vec2d> outline, double tolerance);

}  // namespace wobble
