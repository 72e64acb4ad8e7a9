#pragma once

#include <optional>
#include <span>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/projection.hpp>
#include <wobble/geometry/volumes.hpp>

namespace wobble {

// The path of a point from `from`, at time 0, to `from + travel`, at time 1.
template <class T>
struct Ray {
    Vec2<T> from, travel;

    constexpr Vec2<T> at(T time) const { return from + travel * time; }
};

// The first touch of something moving. What starts inside a shape hits it at time 0, with no normal.
template <class T>
struct Hit {
    T time = 0;
    Vec2<T> normal;  // of the surface that was hit, facing the mover
};

template <class T>
constexpr std::optional<Hit<T>> earlier(const std::optional<Hit<T>>& a, const std::optional<Hit<T>>& b) {
    return b && (!a || b->time < a->time) ? b : a;
}

// Against the segment from a to b, from either side. A ray along the segment misses it.
template <class T>
std::optional<Hit<T>> cast(const Ray<T>& ray, Vec2<T> a, Vec2<T> b) {
    // Segments that share an end get the same figure for it, so no ray slips between them.
    const T side_a = cross(ray.travel, a - ray.from), side_b = cross(ray.travel, b - ray.from);
    if (std::min(side_a, side_b) > 0 || std::max(side_a, side_b) < 0 || side_a == side_b) return std::nullopt;
    const T time = cross(a - ray.from, b - a) / (side_b - side_a);
    if (time < 0 || time > 1) return std::nullopt;
    return Hit<T>{time, normalized(side_b > side_a ? perp(b - a) : perp(a - b))};
}

// Against any simple polygon.
template <class T>
std::optional<Hit<T>> cast(const Ray<T>& ray, std::span<const Vec2<T>> polygon) {
    if (contains(polygon, ray.from)) return Hit<T>{};
    std::optional<Hit<T>> first;
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
        first = earlier(first, cast(ray, polygon[before], polygon[i]));
    }
    return first;
}

template <class T>
std::optional<Hit<T>> cast(const Ray<T>& ray, const Aabb<T>& box) {
    if (box.empty()) return std::nullopt;
    return cast<T>(ray, Box<T>{box.centre(), box.size() / 2}.corners());
}

template <class T>
std::optional<Hit<T>> cast(const Ray<T>& ray, const Circle<T>& circle) {
    if (circle.contains(ray.from)) return Hit<T>{};
    const Vec2<T> to_centre = circle.centre - ray.from;
    if (dot(to_centre, ray.travel) <= 0) return std::nullopt;
    // Working from the nearest approach keeps the digits that the quadratic formula loses for a small, far circle.
    const T speed = length(ray.travel), miss = cross(ray.travel, to_centre) / speed;
    if (std::abs(miss) > circle.radius) return std::nullopt;
    const T time =
        (dot(to_centre, ray.travel) / speed - std::sqrt(circle.radius * circle.radius - miss * miss)) / speed;
    if (time > 1) return std::nullopt;
    return Hit<T>{time, normalized(ray.travel * time - to_centre, -ray.travel / speed)};
}

}  // namespace wobble
