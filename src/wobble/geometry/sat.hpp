#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <wobble/geometry/polytope.hpp>
#include <wobble/geometry/projection.hpp>
#include <wobble/geometry/separating_edge.hpp>

// The separating axis test. Each function finds the minimum translation vector: the shortest move that takes a out of
// b.
namespace wobble {

// For convex, counter-clockwise polygons.
template <class T>
WayOut<Vec2<T>> way_out(std::span<const Vec2<T>> a, std::span<const Vec2<T>> b) {
    const EdgeSeparation<T> of_a = most_separating_edge(a, b), of_b = most_separating_edge(b, a);
    if (of_a.distance > of_b.distance) return {-of_a.normal, -of_a.distance};
    return {of_b.normal, -of_b.distance};
}

WayOut<Vec3d> way_out(const Polytope& a, const Polytope& b);

// The convex hull of some points, in any order.
template <class Vec>
struct SatShape {
    std::vector<Vec> positions;
    // If given, these are tried in place of the shape's own, and of any made from its edges. Their lengths do not
    // matter.
    std::vector<Vec> axes;
};

template <class Vec>
struct SatAnswer {
    std::string error;  // why the shapes were refused, or empty
    bool collides = false;
    Vec axis;                 // of length 1, from b towards a; it separates shapes that are apart
    double depth = 0;         // 0 for shapes that touch or are apart
    std::vector<Vec> points;  // where they meet; in 2D only

    Vec mtv() const { return axis * depth; }
};

namespace sat_limits {
inline constexpr std::size_t points_2d = 100'000;
inline constexpr std::size_t points_3d = 2'000;
inline constexpr std::size_t axes = 2'000;
inline constexpr double coordinate = 1e100;
}  // namespace sat_limits

inline constexpr double default_sat_epsilon = 1e-9;

// The whole test, on shapes that nobody has checked. A gap of up to `epsilon` counts as touching, which is colliding.
SatAnswer<Vec2d> sat(const SatShape<Vec2d>& a, const SatShape<Vec2d>& b, double epsilon = default_sat_epsilon);
SatAnswer<Vec3d> sat(const SatShape<Vec3d>& a, const SatShape<Vec3d>& b, double epsilon = default_sat_epsilon);

}  // namespace wobble
