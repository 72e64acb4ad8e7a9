#pragma once

#include <wobble/physics/model/model.hpp>

// Mends what contacts cannot: bodies that begin inside each other, and outlines that have crossed themselves.
// Both move points without changing their velocities, so nothing is thrown.
namespace wobble::physics {

// Whether the two are further inside each other than contacts can put right.
bool overlap_deeply(const Body& a, const Body& b);

// Slides each parting pair apart by one frame's worth, and forgets those that are clear.
void slide_apart(Model& model);

bool is_tangled(const Body& body);

// Moves the points toward the rest shape, no further than it takes to make the outline simple.
void untangle(Body& body);

}  // namespace wobble::physics
