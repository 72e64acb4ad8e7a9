#pragma once

#include <span>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// a + b u + c u² + d u³, for u from 0 to 1.
struct Cubic {
    Vec2d a, b, c, d;

    Vec2d at(double u) const { return a + (b + (c + d * u) * u) * u; }
    Vec2d slope(double u) const { return b + (c * 2.0 + d * (3 * u)) * u; }
    Vec2d bend(double u) const { return c * 2.0 + d * (6 * u); }
};

// A curve through the points whose curvature has no jumps: the cubic spline by chord length, with a parabola at each
// end. Each piece runs from one point to the next. A point that repeats the one before it is left out.
std::vector<Cubic> spline_through(std::span<const Vec2d> points);

// Points along such a curve, `steps` to a piece.
std::vector<Vec2d> sampled(std::span<const Cubic> pieces, int steps);

}  // namespace wobble
