#pragma once

#include <wobble/geometry/vec2.hpp>

namespace wobble::physics {

// A whole circle, or the quarter of one between two directions.
struct Arc {
    Vec2d centre;
    double radius = 0;  // negative if the solid is outside it
    Vec2d from, to;     // counter-clockwise; both nothing for a whole circle

    bool spans(Vec2d direction) const { return cross(from, direction) >= 0 && cross(direction, to) >= 0; }
    // The unit direction from the centre to the arc's point nearest to `offset`.
    Vec2d toward(Vec2d offset) const {
        return spans(offset) ? normalized(offset) : dot(offset, from) > dot(offset, to) ? from : to;
    }
    Arc posed(Vec2d at, Vec2d turn) const {
        return {at + rotated(centre, turn), radius, rotated(from, turn), rotated(to, turn)};
    }
};

}  // namespace wobble::physics
