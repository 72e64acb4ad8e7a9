#pragma once

#include <span>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/shapes/shape.hpp>

// Builders of the standard bodies. Lengths are in metres. The caller checks that sizes are positive, that indices are
// in range and that outlines are simple; either winding is accepted.
namespace wobble::physics::shapes {

Shape point(double radius);

// A rigid circle. Its points are its centre, and then the ends of a diameter along x. `inertia`: I / m R².
Shape disc(double radius, double inertia = 0.5);
// Equilateral, centred, tip up, from the bottom left.
Shape triangle(double side);

// Centred, from the bottom left, counter-clockwise. See polygon() for `spacing`.
Shape box(Vec2d size, double spacing = 0);

// Braced by a triangulation. A `spacing` above 0 adds points along the edges and inside, about that far apart, after
// the given ones.
Shape polygon(std::span<const Vec2d> points, double spacing = 0);

// For a Material that is Elastic: a mesh of six-node triangles, whose points come after the given ones and are about
// `spacing` apart, or fine enough if that is 0. The mesh follows the border of `clamp`, so that just that can be
// pinned.
Shape elastic_plate(std::span<const Vec2d> points, double spacing = 0, const Aabbd& clamp = {});
// The indices of the points that lie in a box.
std::vector<int> points_within(const Shape& shape, const Aabbd& box);
// A ring of joints with nothing across it but pressure. A hub is a last point, with spokes.
Shape blob(std::span<const Vec2d> points, bool hub = false);
Shape blob(double radius, int segments, bool hub = false);

Shape rope(Vec2d from, Vec2d to, int segments);

// Row by row from the top left. `shear` adds both diagonals of each square.
Shape sheet(Vec2d size, int columns, int rows, bool shear);

// Standing, centred. Points: 0 head, 1 neck, 2 hips, 3-4 left elbow and hand, 5-6 right elbow and hand,
// 7-8 left knee and foot, 9-10 right knee and foot.
Shape ragdoll(double height);

// `masses` and `outline` may be empty. Without an outline, other bodies meet the joints themselves.
Shape mesh(std::span<const Vec2d> points, std::span<const std::array<int, 2>> joints, std::span<const double> masses,
           std::span<const int> outline);

// A shape with an outline is a uniform plate: its centre of mass is its centroid, and when rigid it has a plate's
// inertia. This gives its points equal masses instead, and only their own inertia.
Shape with_corner_inertia(Shape shape);

// Moves mass from the corners of a triangle or box to a new centre point, to match a uniform plate's inertia.
Shape with_solid_inertia(Shape shape);

}  // namespace wobble::physics::shapes
