#pragma once

#include <optional>
#include <span>

#include <wobble/geometry/closest.hpp>
#include <wobble/geometry/ray.hpp>

// Tests for a shape that moves by `travel` without turning, past one that is still. If both move, pass the difference.
namespace wobble {

// For convex polygons in either winding. On each axis the shadows overlap for one span of time, and the shapes meet
// when the last of those spans begins, unless another has already ended.
template <class T>
std::optional<Hit<T>> sweep(std::span<const Vec2<T>> mover, Vec2<T> travel, std::span<const Vec2<T>> obstacle) {
    if (mover.empty() || obstacle.empty()) return std::nullopt;
    Hit<T> enter;
    T leave = 1;
    for (const std::span<const Vec2<T>> shape : {obstacle, mover}) {
        for (std::size_t i = 0, before = shape.size() - 1; i < shape.size(); before = i++) {
            Vec2<T> axis = normalized(perp(shape[i] - shape[before]));
            if (dot(axis, travel) < 0) axis = -axis;
            const Interval<T> a = project(mover, axis), b = project(obstacle, axis);
            const T speed = dot(axis, travel), to_enter = b.low - a.high, to_leave = b.high - a.low;
            if (to_leave < 0 || to_enter > speed) return std::nullopt;
            if (speed == 0) continue;
            if (to_enter / speed > enter.time) enter = {to_enter / speed, -axis};
            leave = std::min(leave, to_leave / speed);
        }
    }
    if (enter.time > leave) return std::nullopt;
    return enter;
}

// Against any simple polygon: a ray from the centre, at the polygon grown by the radius.
template <class T>
std::optional<Hit<T>> sweep(const Circle<T>& mover, Vec2<T> travel, std::span<const Vec2<T>> obstacle) {
    if (closest_feature(obstacle, mover.centre).distance <= mover.radius) return Hit<T>{};
    const Ray<T> ray{mover.centre, travel};
    std::optional<Hit<T>> first;
    for (std::size_t i = 0, before = obstacle.size() - 1; i < obstacle.size(); before = i++) {
        const Vec2<T> a = obstacle[before], b = obstacle[i];
        const Vec2<T> out = normalized(perp(b - a)) * (cross(b - a, travel) < 0 ? mover.radius : -mover.radius);
        first = earlier(first, earlier(cast(ray, a + out, b + out), cast(ray, Circle<T>{b, mover.radius})));
    }
    return first;
}

template <class T>
std::optional<Hit<T>> sweep(const Circle<T>& mover, Vec2<T> travel, const Circle<T>& obstacle) {
    return cast(Ray<T>{mover.centre, travel}, Circle<T>{obstacle.centre, obstacle.radius + mover.radius});
}

// The first of the times 1/samples, 2/samples, ... 1 at which `collides(time)` is true. It suits any shape and any
// motion, but misses whatever fits between two samples.
template <class T, class Test>
std::optional<T> multisample(int samples, Test collides) {
    for (int i = 1; i <= samples; ++i) {
        const T time = static_cast<T>(i) / static_cast<T>(samples);
        if (collides(time)) return time;
    }
    return std::nullopt;
}

}  // namespace wobble
