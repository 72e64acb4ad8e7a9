#pragma once

#include <wobble/physics/island/system.hpp>

namespace wobble::physics {

// The tensions in the joints of the rigid members, one member after another, which the solver never needs: those that
// give each point its acceleration under the loads on it. `contacts` are the island's own.
std::vector<float> forces_in_rigid_frames(const Model& model, const System& system, std::span<const Load> contacts);

}  // namespace wobble::physics
