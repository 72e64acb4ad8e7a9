#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <wobble/geometry/portable_math.hpp>

namespace wobble {

// The sign of a wheel's radius for a rope that goes round its far side, between the places before and after it.
inline double way_round(Vec2d before, Vec2d centre, Vec2d after) {
    return cross(centre - before, after - centre) > 0 ? 1 : -1;
}

// The straight part of a rope from one wheel to the next. A radius is positive if the rope goes round that wheel
// counter-clockwise, and is 0 at an end of the rope.
struct Tangent {
    double length = 0;
    Vec2d direction;

    // `apart`: from the first centre to the second.  apart = length u + (r1 - r0) perp(u)
    Tangent(Vec2d apart, std::array<double, 2> radii) {
        const double offset = radii[1] - radii[0];
        length = std::sqrt(std::max(length_squared(apart) - offset * offset, 0.0));
        direction = normalized(apart * length - perp(apart) * offset);
    }

    double turn_from(Vec2d reference) const {
        return portable::atan2(cross(reference, direction), dot(reference, direction));
    }

    // The signed angle that the rope turns through on the wheel that it leaves, having come in along `arriving`. A rope
    // that has only just lifted off a wheel does not go all the way round it.
    double arc_from(Vec2d arriving, double radius) const {
        const double way = radius < 0 ? -1 : 1, turned = turn_from(arriving) * way;
        return way * (turned < -0.5 ? turned + 2 * std::numbers::pi : turned);
    }

    // The rope between a mark on each wheel, if it cannot slip, less a constant. With φ as the direction's angle:
    //   length + r0 (φ - θ0) + r1 (θ1 - φ)
    double rope_between(std::array<double, 2> radii, std::array<double, 2> angles, Vec2d reference) const {
        return length + (radii[0] - radii[1]) * turn_from(reference) - radii[0] * angles[0] + radii[1] * angles[1];
    }
};

}  // namespace wobble
