#pragma once

#include <wobble/physics/model/model.hpp>

namespace wobble::physics {

// In grains: an overlap that bodies may start with, and one that shows that two soft outlines have hooked together.
inline constexpr double shallow_overlap = 0.02, hooked_overlap = 0.3;

bool overlap_deeper_than(double grains, const Body& a, const Body& b);

// Shifts a body that has been reshaped back to the open side of the walls.
void keep_within(const Walls& walls, Body& body);

}  // namespace wobble::physics
