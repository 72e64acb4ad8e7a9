#pragma once

#include <limits>
#include <optional>
#include <span>

#include <wobble/geometry/aabb.hpp>
#include <wobble/geometry/vec3.hpp>

// Bounding boxes and spheres. Touching counts as overlapping.
namespace wobble {

// The 3D counterpart of Aabb. It starts empty.
template <class T>
struct Aabb3 {
    Vec3<T> low = Vec3<T>{1, 1, 1} * std::numeric_limits<T>::max();
    Vec3<T> high = Vec3<T>{1, 1, 1} * std::numeric_limits<T>::lowest();

    constexpr void include(Vec3<T> p) {
        low = min_each(low, p);
        high = max_each(high, p);
    }
    constexpr bool empty() const { return low.x > high.x; }
    constexpr Vec3<T> size() const { return high - low; }
    constexpr Vec3<T> centre() const { return (low + high) / T{2}; }
    constexpr bool contains(Vec3<T> p) const { return overlaps({p, p}); }
    constexpr bool overlaps(const Aabb3& box) const {
        const Vec3<T> from = max_each(low, box.low), to = min_each(high, box.high);
        return from.x <= to.x && from.y <= to.y && from.z <= to.z;
    }
};

template <class T>
Aabb3<T> bounds(std::span<const Vec3<T>> points) {
    Aabb3<T> box;
    for (const Vec3<T> p : points) box.include(p);
    return box;
}

// A circle or a sphere, by the kind of vector.
template <class Vec>
struct Ball {
    Vec centre;
    decltype(Vec::x) radius = 0;

    constexpr bool contains(Vec p) const { return length_squared(p - centre) <= radius * radius; }
    constexpr bool overlaps(const Ball& other) const {
        return Ball{centre, radius + other.radius}.contains(other.centre);
    }

    // The point of an Aabb or Aabb3 that is nearest to the centre, if the ball reaches it.
    template <class Bounds>
    constexpr std::optional<Vec> meeting_point(const Bounds& box) const {
        const Vec nearest = min_each(max_each(centre, box.low), box.high);
        if (box.empty() || !contains(nearest)) return std::nullopt;
        return nearest;
    }
};

template <class T>
using Circle = Ball<Vec2<T>>;
template <class T>
using Sphere = Ball<Vec3<T>>;

// A ball round all the points, about the middle of their bounding box. It is at most sqrt(dimensions) times as wide as
// the smallest.
template <class Vec>
Ball<Vec> bounding_ball(std::span<const Vec> points) {
    if (points.empty()) return {};
    Vec low = points[0], high = low;
    for (const Vec p : points) {
        low = min_each(low, p);
        high = max_each(high, p);
    }
    Ball<Vec> ball{(low + high) / 2};
    for (const Vec p : points) ball.radius = std::max(ball.radius, length(p - ball.centre));
    ball.radius *= 1 + 2 * std::numeric_limits<decltype(Vec::x)>::epsilon();  // so that contains() agrees
    return ball;
}

}  // namespace wobble
