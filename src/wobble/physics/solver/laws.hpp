#pragma once

#include <wobble/geometry/vec2.hpp>

#ifdef __AVX512F__
#include <immintrin.h>
#endif

// The laws that the exact solver and the relaxation kernels share. R is a double, a float or a vector of floats.
namespace wobble::physics::law {

// x86 has an instruction with just the meaning of each of these two, which GCC does not find for vectors.
template <class R>
[[gnu::always_inline]] inline R larger(R a, R b) {
#ifdef __SSE__
    if constexpr (sizeof(R) == 16) return __builtin_ia32_maxps(a, b);
#endif
#ifdef __AVX__
    if constexpr (sizeof(R) == 32) return __builtin_ia32_maxps256(a, b);
#endif
#ifdef __AVX512F__
    if constexpr (sizeof(R) == 64) return _mm512_maskz_max_ps(0xffff, a, b);
#endif
    return a > b ? a : b;
}

template <class R>
[[gnu::always_inline]] inline R smaller(R a, R b) {
#ifdef __SSE__
    if constexpr (sizeof(R) == 16) return __builtin_ia32_minps(a, b);
#endif
#ifdef __AVX__
    if constexpr (sizeof(R) == 32) return __builtin_ia32_minps256(a, b);
#endif
#ifdef __AVX512F__
    if constexpr (sizeof(R) == 64) return _mm512_maskz_min_ps(0xffff, a, b);
#endif
    return a < b ? a : b;
}

// One Gauss-Seidel update of a row: the impulse that cancels its residual, within its bounds.
//   λ' = clamp(λ - r / (J W Jᵀ + α), low, high)
template <class R>
[[gnu::always_inline]] inline R relaxed(R impulse, R residual, R effective_mass, R low, R high) {
    return larger(low, smaller(impulse - residual * effective_mass, high));
}

// In newtons. Tension is positive.
template <class R>
struct Tension {
    R elastic, viscous;

    R total() const { return elastic + viscous; }
};

// Hooke and a dashpot:  T = k s + c ds/dt.  A slack joint never pushes.
template <class R>
[[gnu::always_inline]] inline Tension<R> spring_tension(R stiffness, R damping, bool slack, R stretch, R rate) {
    const R elastic = stiffness * stretch, viscous = damping * rate;
    if (!slack) return {elastic, viscous};
    return {stretch > 0 ? elastic : R{}, stretch > 0 ? larger(viscous, -elastic) : R{}};
}

// Jakobsen's weighted edge correction: what a push on a vertex does to it, and to the ends of the edge that it meets
// at the share t.
//   J = (1, -(1 - t), -t) n
template <class R>
struct EdgeShares {
    R start, end;

    [[gnu::always_inline]] explicit EdgeShares(R t) : start(t - 1), end(-t) {}
};

// The geometric mean of two frictions, from their roots. A side that states none has a negative root, and takes the
// other's; if neither does, it is 0.5.
template <class R>
[[gnu::always_inline]] inline R mixed_friction(R a, R b) {
    const R stated = larger(a, b);
    return stated < 0 ? R{} + 0.5F : smaller(a, b) < 0 ? stated * stated : a * b;
}

// For SAT. Any edge with the other outline in front of it would keep the two apart. The best is the one that will be
// crossed last, or not at all, so that a box slides over a seam and a near miss goes by. Failing any, it is the least
// overlap. `opening`: what the gap will gain before contacts are next found.
template <class R>
[[gnu::always_inline]] inline R axis_score(R gap, R opening) {
    const R crossing = smaller(gap / larger(-opening, R{} + 1e-30F), R{} + 1);
    return gap < 0 ? gap : crossing + larger(gap + opening, R{});
}

// m: how far in a corner may rest in a pile, for a feature of this size.
template <class R>
[[gnu::always_inline]] inline R resting_sag(R size) {
    return smaller(larger(size * 0.004F, R{} + 1e-3F), size * 0.03F);
}

// Edges whose normals are this near to opposite lie flat on each other.
inline constexpr float flat_cosine = 0.98F;

// Twice a triangle's signed area, and its gradient at each corner.
//   2A = (b - a) × (c - a),  ∂2A/∂a = perp(c - b)
template <class R>
struct TwiceArea {
    R value;
    Vec2<R> at_a, at_b, at_c;

    [[gnu::always_inline]] TwiceArea(Vec2<R> a_to_b, Vec2<R> a_to_c)
        : value(cross(a_to_b, a_to_c)), at_a(perp(a_to_c - a_to_b)), at_b(-perp(a_to_c)), at_c(perp(a_to_b)) {}
};

}  // namespace wobble::physics::law
