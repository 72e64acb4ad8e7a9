#pragma once

#include <wobble/physics/kernels/blocks.hpp>

// The data of the narrow phase for triangles and boxes, which takes sixteen pairs at a time.
namespace wobble::physics {

// Past this many corners, two contacts no longer hold a convex body steady.
inline constexpr int most_hull_corners = 4;

// A convex outline, counter-clockwise. A triangle's fourth corner is its first again.
struct alignas(64) Hull {
    std::array<Vec2f, most_hull_corners> corners;  // m from `origin`
    Vec2f origin;                                  // near ones differ exactly, however far out they are
    Vec2f velocity;
    Vec2f unsure;      // m/s: its fastest corner seen from `velocity`, and the fastest that anything is closing on it
    Vec2f allowances;  // m: its resting margin, and by how much one separating edge must beat another
};

// Pairs of hulls, and up to two contacts for each.
struct alignas(64) MeetingBlock {
    // A corner of a is counted from 0, and one of b from here. One past the last corner is the first again.
    static constexpr int corners_of_b = 8, corner_codes = 16;

    struct Point {
        Lanes<float> features;  // the vertex * corner_codes + the edge's first corner
        Lanes<float> t, gap;
    };

    Lanes<Node> a, b;                 // where each hull starts, counted in Vec2fs
    Lanes<float> normal_x, normal_y;  // from a toward b
    std::array<Point, 2> points;
    unsigned found;  // bit lane + lanes * point is set for each contact
    int count;
};

inline constexpr Node hull_size = sizeof(Hull) / sizeof(Vec2f);

}  // namespace wobble::physics
