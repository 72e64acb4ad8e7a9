#pragma once

#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// The least area that a triangle may have, as a share of its area at rest.
inline constexpr double least_area_ratio = 0.5;

// The lengths that a body's joint must stay between, as shares of its rest length.
struct LengthRange {
    double shortest = 0, longest = never;
};
LengthRange length_range(const Body& body, const Joint& joint, const WorldSettings& settings);

// Moves the points of a body that has been untangled back to where its rods and limits allow.
void move_within_limits(Body& body, const WorldSettings& settings);

}  // namespace wobble::physics
