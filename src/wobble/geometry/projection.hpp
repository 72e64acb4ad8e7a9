#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <span>

#include <wobble/geometry/vec2.hpp>
#include <wobble/geometry/vec3.hpp>

// Shadows on an axis, and what two shadows say about the shapes that cast them. Every axis has length 1.
namespace wobble {

template <class T>
struct Interval {
    T low = std::numeric_limits<T>::max(), high = std::numeric_limits<T>::lowest();
};

// A move that parts one shape from another. A negative depth is a gap between them along the axis.
template <class Vec>
struct WayOut {
    Vec axis;
    decltype(Vec::x) depth = std::numeric_limits<decltype(Vec::x)>::max();

    constexpr bool collides() const { return depth >= 0; }
    constexpr Vec mtv() const { return axis * depth; }
    constexpr void keep_shorter(const WayOut& other) {
        if (other.depth < depth) *this = other;
    }
};

template <class Vec>
constexpr auto project(std::span<const Vec> points, Vec axis) {
    Interval<decltype(Vec::x)> shadow;
    for (const Vec p : points) shadow = {std::min(shadow.low, dot(p, axis)), std::max(shadow.high, dot(p, axis))};
    return shadow;
}

// The shorter way, along the axis or against it, to move shadow a off shadow b. Where one shadow lies inside the other
// that is further than the length they share.
template <class Vec, class T>
constexpr WayOut<Vec> way_out(Interval<T> a, Interval<T> b, Vec axis) {
    const T forwards = b.high - a.low, backwards = a.high - b.low;
    return forwards <= backwards ? WayOut<Vec>{axis, forwards} : WayOut<Vec>{-axis, backwards};
}

template <class Vec>
constexpr WayOut<Vec> way_out_along(std::span<const Vec> a, std::span<const Vec> b, Vec axis) {
    return way_out(project(a, axis), project(b, axis), axis);
}

// A box at any angle.
template <class T>
struct Box {
    Vec2<T> centre;
    Vec2<T> half;        // half of its width and of its height
    Vec2<T> turn{1, 0};  // the direction of its width

    // Counter-clockwise from the bottom left.
    constexpr std::array<Vec2<T>, 4> corners() const {
        const Vec2<T> across = turn * half.x, up = perp(turn) * half.y;
        return {centre - across - up, centre + across - up, centre + across + up, centre - across + up};
    }
    // Half the length of its shadow: the sum of the shadows of its two half widths.
    T reach(Vec2<T> axis) const { return half.x * std::abs(dot(turn, axis)) + half.y * std::abs(cross(turn, axis)); }
};

template <class T>
Interval<T> project(const Box<T>& box, Vec2<T> axis) {
    return {dot(box.centre, axis) - box.reach(axis), dot(box.centre, axis) + box.reach(axis)};
}

template <class T>
WayOut<Vec2<T>> way_out(const Box<T>& a, const Box<T>& b) {
    const Box<T> near_a{a.centre - b.centre, a.half, a.turn}, near_b{{}, b.half, b.turn};
    WayOut<Vec2<T>> best;
    for (const Vec2<T> axis : {b.turn, perp(b.turn), a.turn, perp(a.turn)}) {
        best.keep_shorter(way_out(project(near_a, axis), project(near_b, axis), axis));
    }
    return best;
}

}  // namespace wobble
