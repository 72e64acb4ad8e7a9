#pragma once

#include <algorithm>

#include <wobble/physics/material.hpp>

// How a springy joint yields and tears, for a body's own joints and for links alike.
namespace wobble::physics {

inline bool is_plastic(const Elasticity& spring) {
    return spring.stiffness != rigid && (spring.yield_strain != never || spring.break_strain != never);
}

// Past its yield a spring's rest length follows it, and past its break it lets go. `stretch` is from its present rest
// length, and `plain` is that length before any yielding. Returns the energy that this takes, in joules.
inline double give_way(const Elasticity& spring, double stretch, double plain, double& plastic_offset, bool& torn) {
    if (torn || plain <= 0 || (spring.slack && stretch < 0)) return 0;
    const double most = spring.yield_strain * plain, kept = std::clamp(stretch, -most, most);
    torn = stretch + plastic_offset > spring.break_strain * plain;
    plastic_offset += stretch - kept;
    return spring.stiffness * (kept * (stretch - kept) + (torn ? kept * kept / 2 : 0));
}

}  // namespace wobble::physics
