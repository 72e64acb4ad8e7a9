#pragma once

#include <limits>
#include <span>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/projection.hpp>
#include <wobble/geometry/volumes.hpp>

namespace wobble {

// The corner or edge of a polygon in whose Voronoi region a point lies.
template <class T>
struct ClosestFeature {
    bool is_corner = false;
    int index = 0;  // of the corner, or of the edge's first corner
    Vec2<T> point;
    Vec2<T> normal;  // outward, of length 1
    T distance = 0;  // negative inside
};

// For any simple polygon, in either winding.
template <class T>
ClosestFeature<T> closest_feature(std::span<const Vec2<T>> polygon, Vec2<T> p) {
    ClosestFeature<T> best{.distance = std::numeric_limits<T>::max()};
    const T winding = signed_area(polygon) < 0 ? -1 : 1;
    const int count = static_cast<int>(polygon.size());
    for (int i = 0; i < count; ++i) {
        const Vec2<T> a = polygon[i], b = polygon[(i + 1) % count];
        const T t = closest_on_segment(a, b, p);
        const Vec2<T> point = t == 1 ? b : lerp(a, b, t);
        const T gap = distance(point, p);
        if (gap >= best.distance) continue;
        best = {t == 0 || t == 1, t == 1 ? (i + 1) % count : i, point, normalized(perp(a - b) * winding), gap};
    }
    const T sign = contains(polygon, p) ? -1 : 1;
    if (best.is_corner) best.normal = normalized((p - best.point) * sign, best.normal);
    best.distance *= sign;
    return best;
}

// The shortest way for a circle, or with no radius a point, out of a convex polygon.
template <class T>
WayOut<Vec2<T>> way_out(const Circle<T>& circle, std::span<const Vec2<T>> convex) {
    const ClosestFeature<T> closest = closest_feature(convex, circle.centre);
    return {closest.normal, circle.radius - closest.distance};
}

template <class T, template <class> class Vec>
WayOut<Vec<T>> way_out(const Ball<Vec<T>>& a, const Ball<Vec<T>>& b) {
    return {normalized(a.centre - b.centre), a.radius + b.radius - length(a.centre - b.centre)};
}

}  // namespace wobble
