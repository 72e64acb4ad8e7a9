#pragma once

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// A map of the plane that keeps lines straight, given by where the two axes and the origin go.
struct Affine {
    Vec2d x{1, 0}, y{0, 1}, shift;

    // `turn` is a cosine and a sine.
    static constexpr Affine turning(Vec2d turn) { return {turn, perp(turn)}; }
    static constexpr Affine scaling(Vec2d factors) { return {{factors.x, 0}, {0, factors.y}}; }
    static constexpr Affine moving(Vec2d by) { return {.shift = by}; }

    constexpr Vec2d direction(Vec2d v) const { return x * v.x + y * v.y; }
    constexpr Vec2d operator()(Vec2d point) const { return direction(point) + shift; }
    // First `inner`, then this.
    constexpr Affine operator*(const Affine& inner) const {
        return {direction(inner.x), direction(inner.y), (*this)(inner.shift)};
    }
    // The same, but shifted so that it takes `from` to `to`.
    constexpr Affine taking(Vec2d from, Vec2d to) const { return {x, y, to - direction(from)}; }
    constexpr Affine about(Vec2d pivot) const { return taking(pivot, pivot); }

    constexpr bool mirrors() const { return cross(x, y) < 0; }
    constexpr bool operator==(const Affine&) const = default;
};

}  // namespace wobble
