#pragma once

#include <wobble/physics/model/model.hpp>

// Mends what contacts cannot: bodies that begin inside each other, and outlines that have crossed themselves.
// Both move points without changing their velocities, so nothing is thrown.
namespace wobble::physics {

// In grains: an overlap that bodies may start with, and one that shows that two soft outlines have hooked together.
inline constexpr double shallow_overlap = 0.02, hooked_overlap = 0.3;

bool overlap_deeper_than(double grains, const Body& a, const Body& b);

// Slides each parting pair apart by one frame's worth, and forgets those that are clear.
void slide_apart(Model& model);

// Shifts a body that has been reshaped back to the open side of the walls.
void keep_within(const Walls& walls, Body& body);

bool is_tangled(const Body& body);

// Moves the points toward the rest shape, no further than it takes to make the outline simple.
void untangle(const Model& model, Body& body);

}  // namespace wobble::physics
