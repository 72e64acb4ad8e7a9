#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include <wobble/geometry/vec2.hpp>

// The core of the separating axis test in 2D.
namespace wobble {

template <class T>
struct EdgeSeparation {
    int edge;        // from this corner to the next
    T distance;      // from the edge's line to the other shape; negative where that reaches behind it
    Vec2<T> normal;  // outward, of length 1
};

// How far the hindmost of `points` lies in front of `origin`, in lengths of `normal`.
template <class T>
inline T least_along(Vec2<T> origin, Vec2<T> normal, std::span<const Vec2<T>> points) {
    T least = std::numeric_limits<T>::max();
    for (const Vec2<T> p : points) least = std::min(least, dot(p - origin, normal));
    return least;
}

// Of the edges of the convex, counter-clockwise a, the one that puts all of b furthest out; the first, in a tie.
// The shapes overlap if the distance is negative both this way round and the other. Edges of no length are passed
// over, and if there is no other the result is edge 0 at the lowest distance that T holds.
template <class T>
inline EdgeSeparation<T> most_separating_edge(std::span<const Vec2<T>> a, std::span<const Vec2<T>> b) {
    EdgeSeparation<T> best{0, std::numeric_limits<T>::lowest(), {1, 0}};
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Vec2<T> edge = a[i + 1 < a.size() ? i + 1 : 0] - a[i];
        const T size = length(edge);
        if (!(size > 0)) continue;
        const Vec2<T> normal = -perp(edge) / size;
        const T gap = least_along(a[i], normal, b);
        if (gap > best.distance) best = {static_cast<int>(i), gap, normal};
    }
    return best;
}

}  // namespace wobble
