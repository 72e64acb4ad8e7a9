#pragma once

#include <span>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// The convex hull of finite points, by quickhull: counter-clockwise from the leftmost, without corners that are
// straight. Points in a line give its two ends, and points in one place give one.
template <class T>
std::vector<Vec2<T>> convex_hull(std::span<const Vec2<T>> points);

}  // namespace wobble
