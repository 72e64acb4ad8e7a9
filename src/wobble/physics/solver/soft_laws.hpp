#pragma once

#include <array>
#include <cstdint>

#include <wobble/physics/solver/laws.hpp>

// The forces within a soft body. `Points` gives each point's at(), velocity(), mass(), share() of the pivot and arm()
// from it at rest, each spring's rest(), and a root(); and takes forces by add(), or by resist() if they make heat.
namespace wobble::physics::law {

// What bodies must have in common for their forces to be worked out side by side.
struct SoftPattern {
    const std::array<std::uint32_t, 2>* springs = nullptr;
    const std::uint32_t* outline = nullptr;  // empty without pressure
    std::uint32_t point_count = 0, spring_count = 0, outline_count = 0;
    int pins = 0;
    bool slack = false, damped = false, shaped = false, settles = false;
};

template <class R>
struct SoftConstants {
    R stiffness, damping;
    R bulk, rest_area;  // N/m^3: the bulk over the rest area; m^2
    R shape;            // 1/s^2
    R settle;           // 1/s
    R crush;            // as in Pressure
};

// A linear law alone would let a load squeeze a soft outline to nothing, and others through it. So what it loses past
// a share of its area counts `crush` more times.
//   p = bulk (lost + crush max(lost - 2/3 A0, 0)) / A0
template <class R>
struct Pressure {
    R value, energy;

    [[gnu::always_inline]] Pressure(R bulk_per_area, R crush, R rest_area, R area) {
        constexpr float linear_share = 2.0F / 3;
        const R lost = rest_area - area, beyond = larger(lost - rest_area * linear_share, R{});
        value = bulk_per_area * (lost + crush * beyond);
        energy = bulk_per_area * (lost * lost + crush * beyond * beyond) * 0.5F;
    }
};

// The first three return the energy that they hold.
template <class R, class Points>
[[gnu::always_inline]] inline R pull(const SoftPattern& pattern, const SoftConstants<R>& constants, Points& points) {
    R twice_energy{};
    for (std::uint32_t i = 0; i < pattern.spring_count; ++i) {
        const std::uint32_t a = pattern.springs[i][0], b = pattern.springs[i][1];
        const Vec2<R> span = points.at(b) - points.at(a);
        const R size = Points::root(dot(span, span)), per_size = 1 / (size + 1e-30F), stretch = size - points.rest(i);
        const Vec2<R> along{size > 0 ? span.x * per_size : R{} + 1, span.y * per_size};
        const R rate = pattern.damped ? dot(points.velocity(b) - points.velocity(a), along) : R{};
        const Tension<R> tension = spring_tension(constants.stiffness, constants.damping, pattern.slack, stretch, rate);
        twice_energy += tension.elastic * stretch;
        points.add(a, along * tension.elastic);
        points.add(b, along * -tension.elastic);
        if (!pattern.damped) continue;
        points.resist(a, along * tension.viscous);
        points.resist(b, along * -tension.viscous);
    }
    return twice_energy * 0.5F;
}

// F = p ∂A/∂x
template <class R, class Points>
[[gnu::always_inline]] inline R press(const SoftPattern& pattern, const SoftConstants<R>& constants, Points& points) {
    const std::uint32_t* const outline = pattern.outline;
    const std::uint32_t count = pattern.outline_count;
    const Vec2<R> origin = points.at(outline[count - 1]);
    R twice_area{};
    Vec2<R> before;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2<R> here = points.at(outline[i]) - origin;
        twice_area += cross(before, here);
        before = here;
    }
    const Pressure<R> pressure(constants.bulk, constants.crush, constants.rest_area, twice_area * 0.5F);
    const R half_pressure = pressure.value * 0.5F;
    before = points.at(outline[count - 2]);
    for (std::uint32_t i = 0, here = outline[count - 1]; i < count; here = outline[i++]) {
        points.add(here, perp(before - points.at(outline[i])) * half_pressure);
        before = points.at(here);
    }
    return pressure.energy;
}

// F = k m / M (goal - x), toward the rest shape's best fit (Müller and others, 2005). Any pins take the reaction.
template <class R, class Points>
[[gnu::always_inline]] inline R match_shape(const SoftPattern& pattern, const SoftConstants<R>& constants,
                                            Points& points) {
    Vec2<R> pivot, fit, total;
    for (std::uint32_t i = 1; i < pattern.point_count; ++i) pivot += (points.at(i) - points.at(0)) * points.share(i);
    pivot += points.at(0);
    for (std::uint32_t i = 0; i < pattern.point_count; ++i) {
        const Vec2<R> now = points.at(i) - pivot;
        fit += Vec2<R>{dot(points.arm(i), now), cross(points.arm(i), now)} * points.mass(i);
    }
    const R size = Points::root(dot(fit, fit)), per_size = 1 / (size + 1e-30F);
    const Vec2<R> turn{size > 0 ? fit.x * per_size : R{} + 1, fit.y * per_size};
    R twice_energy{};
    for (std::uint32_t i = 0; i < pattern.point_count; ++i) {
        const Vec2<R> astray = rotated(points.arm(i), turn) - (points.at(i) - pivot);
        const Vec2<R> force = astray * (constants.shape * points.mass(i));
        points.add(i, force);
        total += force;
        twice_energy += dot(force, astray);
    }
    for (std::uint32_t i = 0; i < pattern.point_count; ++i) points.add(i, total * -points.share(i));
    return twice_energy * 0.5F;
}

// F = -s m (v - the rigid motion with the same momentum and angular momentum). Two pins allow no turning.
template <class R, class Points>
[[gnu::always_inline]] inline void settle(const SoftPattern& pattern, const SoftConstants<R>& constants,
                                          Points& points) {
    // Sums are of differences from the first point, so that a body in straight flight feels exactly nothing.
    Vec2<R> pivot, drift, total;
    for (std::uint32_t i = 1; i < pattern.point_count; ++i) {
        pivot += (points.at(i) - points.at(0)) * points.share(i);
        drift += (points.velocity(i) - points.velocity(0)) * points.share(i);
    }
    pivot += points.at(0);
    drift += points.velocity(0);
    R moment{}, inertia{};
    for (std::uint32_t i = 0; pattern.pins < 2 && i < pattern.point_count; ++i) {
        const Vec2<R> arm = points.at(i) - pivot;
        moment += points.mass(i) * cross(arm, points.velocity(i) - drift);
        inertia += points.mass(i) * dot(arm, arm);
    }
    const R spin = moment / (inertia + 1e-30F);
    for (std::uint32_t i = 0; i < pattern.point_count; ++i) {
        const Vec2<R> wobble = points.velocity(i) - drift - perp(points.at(i) - pivot) * spin;
        const Vec2<R> drag = wobble * (constants.settle * points.mass(i));
        points.resist(i, -drag);
        total += drag;
    }
    for (std::uint32_t i = 0; pattern.pins > 0 && i < pattern.point_count; ++i)
        points.resist(i, total * points.share(i));
}

// Returns the energy that the body holds.
template <class R, class Points>
[[gnu::always_inline]] inline R soft_forces(const SoftPattern& pattern, const SoftConstants<R>& constants,
                                            Points& points) {
    R energy = pull(pattern, constants, points);
    if (pattern.outline_count > 0) energy += press(pattern, constants, points);
    if (pattern.shaped) energy += match_shape(pattern, constants, points);
    if (pattern.settles) settle(pattern, constants, points);
    return energy;
}

}  // namespace wobble::physics::law
