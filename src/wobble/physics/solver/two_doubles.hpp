#pragma once

#include <cstring>

#include <wobble/geometry/aabb.hpp>

namespace wobble::physics {

// The compiler's own vector. Each half is ordinary arithmetic, so the bits are the same with any instruction set.
using TwoDoubles = double __attribute__((vector_size(16)));

inline TwoDoubles two_from(const double* values) {
    TwoDoubles two;
    std::memcpy(&two, values, sizeof two);
    return two;
}

inline TwoDoubles two_from(const Vec2d& v) {
    TwoDoubles two;
    std::memcpy(&two, &v, sizeof two);
    return two;
}

inline void store(Vec2d& to, TwoDoubles two) { std::memcpy(static_cast<void*>(&to), &two, sizeof two); }

inline void store(Vec2f& to, TwoDoubles two) {
    using TwoFloats = float __attribute__((vector_size(8)));
    const auto floats = __builtin_convertvector(two, TwoFloats);
    std::memcpy(static_cast<void*>(&to), &floats, sizeof floats);
}

inline TwoDoubles swapped(TwoDoubles two) { return __builtin_shufflevector(two, two, 1, 0); }
inline double sum_of(TwoDoubles two) { return two[0] + two[1]; }

inline TwoDoubles sums_of(TwoDoubles a, TwoDoubles b) {
    return __builtin_shufflevector(a, b, 0, 2) + __builtin_shufflevector(a, b, 1, 3);
}

inline TwoDoubles roots_of(TwoDoubles two) {
#ifdef __SSE2__
    return __builtin_ia32_sqrtpd(two);
#else
    return TwoDoubles{std::sqrt(two[0]), std::sqrt(two[1])};
#endif
}

// An Aabbd.
struct TwoCorners {
    TwoDoubles low = two_from(Aabbd{}.low), high = two_from(Aabbd{}.high);

    void include(TwoDoubles at) { low = at < low ? at : low, high = at > high ? at : high; }
    void grow_into(Aabbd& box, double margin) const { store(box.low, low - margin), store(box.high, high + margin); }
};

}  // namespace wobble::physics
