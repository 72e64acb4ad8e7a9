#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <wobble/geometry/vec3.hpp>

namespace wobble {

// A convex solid. Its faces are triangles, so a flat side with more corners is several faces with one normal.
struct Polytope {
    struct Face {
        std::array<int, 3> corners;  // counter-clockwise, seen from outside
        Vec3d normal;                // outward, of length 1
    };
    // Where two faces meet at an angle.
    struct Edge {
        int from, to;
        int left, right;  // the faces on each side, seen from outside
    };

    std::vector<Vec3d> corners;
    std::vector<Face> faces;
    std::vector<Edge> edges;
};

// The convex hull of finite points, by quickhull, to within 2e-12 of their extent. Nothing if they lie in one plane.
std::optional<Polytope> convex_hull(std::span<const Vec3d> points);

}  // namespace wobble
