#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <wobble/geometry/aabb.hpp>
#include <wobble/geometry/vec2.hpp>

// A polygon is its corners in order, in either winding, without a repeat of the first at the end.
// To pass a vector or an array, name the scalar: signed_area<double>(points).
namespace wobble {

// Positive for a counter-clockwise polygon. Summed about the first corner, so it stays accurate far from the origin.
template <class T>
T signed_area(std::span<const Vec2<T>> polygon) {
    T twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) twice += side_of_edge(polygon[0], polygon[i - 1], polygon[i]);
    return twice / 2;
}

// The centre of the area, or the mean of the corners where there is no area.
template <class T>
Vec2<T> centroid(std::span<const Vec2<T>> polygon) {
    if (polygon.empty()) return {};
    Vec2<T> moment, sum;
    T twice_area = 0;
    for (std::size_t i = 1; i < polygon.size(); ++i) {
        const Vec2<T> a = polygon[i - 1] - polygon[0], b = polygon[i] - polygon[0];
        twice_area += cross(a, b);
        moment += (a + b) * cross(a, b);
        sum += b;
    }
    return polygon[0] + (twice_area != 0 ? moment / (3 * twice_area) : sum / static_cast<T>(polygon.size()));
}

template <class T>
Aabb<T> bounds(std::span<const Vec2<T>> points) {
    Aabb<T> box;
    for (const Vec2<T> p : points) box.include(p);
    return box;
}

// By the even-odd rule. A point on an edge that two polygons share is in just one of them.
template <class T>
bool contains(std::span<const Vec2<T>> polygon, Vec2<T> point) {
    bool inside = false;
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
        const Vec2<T> a = polygon[before], b = polygon[i];
        if ((a.y > point.y) == (b.y > point.y)) continue;
        inside ^= (a.y < b.y ? side_of_edge(a, b, point) : side_of_edge(b, a, point)) > 0;
    }
    return inside;
}

// The t in [0, 1] for which lerp(a, b, t) is nearest to p. It names p's Voronoi region: 0 is a's, 1 is b's, and
// anything between is the edge's.
template <class T>
T closest_on_segment(Vec2<T> a, Vec2<T> b, Vec2<T> p) {
    const T along = dot(p - a, b - a), whole = length_squared(b - a);
    return along <= 0 ? 0 : along >= whole ? 1 : along / whole;
}

// True if the polygon has area and turns one way, once round. Corners that are straight to within rounding are allowed.
template <class T>
bool is_convex(std::span<const Vec2<T>> polygon);

// True if the outline crosses or touches itself, as it does where a point is repeated. O(n log n).
template <class T>
bool crosses_itself(std::span<const Vec2<T>> polygon);

}  // namespace wobble
