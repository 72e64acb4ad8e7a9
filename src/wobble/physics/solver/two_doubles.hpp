#pragma once

#include <cstring>

#include <wobble/geometry/vec2.hpp>

namespace wobble::physics {

// The compiler's own vector. Each half is ordinary arithmetic, so the bits are the same with any instruction set.
using TwoDoubles = double __attribute__((vector_size(16)));

inline TwoDoubles two_from(const double* values) {
    TwoDoubles two;
    std::memcpy(&two, values, sizeof two);
    return two;
}

inline TwoDoubles two_from(Vec2d v) { return TwoDoubles{v.x, v.y}; }

}  // namespace wobble::physics
