#pragma once

#include <span>

#include <wobble/physics/state.hpp>

namespace wobble::scene {

// The springs that stick bodies together where they overlap in `state`. `bodies` share one `glue`, and run from
// the back to the front. Those before `first_new` are stuck to each other already.
std::vector<physics::JointDef> stitches(const physics::State& state, std::span<const physics::BodyId> bodies,
                                        std::size_t first_new);

}  // namespace wobble::scene
