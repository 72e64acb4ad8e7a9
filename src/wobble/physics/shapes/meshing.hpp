#pragma once

#include <span>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/shapes/shape.hpp>

namespace wobble::physics::shapes {

// A polygon's points, outline, triangles and joints, with no masses. A `spacing` above 0 adds points about that far
// apart, some of them along the border of `seam`.
Shape triangulated(std::span<const Vec2d> corners, double spacing, const Aabbd& seam = {});

// The four triangles between an element's points: one at each corner, and then the middle one.
std::array<std::array<int, 3>, 4> cells_of(const std::array<int, 6>& element);
// Makes a plate's triangles, joints and masses from its points and elements. The joints bear nothing: they are for the
// guards, and for the knife.
void fill_in_plate(Shape& shape);

}  // namespace wobble::physics::shapes
