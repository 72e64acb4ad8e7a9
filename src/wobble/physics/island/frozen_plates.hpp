#pragma once

#include <wobble/physics/island/members.hpp>

// A heap of stiff plates is the costliest thing to solve exactly, and cannot be relaxed. But a plate that nothing near
// it could visibly bend, or break, moves as a rigid body does. So it is stepped as one while that lasts.
namespace wobble::physics {

// Bodies of the model. There are none to freeze among fewer than three stiff plates, which may be an experiment.
// `is_stirred`: a moving solid may touch the island.
std::vector<int> plates_to_freeze(const Model& model, const Members& members, bool is_stirred);
std::vector<int> plates_to_thaw(const Model& model, const Members& members, bool is_stirred);

// Those of a heap that the finest substeps could follow become forces, which can be relaxed. Whether there were any.
bool give_up_plate_rows(Model& model, const Members& members);

}  // namespace wobble::physics
