#pragma once

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {

// Joints and contacts may take energy, and give a little of it back, but not make any. Those that contradict each
// other can: a body in a closing wedge is squirted out, and a crushed one springs back. The governor keeps their
// account, and when it is overdrawn takes the excess from the points that have just sped up.
class Governor {
public:
    void add_mass(double kilograms) { mass_ += kilograms; }

    // Comes after the nodes have taken a step, in which this much was dissipated. Returns the energy that it takes.
    double govern(const Stage& stage, Range range, double dissipated);

private:
    double mass_ = 0;
    double balance_ = 0;  // J
};

}  // namespace wobble::physics
