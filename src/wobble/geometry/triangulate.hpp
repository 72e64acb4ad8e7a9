#pragma once

#include <array>
#include <span>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// The constrained Delaunay triangulation of a simple outline, in either winding: of all ways to cut it into triangles,
// the one whose smallest angle is largest. Triangles are counter-clockwise and use every point of the outline.
// Indices into `interior` follow the outline's; a point there that is not strictly inside, or is a repeat, is unused.
// An outline that crosses itself still gets size - 2 triangles, but they overlap.
std::vector<std::array<int, 3>> triangulate(std::span<const Vec2d> outline, std::span<const Vec2d> interior = {});

}  // namespace wobble
