#pragma once

#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// How a place in a soft body follows the points about it: by moving least squares, so that it keeps its place in the
// material under any uniform strain. It turns with their best fit.
struct Neighbourhood {
    struct Neighbour {
        int point = 0;
        double weight = 0;
        Vec2d fit;  // as in a Site
    };

    std::vector<Neighbour> points;  // the heaviest first
    Vec2d arm;                      // what the weights cannot reach, such as the way off the line of a rope
};

// `place` is from the body's pivot, at rest, as a Point's arm is.
Neighbourhood neighbourhood_of(const Body& body, Vec2d place);

}  // namespace wobble::physics
