#pragma once

#include <wobble/physics/relaxation/vectors.hpp>

// The two sides of a face: of up to two contacts that share a normal, and a friction row. Rows 0 and 1 are along the
// normal, and row 2 is across it. The first side is pushed along the normal.
namespace wobble::physics {
namespace {

template <class R>
using Rows = std::array<R, 3>;

// After an impulse, and a change of spin.
template <class R>
[[gnu::always_inline]] inline Gathered<R> pushed(const Gathered<R>& node, Vec2<R> impulse, R spin) {
    return {node.linear + impulse * node.weight, node.angle + spin, node.weight};
}

// A point mass, which has none.
template <class R>
[[gnu::always_inline]] inline Vec2<R> pushed(const GatheredPoint<R>& point, Vec2<R> impulse) {
    return point.linear + impulse * point.weight;
}

// Two rigid bodies, point masses or pieces of scenery:  J = (n, ra × n, -n, -rb × n).
template <class R>
struct NodeSides {
    const PairBlock& block;
    Part<R> part;
    Gathered<R> a, b;
    R turns_a, turns_b;  // their inverse inertias
    Rows<R> moved;

    [[gnu::always_inline]] NodeSides(const PairBlock& own, Part<R> lanes, const Quad* nodes) : block(own), part(lanes) {
        const GatheredMotion<R> first = part.gather_two(nodes, block.nodes[0]),
                                second = part.gather_two(nodes, block.nodes[1]);
        a = first.velocity;
        b = second.velocity;
        turns_a = first.moved.weight;
        turns_b = second.moved.weight;
#pragma GCC unroll 3
        for (int row = 0; row < 3; ++row) moved[row] = along(row, first.moved, second.moved);
    }

    [[gnu::always_inline]] Vec2<R> normal() const { return part(block.normal_x, block.normal_y); }
    [[gnu::always_inline]] R along(int row, const Gathered<R>& of_a, const Gathered<R>& of_b) const {
        const Vec2<R> relative = of_a.linear - of_b.linear;
        return (row < 2 ? dot(normal(), relative) : cross(normal(), relative)) +
               (part(block.arm_a[row]) * of_a.angle - part(block.arm_b[row]) * of_b.angle);
    }
    [[gnu::always_inline]] R speed(int row) const { return along(row, a, b); }
    // J W Jᵀ
    [[gnu::always_inline]] R coupling(int i, int j) const {
        return a.weight + b.weight + turns_a * part(block.arm_a[i]) * part(block.arm_a[j]) +
               turns_b * part(block.arm_b[i]) * part(block.arm_b[j]);
    }
    // The normal impulses are given in two parts: here all that friction can feel of them, and the rest in finish().
    [[gnu::always_inline]] void press(R one, R two) {
        a.angle += turns_a * (part(block.arm_a[0]) * one + part(block.arm_a[1]) * two);
        b.angle -= turns_b * (part(block.arm_b[0]) * one + part(block.arm_b[1]) * two);
    }
    [[gnu::always_inline]] void finish(R one, R two, R across, Quad* nodes) const {
        const Vec2<R> impulse = normal() * (one + two) + perp(normal()) * across;
        part.scatter(nodes, block.nodes[0], pushed(a, impulse, turns_a * part(block.arm_a[2]) * across));
        part.scatter(nodes, block.nodes[1], pushed(b, -impulse, -(turns_b * part(block.arm_b[2]) * across)));
    }
};

// Two edges between point masses, each with Jakobsen's weights:  J = (1 - s, s, -(1 - t), -t) n.
template <class R>
struct EdgeSides {
    const EdgePairBlock& block;
    Part<R> part;
    GatheredPoint<R> ends[4];
    Rows<R> moved;

    [[gnu::always_inline]] EdgeSides(const EdgePairBlock& own, Part<R> lanes, const Quad* nodes)
        : EdgeSides(own, lanes, lanes.gather_two(nodes, own.ends[0]), lanes.gather_two(nodes, own.ends[1]),
                    lanes.gather_two(nodes, own.ends[2]), lanes.gather_two(nodes, own.ends[3])) {}
    [[gnu::always_inline]] EdgeSides(const EdgePairBlock& own, Part<R> lanes, const GatheredMotion<R>& a,
                                     const GatheredMotion<R>& b, const GatheredMotion<R>& c, const GatheredMotion<R>& d)
        : block(own), part(lanes), ends{a.velocity, b.velocity, c.velocity, d.velocity} {
        const GatheredPoint<R> gone[4]{a.moved, b.moved, c.moved, d.moved};
#pragma GCC unroll 3
        for (int row = 0; row < 3; ++row) moved[row] = along(row, gone);
    }

    [[gnu::always_inline]] Vec2<R> normal() const { return part(block.normal_x, block.normal_y); }
    [[gnu::always_inline]] R along(int row, const GatheredPoint<R> (&of)[4]) const {
        const Vec2<R> way = row < 2 ? normal() : perp(normal());
        return dot(way, of[0].linear - of[2].linear) + (part(block.s[row]) * dot(way, of[1].linear - of[0].linear) -
                                                        part(block.t[row]) * dot(way, of[3].linear - of[2].linear));
    }
    [[gnu::always_inline]] R speed(int row) const { return along(row, ends); }
    [[gnu::always_inline]] R coupling(int i, int j) const {
        const law::EdgeShares<R> si(part(block.s[i])), sj(part(block.s[j])), ti(part(block.t[i])), tj(part(block.t[j]));
        return ends[0].weight * si.start * sj.start + ends[1].weight * si.end * sj.end +
               ends[2].weight * ti.start * tj.start + ends[3].weight * ti.end * tj.end;
    }
    [[gnu::always_inline]] void press(R, R) {}
    [[gnu::always_inline]] void finish(R one, R two, R across, Quad* nodes) const {
        const Vec2<R> way = normal();
        const auto part_at = [&](const std::array<Floats, 3>& share) __attribute__((always_inline)) {
            return way * (part(share[0]) * one + part(share[1]) * two) + perp(way) * (part(share[2]) * across);
        };
        const Vec2<R> whole = way * (one + two) + perp(way) * across, on_a = part_at(block.s), on_b = part_at(block.t);
        part.scatter(nodes, block.ends[0], pushed(ends[0], whole - on_a));
        part.scatter(nodes, block.ends[1], pushed(ends[1], on_a));
        part.scatter(nodes, block.ends[2], pushed(ends[2], on_b - whole));
        part.scatter(nodes, block.ends[3], pushed(ends[3], -on_b));
    }
};

template <class R, class Block>
using SidesOf = std::conditional_t<std::is_same_v<Block, PairBlock>, NodeSides<R>, EdgeSides<R>>;

// A loaded contact's gradient is the one that it will have this many seconds on, just past the middle of the interval.
// One that lagged would feed any body that rocks under the load. `rate`: in radians or feature sizes a second.
template <class R>
[[gnu::always_inline]] inline R lead_time(R load, R rate, float interval) {
    constexpr float share = 0.6F, most_change = 0.15F;
    return load > 0 ? law::smaller(each<R>(share * interval), most_change / (rate + 1e-6F)) : R{};
}

template <class R>
[[gnu::always_inline]] inline Vec2<R> slightly_turned(Vec2<R> arm, R angle) {
    return arm + perp(arm) * angle;
}

// m/s. Slow impacts are left dead, or a pile would never be still. What is nearly elastic is not meant to be.
template <class R>
[[gnu::always_inline]] inline R slowest_for(R bounce, float slowest_rebound) {
    return law::larger(each<R>(0.01F), law::smaller((1 - bounce) * 5, each<R>(1))) * slowest_rebound;
}

// Gives a row all that follows from its gap, which is in `now`. Returns its bounce, if it is on course for one.
template <class R>
[[gnu::always_inline]] inline R prepare(PressedRow& row, Part<R> part, R moved, R speed, R mobility, R bounce,
                                        const PackSettings& pack) {
    const R gap = part(row.now), overshoot = law::larger(speed + slowest_for(bounce, pack.slowest_rebound),
                                                         gap + speed * pack.foresight - (pack.rebound_gap + pack.fall));
    part.set(row.gap, gap - moved);
    part.set(row.mass, 1 / (mobility + 1e-30F));
    part.set(row.bounce, bounce);
    return overshoot < 0 ? bounce : R{};
}

// Likewise from its slip. A contact that slips no faster than 15 mm/s has its static friction.
template <class R>
[[gnu::always_inline]] inline void prepare(FrictionRow& row, Part<R> part, R moved, R speed, R mobility,
                                           const MixedSurface<R>& surface) {
    part.set(row.slip, part(row.now) - moved);
    part.set(row.mass, 1 / (mobility + 1e-30F));
    part.set(row.coefficient, law::larger(speed, -speed) < 0.015F ? surface.sticking : surface.sliding);
}

// Once a face has its nodes, gradients, gaps and slip. Above 0 if either row is to rebound.
template <class R, class Block>
[[gnu::always_inline]] inline R prepare_face(Block& block, Part<R> part, const MixedSurface<R>& surface,
                                             const PackSettings& pack) {
    const SidesOf<R, Block> sides(block, part, &pack.motion->velocity);
    const R first = sides.coupling(0, 0), second = sides.coupling(1, 1), shared = sides.coupling(0, 1);
    const R determinant = first * second - shared * shared;
    const R inverse = determinant > 1e-3F * first * second ? 1 / law::larger(determinant, each<R>(1e-30F)) : R{};
    part.set(block.coupling, shared);
    part.set(block.inverse_00, second * inverse);
    part.set(block.inverse_01, -shared * inverse);
    prepare(block.friction, part, sides.moved[2], sides.speed(2), sides.coupling(2, 2), surface);
    return law::larger(prepare(block.pressed[0], part, sides.moved[0], sides.speed(0), first, surface.bounce, pack),
                       prepare(block.pressed[1], part, sides.moved[1], sides.speed(1), second, surface.bounce, pack));
}

}  // namespace
}  // namespace wobble::physics
