#pragma once

#include <cstring>

#include <wobble/geometry/aabb.hpp>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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
    return _mm_sqrt_pd(two);
#else
    return TwoDoubles{std::sqrt(two[0]), std::sqrt(two[1])};
#endif
}

// An Aabbd that stays in two registers.
struct TwoCorners {
    TwoDoubles low, high;

    TwoCorners(TwoDoubles least, TwoDoubles most) : low(least), high(most) {}
    TwoCorners(const Aabbd& box = {}) : low(two_from(box.low)), high(two_from(box.high)) {}

    void include(TwoDoubles at) { low = at < low ? at : low, high = at > high ? at : high; }
    TwoCorners grown(double margin) const { return {low - margin, high + margin}; }
    bool overlaps(TwoCorners other) const {
#ifdef __SSE2__
        // GCC would take the masks apart, and put them together again.
        return _mm_movemask_pd(_mm_and_pd(_mm_cmple_pd(other.low, high), _mm_cmple_pd(low, other.high))) == 3;
#else
        const auto meets = (other.low <= high) & (low <= other.high);
        return (meets[0] & meets[1]) != 0;
#endif
    }
};

inline void store(Aabbd& to, TwoCorners box) { store(to.low, box.low), store(to.high, box.high); }

}  // namespace wobble::physics
