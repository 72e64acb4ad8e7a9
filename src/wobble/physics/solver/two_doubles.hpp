#pragma once

#include <cstring>

namespace wobble::physics {

// The compiler's own vector. Each half is ordinary arithmetic, so the bits are the same with any instruction set.
using TwoDoubles = double __attribute__((vector_size(16)));

inline TwoDoubles two_from(const double* values) {
    TwoDoubles two;
    std::memcpy(&two, values, sizeof two);
    return two;
}

}  // namespace wobble::physics
