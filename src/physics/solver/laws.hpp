#pragma once

#include <wobble/geometry/vec2.hpp>

// The laws that the exact solver and the relaxation kernels share. R is a double, a float or a vector of floats.
namespace wobble::physics::law {

template <class R>
[[gnu::always_inline]] inline R larger(R a, R b) {
    return a > b ? a : b;
}

template <class R>
[[gnu::always_inline]] inline R smaller(R a, R b) {
    return a < b ? a : b;
}

// One Gauss-Seidel update of a row: the impulse that cancels its residual, within its bounds.
//   λ' = clamp(λ - r / (J W Jᵀ + α), low, high)
template <class R>
[[gnu::always_inline]] inline R relaxed(R impulse, R residual, R effective_mass, R low, R high) {
    return larger(low, smaller(impulse - residual * effective_mass, high));
}

// Jakobsen's weighted edge correction: what a push on a vertex does to it, and to the ends of the edge that it meets
// at the share t.
//   J = (1, -(1 - t), -t) n
template <class R>
struct EdgeShares {
    R start, end;

    [[gnu::always_inline]] explicit EdgeShares(R t) : start(t - 1), end(-t) {}
};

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
