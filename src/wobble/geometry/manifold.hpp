#pragma once

#include <array>
#include <span>

#include <wobble/geometry/separating_edge.hpp>

// Where two convex polygons meet, or would if they moved straight together.
namespace wobble {

// A corner of one polygon against the point at `t` along an edge of the other.
template <class T>
struct ManifoldPoint {
    bool corner_of_a;
    int corner, edge;
    T t;
};

template <class T>
struct Manifold {
    T distance;      // along the separating axis; negative when they overlap
    Vec2<T> normal;  // from a toward b
    int count;
    std::array<ManifoldPoint<T>, 2> points;
};

// Clips the edge of `other` that most faces the reference edge of `owner` to that edge's extent. An end that is cut off
// leaves a corner of the reference edge against the facing one. If nothing is left, they meet corner to corner.
template <class T>
Manifold<T> clip_to_edge(std::span<const Vec2<T>> owner, EdgeSeparation<T> reference, std::span<const Vec2<T>> other,
                         std::span<const Vec2<T>> other_normals, bool owner_is_a) {
    const auto next = [](int i, std::size_t size) { return i + 1 < static_cast<int>(size) ? i + 1 : 0; };
    int facing = 0;
    T most_opposed = dot(other_normals[0], reference.normal);
    for (int i = 1; i < static_cast<int>(other.size()); ++i) {
        const T along = dot(other_normals[i], reference.normal);
        facing = along < most_opposed ? i : facing;
        most_opposed = std::min(along, most_opposed);
    }

    // The two edges run opposite ways, so the facing edge starts at the high end of the reference edge.
    const int low = reference.edge, high = next(low, owner.size()), facing_end = next(facing, other.size());
    const Vec2<T> tangent = perp(reference.normal);
    const T extent = dot(owner[high] - owner[low], tangent);
    const T from = dot(other[facing] - owner[low], tangent), to = dot(other[facing_end] - owner[low], tangent);

    Manifold<T> result{reference.distance, owner_is_a ? reference.normal : -reference.normal, 2, {}};
    if (from < 0 || to > extent || !(from > to)) {
        const bool past_high = to > extent;
        const int corner = past_high ? facing_end : facing, end = past_high ? high : low;
        if (reference.distance > 0) {
            const Vec2<T> across = normalized(other[corner] - owner[end], reference.normal);
            result.normal = owner_is_a ? across : -across;
        }
        result.count = 1;
        result.points[0] = {!owner_is_a, corner, low, past_high ? T{1} : T{0}};
        return result;
    }
    using Point = ManifoldPoint<T>;
    result.points[0] = from <= extent ? Point{!owner_is_a, facing, low, from / extent}
                                      : Point{owner_is_a, high, facing, (from - extent) / (from - to)};
    result.points[1] =
        to >= 0 ? Point{!owner_is_a, facing_end, low, to / extent} : Point{owner_is_a, low, facing, from / (from - to)};
    return result;
}

}  // namespace wobble
