#pragma once

#include <wobble/physics/relaxation/leapfrog_kernel.hpp>
#include <wobble/physics/relaxation/meeting_kernel.hpp>
#include <wobble/physics/relaxation/pose_kernel.hpp>
#include <wobble/physics/relaxation/soft_kernel.hpp>
#include <wobble/physics/relaxation/store_kernel.hpp>

// One Gauss-Seidel pass over each kind of block. A row starts from its last impulse, less a leak toward a slow copy:
//   λ' = clamp(λ - γ (λ - λ̄) - (J v + bias) / (J W Jᵀ)),   bias = β C / h
// The leak damps a pile, and the slow copy, which follows λ while the row is out of place, takes out the sag.
namespace wobble::physics {
namespace {

using law::larger;
using law::smaller;

inline constexpr float unbounded = 1e30F;

template <class R>
[[gnu::always_inline]] inline R within(R value, R bound) {
    return larger(-bound, smaller(value, bound));
}

// A small error closes by a share in each substep, and no faster than a limit. A wide gap may close all at once.
template <class R>
[[gnu::always_inline]] inline R bias_for(R error, R gain, R band, const PassSettings& pass) {
    return larger(within(error * gain, each<R>(pass.fastest)), error * pass.per_step - band);
}

template <class R>
[[gnu::always_inline]] inline R leaked(R impulse, R slow, const PassSettings& pass) {
    return impulse - (impulse - slow) * pass.leak;
}

template <class R>
[[gnu::always_inline]] inline R followed(R slow, R impulse, R error, float slop, const PassSettings& pass) {
    const R next = larger(error, -error) >= slop ? slow + (impulse - slow) * pass.follow : slow;
    // It must not dwindle into the floats that are slow to compute with.
    return larger(next, -next) > 1e-20F ? next : R{};
}

// A contact's normal row during a pass.
template <class R, Pass Kind>
struct Pressing {
    R gap, old, start, residual;

    [[gnu::always_inline]] Pressing(const PressedRow& row, Part<R> part, R moved, R speed, const PassSettings& pass)
        : gap(part(row.gap) + moved), old(part(row.impulse)) {
        if constexpr (Kind == Pass::rebound) {
            // Newton's law, for those that would meet in this substep. The impulse is not kept for the next.
            const R bounce = old > 0 ? R{} : part(row.bounce);
            const auto hits = (bounce > 0) & (speed < -slowest_for(bounce, pass.slowest_rebound)) &
                              ((gap - pass.near) * pass.per_step + speed < 0);
            residual = hits ? speed * (1 + bounce) : each<R>(unbounded);
            if (any_above(hits ? bounce : R{}, pass.lively_bounce)) pass.lively->store(true, std::memory_order_relaxed);
            old = start = R{};
        } else {
            start = leaked(old, part(row.slow), pass);
            residual = speed + bias_for(gap, each<R>(pass.gain), each<R>(pass.band), pass);
        }
    }

    // Returns the change.
    [[gnu::always_inline]] R keep(PressedRow& row, Part<R> part, R impulse, const PassSettings& pass) const {
        part.set(row.total, part(row.total) + (Kind == Pass::position ? impulse : impulse - old));
        if constexpr (Kind != Pass::rebound) part.set(row.impulse, impulse);
        if constexpr (Kind == Pass::velocity) {
            part.set(row.slow, followed(part(row.slow), impulse, gap < -pass.stuck ? R{} : gap, pass.slop, pass));
            part.set(row.now, gap);
        }
        return impulse - old;
    }
};

// Coulomb:  |λt| <= μ λn.  It takes back the slip since it stuck, but remembers no more slip than it could hold.
// Returns the change in its impulse.
template <Pass Kind, class R>
[[gnu::always_inline]] inline R rubbed(FrictionRow& row, Part<R> part, R pressed, R moved, R speed,
                                       const PassSettings& pass) {
    if constexpr (Kind == Pass::rebound) return R{};
    const R most = part(row.coefficient) * pressed, old = part(row.impulse), mass = part(row.mass);
    R slip = part(row.slip) + moved;
    if constexpr (Kind == Pass::position) {
        slip = within(slip, most * (pass.leak / pass.gain) / mass);
        part.set(row.slip, slip - moved);
    } else {
        part.set(row.now, slip);
    }
    const R impulse = law::relaxed(leaked(old, R{}, pass), speed + slip * pass.gain, mass, -most, most);
    part.set(row.impulse, impulse);
    part.set(row.total, part(row.total) + (Kind == Pass::position ? impulse : impulse - old));
    return impulse - old;
}

// Each kind of block is solved in stages. Making one reads its nodes.

// Two contacts and their friction.
template <class R, Pass Kind, class Face>
struct SolvingFace {
    Face& block;
    SidesOf<R, Face> sides;
    Pressing<R, Kind> first, second;
    R pressed, change_one, change_two, across;

    [[gnu::always_inline]] SolvingFace(Face& own, Part<R> part, const PassSettings& pass)
        : block(own),
          sides(own, part, pass.nodes),
          first(own.pressed[0], part, sides.moved[0], sides.speed(0), pass),
          second(own.pressed[1], part, sides.moved[1], sides.speed(1), pass) {}

    // Both rows at once: the unbounded answer for the first, then each in turn, is the exact one.
    [[gnu::always_inline]] void press(const PassSettings& pass) {
        const Part<R> part = sides.part;
        prefetch<batch, 2, 4>(block, part);
        const R none{}, all = each<R>(unbounded), coupling = part(block.coupling);
        const R first_residual = smaller(first.residual, each<R>(1e6F)),
                second_residual = smaller(second.residual, each<R>(1e6F));
        R one = larger(
            first.start - (part(block.inverse_00) * first_residual + part(block.inverse_01) * second_residual), none);
        one = second.residual < 1e6F ? one : first.start;
        const R two = law::relaxed(second.start, second_residual + coupling * (one - first.start),
                                   part(block.pressed[1].mass), none, all);
        one = law::relaxed(first.start, first_residual + coupling * (two - second.start), part(block.pressed[0].mass),
                           none, all);
        pressed = one + two;
        change_one = first.keep(block.pressed[0], part, one, pass);
        change_two = second.keep(block.pressed[1], part, two, pass);
    }
    [[gnu::always_inline]] void rub(const PassSettings& pass) {
        prefetch<batch, 3, 4>(block, sides.part);
        sides.press(change_one, change_two);
        across = rubbed<Kind>(block.friction, sides.part, pressed, sides.moved[2], sides.speed(2), pass);
    }
    [[gnu::always_inline]] void finish(const PassSettings& pass) const {
        sides.finish(change_one, change_two, across, pass.nodes);
    }
};

// A vertex against an edge.
template <class R, Pass Kind>
struct SolvingEdge {
    EdgeBlock& block;
    Part<R> part;
    Gathered<R> vertex;
    GatheredPoint<R> a, b;
    R turns;               // the vertex's inverse inertia
    Vec2<R> moved, speed;  // along the normal and across it; the second speed is without the vertex's spin
    R pressed, along, across;

    [[gnu::always_inline]] SolvingEdge(EdgeBlock& own, Part<R> lanes, const PassSettings& pass)
        : block(own), part(lanes) {
        const GatheredMotion<R> tip = part.gather_two(pass.nodes, block.nodes[0]);
        const GatheredMotion<R> start = part.gather_two(pass.nodes, block.nodes[1]),
                                end = part.gather_two(pass.nodes, block.nodes[2]);
        const law::EdgeShares<R> share(part(block.t));
        const Vec2<R> normal = part(block.normal_x, block.normal_y);
        const auto relative = [&](Gathered<R> GatheredMotion<R>::*of) __attribute__((always_inline)) {
            const Vec2<R> sum = (tip.*of).linear + (start.*of).linear * share.start + (end.*of).linear * share.end;
            return Vec2<R>{dot(normal, sum) + part(block.arm[0]) * (tip.*of).angle, cross(normal, sum)};
        };
        speed = relative(&GatheredMotion<R>::velocity);
        moved = relative(&GatheredMotion<R>::moved) + Vec2<R>{R{}, part(block.arm[1]) * tip.moved.angle};
        vertex = tip.velocity;
        a = start.velocity;
        b = end.velocity;
        turns = tip.moved.weight;
    }
    [[gnu::always_inline]] void press(const PassSettings& pass) {
        prefetch<batch, 1, 2>(block, part);
        const Pressing<R, Kind> row(block.pressed, part, moved.x, speed.x, pass);
        pressed = law::relaxed(row.start, row.residual, part(block.pressed.mass), R{}, each<R>(unbounded));
        along = row.keep(block.pressed, part, pressed, pass);
    }
    [[gnu::always_inline]] void rub(const PassSettings& pass) {
        vertex.angle += turns * part(block.arm[0]) * along;
        across =
            rubbed<Kind>(block.friction, part, pressed, moved.y, speed.y + part(block.arm[1]) * vertex.angle, pass);
    }
    [[gnu::always_inline]] void finish(const PassSettings& pass) const {
        const law::EdgeShares<R> share(part(block.t));
        const Vec2<R> normal = part(block.normal_x, block.normal_y), impulse = normal * along + perp(normal) * across;
        part.scatter(pass.nodes, block.nodes[0], pushed(vertex, impulse, turns * part(block.arm[1]) * across));
        part.scatter(pass.nodes, block.nodes[1], pushed(a, impulse * share.start));
        part.scatter(pass.nodes, block.nodes[2], pushed(b, impulse * share.end));
    }
};

// C = way (|b - a| - length)
template <class R, Pass Kind, class Block>
struct SolvingStrut {
    Block& block;
    Part<R> part;
    GatheredPoint<R> a, b;
    R length;
    Vec2<R> along;

    [[gnu::always_inline]] SolvingStrut(Block& own, Part<R> lanes, const PassSettings& pass)
        : SolvingStrut(own, lanes, lanes.gather_two(pass.nodes, own.nodes[0]),
                       lanes.gather_two(pass.nodes, own.nodes[1])) {}
    [[gnu::always_inline]] SolvingStrut(Block& own, Part<R> lanes, const GatheredMotion<R>& from,
                                        const GatheredMotion<R>& to)
        : block(own), part(lanes), a(from.velocity), b(to.velocity) {
        const Vec2<R> span = part(block.span_x, block.span_y) + (to.moved.linear - from.moved.linear);
        length = root(dot(span, span)) + 1e-20F;
        along = span * (1 / length);
    }

    [[gnu::always_inline]] void finish(const PassSettings& pass) const {
        const R start = leaked(part(block.impulse), part(block.slow), pass);
        Vec2<R> gradient = along;
        R error = length - part(block.length), impulse;
        // A limit may rest within the slop, but a mesh would add up the slop of all its rods.
        R astray = each<R>(unbounded);
        if constexpr (std::is_same_v<Block, RodBlock>) {
            const R bias = within(error * pass.gain, each<R>(pass.fastest));
            impulse = start - (dot(gradient, b.linear - a.linear) + bias) * part(block.mass);
        } else {
            gradient = gradient * part(block.way);
            error *= part(block.way);
            const R gain = Kind == Pass::position ? part(block.gain) : R{},
                    give = Kind == Pass::position ? part(block.compliance) * start : R{};
            const R bias = bias_for(error, gain, part(block.band), pass) + give;
            impulse = law::relaxed(start, dot(gradient, b.linear - a.linear) + bias, part(block.mass), part(block.low),
                                   part(block.high));
            astray = part(block.band) < unbounded ? error : astray;
        }
        const Vec2<R> given = gradient * impulse, change = given - part(block.given_x, block.given_y);
        part.set(block.impulse, impulse);
        part.set(block.given_x, given.x);
        part.set(block.given_y, given.y);
        if constexpr (Kind == Pass::velocity) {
            const R most = part(block.mass) * length * (most_slow_tension * pass.per_step);
            part.set(block.slow, within(followed(part(block.slow), impulse, astray, pass.slop, pass), most));
        }
        part.scatter(pass.nodes, block.nodes[0], pushed(a, -change));
        part.scatter(pass.nodes, block.nodes[1], pushed(b, change));
    }
};

// C = scale (2A - least)
template <class R, Pass Kind>
[[gnu::always_inline]] inline void relax(CellBlock& block, Part<R> part, const PassSettings& pass) {
    const auto [a, moved_a] = part.gather_two(pass.nodes, block.nodes[0]);
    const auto [b, moved_b] = part.gather_two(pass.nodes, block.nodes[1]);
    const auto [c, moved_c] = part.gather_two(pass.nodes, block.nodes[2]);
    const law::TwiceArea<R> area(part(block.ab_x, block.ab_y) + (moved_b.linear - moved_a.linear),
                                 part(block.ac_x, block.ac_y) + (moved_c.linear - moved_a.linear));
    const R scale = part(block.scale), error = (area.value - part(block.least)) * scale;
    const R speed = (dot(area.at_b, b.linear - a.linear) + dot(area.at_c, c.linear - a.linear)) * scale;
    const R mobility = (a.weight * dot(area.at_a, area.at_a) + b.weight * dot(area.at_b, area.at_b) +
                        c.weight * dot(area.at_c, area.at_c)) *
                       (scale * scale);
    const R impulse = law::relaxed(leaked(part(block.impulse), part(block.slow), pass),
                                   speed + bias_for(error, each<R>(pass.gain), each<R>(pass.band), pass),
                                   1 / (mobility + 1e-20F), R{}, each<R>(unbounded));
    const Vec2<R> given_b = area.at_b * (scale * impulse), given_c = area.at_c * (scale * impulse);
    const Vec2<R> change_b = given_b - part(block.given_b_x, block.given_b_y);
    const Vec2<R> change_c = given_c - part(block.given_c_x, block.given_c_y);
    part.set(block.impulse, impulse);
    part.set(block.given_b_x, given_b.x);
    part.set(block.given_b_y, given_b.y);
    part.set(block.given_c_x, given_c.x);
    part.set(block.given_c_y, given_c.y);
    if constexpr (Kind == Pass::velocity)
        part.set(block.slow, followed(part(block.slow), impulse, error, pass.slop, pass));
    part.scatter(pass.nodes, block.nodes[0], pushed<R>(a, -(change_b + change_c)));
    part.scatter(pass.nodes, block.nodes[1], pushed<R>(b, change_b));
    part.scatter(pass.nodes, block.nodes[2], pushed<R>(c, change_c));
}

// Adds an impulse, and its moment, to a node.
template <class R>
[[gnu::always_inline]] inline void give(const Lanes<NodeIndex>& nodes, Part<R> part, const PassSettings& pass,
                                        Vec2<R> impulse, R moment = R{}) {
    const auto [node, next] = part.gather_two(pass.nodes, nodes);
    part.scatter(pass.nodes, nodes, pushed(node, impulse, moment * next.weight));
}

template <class R, class Face>
requires requires(Face face) { face.coupling; }
[[gnu::always_inline]] inline void warm(const Face& block, Part<R> part, const PassSettings& pass) {
    SidesOf<R, Face> sides(block, part, pass.nodes);
    const R one = part(block.pressed[0].impulse), two = part(block.pressed[1].impulse);
    sides.press(one, two);
    sides.finish(one, two, part(block.friction.impulse), pass.nodes);
}

template <class R>
[[gnu::always_inline]] inline void warm(const EdgeBlock& block, Part<R> part, const PassSettings& pass) {
    const R along = part(block.pressed.impulse), across = part(block.friction.impulse);
    const Vec2<R> normal = part(block.normal_x, block.normal_y), impulse = normal * along + perp(normal) * across;
    const law::EdgeShares<R> share(part(block.t));
    give(block.nodes[0], part, pass, impulse, part(block.arm[0]) * along + part(block.arm[1]) * across);
    give(block.nodes[1], part, pass, impulse * share.start);
    give(block.nodes[2], part, pass, impulse * share.end);
}

template <class R>
[[gnu::always_inline]] inline void warm(const RodBlock& block, Part<R> part, const PassSettings& pass) {
    give(block.nodes[0], part, pass, -part(block.given_x, block.given_y));
    give(block.nodes[1], part, pass, part(block.given_x, block.given_y));
}

template <class R>
[[gnu::always_inline]] inline void warm(const CellBlock& block, Part<R> part, const PassSettings& pass) {
    const Vec2<R> given_b = part(block.given_b_x, block.given_b_y), given_c = part(block.given_c_x, block.given_c_y);
    give(block.nodes[0], part, pass, -(given_b + given_c));
    give(block.nodes[1], part, pass, given_b);
    give(block.nodes[2], part, pass, given_c);
}

// Most blocks have no impact, which their speeds alone show.
template <class R, class Face>
[[gnu::always_inline]] inline void rebound(Face& block, Part<R> part, const PassSettings& pass) {
    const SidesOf<R, Face> sides(block, part, pass.nodes);
    const auto closing = [&](int row) __attribute__((always_inline)) {
        const PressedRow& own = block.pressed[row];
        const R impulse = part(own.impulse), gap = part(own.now);
        return ((impulse > 0) | (gap >= far_away)) ? R{} : -sides.speed(row);
    };
    const R slowest = slowest_for(part(block.pressed[0].bounce), pass.slowest_rebound);
    if (!any_above(larger(closing(0), closing(1)) - slowest, 0)) return;
    SolvingFace<R, Pass::rebound, Face> face(block, part, pass);
    face.press(pass);
    face.rub(pass);
    face.finish(pass);
}

template <class R, Pass Kind, class Block>
void relax_each(Block* blocks, std::size_t count, const PassSettings pass) {
    using Solving =
        std::conditional_t<std::is_same_v<Block, EdgeBlock>, SolvingEdge<R, Kind>, SolvingFace<R, Kind, Block>>;
    in_stages<R, &Solving::press, &Solving::rub, &Solving::finish>(
        count, pass, [&](std::size_t block, Part<R> part) __attribute__((always_inline)) {
            prefetch<batch, 0, 2>(blocks[block], part);
            return Solving(blocks[block], part, pass);
        });
}

template <class R, Pass Kind, std::derived_from<RodBlock> Block>
void relax_each(Block* blocks, std::size_t count, const PassSettings pass) {
    using Solving = SolvingStrut<R, Kind, Block>;
    in_stages<R, &Solving::finish>(
        count, pass, [&](std::size_t block, Part<R> part) __attribute__((always_inline)) {
            return Solving(blocks[block], part, pass);
        });
}

template <class R, Pass Kind, std::same_as<CellBlock> Block>
void relax_each(Block* blocks, std::size_t count, const PassSettings pass) {
    each_part<R>(
        count, [&](std::size_t block, Part<R> part)
                   __attribute__((always_inline)) { relax<R, Kind>(blocks[block], part, pass); });
}

template <class R, class Block>
void warm_each(const Block* blocks, std::size_t count, const PassSettings pass) {
    each_part<R>(
        count, [&](std::size_t block, Part<R> part) __attribute__((always_inline)) {
            prefetch<1>(blocks[block], part);
            warm(blocks[block], part, pass);
        });
}

template <class R, class Face>
void rebound_each(Face* blocks, std::size_t count, const PassSettings pass) {
    each_part<R>(
        count, [&](std::size_t block, Part<R> part)
                   __attribute__((always_inline)) { rebound(blocks[block], part, pass); });
}

template <class R, class Block>
void relax_all(Block* blocks, std::size_t count, const PassSettings& pass) {
    if (pass.kind == Pass::warm) return warm_each<R>(blocks, count, pass);
    if (pass.kind == Pass::position) return relax_each<R, Pass::position>(blocks, count, pass);
    if (pass.kind == Pass::velocity) return relax_each<R, Pass::velocity>(blocks, count, pass);
    if constexpr (requires { blocks->coupling; }) rebound_each<R>(blocks, count, pass);
    if constexpr (std::is_same_v<Block, EdgeBlock>) relax_each<R, Pass::rebound>(blocks, count, pass);
}

template <class R>
constexpr Kernels kernels_for(const char* name) {
    return {name,
            leap_all<R, false, true>,
            leap_all<R, true, false>,
            leap_all<R, true, true>,
            store_all<R>,
            relax_all<R, PairBlock>,
            relax_all<R, EdgePairBlock>,
            relax_all<R, EdgeBlock>,
            relax_all<R, RodBlock>,
            relax_all<R, StrutBlock>,
            relax_all<R, CellBlock>,
            kick_all_soft<R>,
            pose_all<R>,
            sieve_all<R>,
            collide_rigid<R>,
            collide_springy<R>};
}

}  // namespace
}  // namespace wobble::physics
