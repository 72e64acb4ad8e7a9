#pragma once

#include <wobble/physics/island/system.hpp>

namespace wobble::physics {

struct FrameForces {
    int member = 0;
    std::vector<float> tensions;  // N, as its body's joints
};

// The forces in the joints of rigid bodies, which the solver never needs: those that give each point its acceleration
// under the loads on it. Redundant joints share a load as equal bars would.
std::vector<FrameForces> forces_in_rigid_frames(const Model& model, const System& system);

}  // namespace wobble::physics
