#pragma once

#include <wobble/physics/relaxation/leapfrog_kernel.hpp>
#include <wobble/physics/relaxation/meeting_kernel.hpp>
#include <wobble/physics/relaxation/soft_kernel.hpp>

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
[[gnu::always_inline]] inline R rub(FrictionRow& row, Part<R> part, R pressed, R moved, R speed,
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

template <class R, Pass Kind, class Face>
requires requires(Face face) { face.coupling; }
[[gnu::always_inline]] inline void relax(Face& block, Part<R> part, const PassSettings& pass) {
    SidesOf<R, Face> sides(block, part, pass.velocity, pass.moved);
    if constexpr (Kind == Pass::rebound) {
        // Most blocks have no impact, which their speeds alone show.
        const R slowest = slowest_for(part(block.pressed[0].bounce), pass.slowest_rebound);
        const auto closing = [&](int row) __attribute__((always_inline)) {
            const PressedRow& own = block.pressed[row];
            const R impulse = part(own.impulse), gap = part(own.now);
            return ((impulse > 0) | (gap >= far_away)) ? R{} : -sides.speed(row);
        };
        if (!any_above(larger(closing(0), closing(1)) - slowest, 0)) return;
    }
    const auto pressing = [&](int row) __attribute__((always_inline)) {
        return Pressing<R, Kind>(block.pressed[row], part, sides.moved(row), sides.speed(row), pass);
    };
    const Pressing<R, Kind> first = pressing(0), second = pressing(1);

    // Both rows at once: the unbounded answer for the first, then each in turn, is the exact one.
    const R none{}, all = each<R>(unbounded), coupling = part(block.coupling);
    const R first_residual = smaller(first.residual, each<R>(1e6F)),
            second_residual = smaller(second.residual, each<R>(1e6F));
    R one = larger(first.start - (part(block.inverse_00) * first_residual + part(block.inverse_01) * second_residual),
                   none);
    one = second.residual < 1e6F ? one : first.start;
    const R two = law::relaxed(second.start, second_residual + coupling * (one - first.start),
                               part(block.pressed[1].mass), none, all);
    one = law::relaxed(first.start, first_residual + coupling * (two - second.start), part(block.pressed[0].mass), none,
                       all);
    const R change_one = first.keep(block.pressed[0], part, one, pass),
            change_two = second.keep(block.pressed[1], part, two, pass);
    sides.press(change_one, change_two);
    const R across = rub<Kind>(block.friction, part, one + two, sides.moved(2), sides.speed(2), pass);
    sides.finish(change_one, change_two, across, pass.velocity);
}

template <class R, Pass Kind>
[[gnu::always_inline]] inline void relax(EdgeBlock& block, Part<R> part, const PassSettings& pass) {
    Gathered<R> vertex = part.gather(pass.velocity, block.nodes[0]);
    Gathered<R> a = part.gather(pass.velocity, block.nodes[1]), b = part.gather(pass.velocity, block.nodes[2]);
    const Gathered<R> moved_vertex = part.gather(pass.moved, block.nodes[0]);
    const law::EdgeShares<R> share(part(block.t));
    const Vec2<R> normal = part(block.normal_x, block.normal_y);
    const Vec2<R> speed = vertex.linear + a.linear * share.start + b.linear * share.end;
    const Vec2<R> moved = moved_vertex.linear + part.gather(pass.moved, block.nodes[1]).linear * share.start +
                          part.gather(pass.moved, block.nodes[2]).linear * share.end;

    const Pressing<R, Kind> row(block.pressed, part, dot(normal, moved) + part(block.arm[0]) * moved_vertex.angle,
                                dot(normal, speed) + part(block.arm[0]) * vertex.angle, pass);
    const R pressed = law::relaxed(row.start, row.residual, part(block.pressed.mass), R{}, each<R>(unbounded));
    const R along = row.keep(block.pressed, part, pressed, pass);
    vertex.angle += moved_vertex.weight * part(block.arm[0]) * along;

    const R across =
        rub<Kind>(block.friction, part, pressed, cross(normal, moved) + part(block.arm[1]) * moved_vertex.angle,
                  cross(normal, speed) + part(block.arm[1]) * vertex.angle, pass);
    const Vec2<R> impulse = normal * along + perp(normal) * across;
    vertex.angle += moved_vertex.weight * part(block.arm[1]) * across;
    vertex.linear += impulse * vertex.weight;
    a.linear += impulse * (a.weight * share.start);
    b.linear += impulse * (b.weight * share.end);
    part.scatter(pass.velocity, block.nodes[0], vertex);
    part.scatter(pass.velocity, block.nodes[1], a);
    part.scatter(pass.velocity, block.nodes[2], b);
}

template <class R>
struct Span {
    Vec2<R> along;
    R length;

    [[gnu::always_inline]] static Span of(const RodBlock& block, Part<R> part, const PassSettings& pass) {
        const Vec2<R> moved =
            part.gather(pass.moved, block.nodes[1]).linear - part.gather(pass.moved, block.nodes[0]).linear;
        const Vec2<R> span = part(block.span_x, block.span_y) + moved;
        const R length = root(dot(span, span)) + 1e-20F;
        return {span * (1 / length), length};
    }
};

// C = way (|b - a| - length)
template <class R, Pass Kind, class Block>
[[gnu::always_inline]] inline void relax(Block& block, Part<R> part, const Span<R>& span, const PassSettings& pass) {
    Gathered<R> a = part.gather(pass.velocity, block.nodes[0]), b = part.gather(pass.velocity, block.nodes[1]);
    const R start = leaked(part(block.impulse), part(block.slow), pass);
    Vec2<R> gradient = span.along;
    R error = span.length - part(block.length), impulse;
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
        const R most = part(block.mass) * span.length * (most_slow_tension * pass.per_step);
        part.set(block.slow, within(followed(part(block.slow), impulse, astray, pass.slop, pass), most));
    }
    a.linear -= change * a.weight;
    b.linear += change * b.weight;
    part.scatter(pass.velocity, block.nodes[0], a);
    part.scatter(pass.velocity, block.nodes[1], b);
}

// C = scale (2A - least)
template <class R, Pass Kind>
[[gnu::always_inline]] inline void relax(CellBlock& block, Part<R> part, const PassSettings& pass) {
    Gathered<R> a = part.gather(pass.velocity, block.nodes[0]);
    Gathered<R> b = part.gather(pass.velocity, block.nodes[1]), c = part.gather(pass.velocity, block.nodes[2]);
    const Vec2<R> moved_a = part.gather(pass.moved, block.nodes[0]).linear;
    const law::TwiceArea<R> area(
        part(block.ab_x, block.ab_y) + (part.gather(pass.moved, block.nodes[1]).linear - moved_a),
        part(block.ac_x, block.ac_y) + (part.gather(pass.moved, block.nodes[2]).linear - moved_a));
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
    a.linear -= (change_b + change_c) * a.weight;
    b.linear += change_b * b.weight;
    c.linear += change_c * c.weight;
    part.scatter(pass.velocity, block.nodes[0], a);
    part.scatter(pass.velocity, block.nodes[1], b);
    part.scatter(pass.velocity, block.nodes[2], c);
}

// Adds an impulse, and its moment, to a node.
template <class R>
[[gnu::always_inline]] inline void give(const Lanes<QuadIndex>& nodes, Part<R> part, const PassSettings& pass,
                                        Vec2<R> impulse, R moment = R{}) {
    Gathered<R> node = part.gather(pass.velocity, nodes);
    node.linear += impulse * node.weight;
    node.angle += moment * part.gather(pass.moved, nodes).weight;
    part.scatter(pass.velocity, nodes, node);
}

template <class R, class Face>
requires requires(Face face) { face.coupling; }
[[gnu::always_inline]] inline void warm(const Face& block, Part<R> part, const PassSettings& pass) {
    SidesOf<R, Face> sides(block, part, pass.velocity, pass.moved);
    const R one = part(block.pressed[0].impulse), two = part(block.pressed[1].impulse);
    sides.press(one, two);
    sides.finish(one, two, part(block.friction.impulse), pass.velocity);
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

template <class R, Pass Kind, class Block>
void relax_each(Block* blocks, std::size_t count, const PassSettings pass) {
    each_part<R>(
        count, [&](std::size_t block, Part<R> part) __attribute__((always_inline)) {
            if constexpr (Kind != Pass::rebound) prefetch(blocks + block + 1, part);
            if constexpr (Kind == Pass::warm) {
                warm(blocks[block], part, pass);
            } else {
                relax<R, Kind>(blocks[block], part, pass);
            }
        });
}

// Spans are worked out a batch ahead. In one loop with the rest, each block would wait for its own root and division.
template <class R, Pass Kind, std::derived_from<RodBlock> Block>
requires(Kind != Pass::warm) void relax_each(Block* blocks, std::size_t count, const PassSettings pass) {
    constexpr std::size_t batch = 256;  // lanes
    Span<R> spans[batch / width_of<R>];
    for (std::size_t done = 0; done < count; done += batch, blocks += batch / lanes) {
        const std::size_t size = std::min(batch, count - done);
        Span<R>* span = spans;
        each_part<R>(
            size, [&](std::size_t block, Part<R> part)
                      __attribute__((always_inline)) { *span++ = Span<R>::of(blocks[block], part, pass); });
        span = spans;
        each_part<R>(
            size, [&](std::size_t block, Part<R> part)
                      __attribute__((always_inline)) { relax<R, Kind>(blocks[block], part, *span++, pass); });
    }
}

template <class R, class Block>
void relax_all(Block* blocks, std::size_t count, const PassSettings& pass) {
    if (pass.kind == Pass::warm) return relax_each<R, Pass::warm>(blocks, count, pass);
    if (pass.kind == Pass::position) return relax_each<R, Pass::position>(blocks, count, pass);
    if (pass.kind == Pass::velocity) return relax_each<R, Pass::velocity>(blocks, count, pass);
    if constexpr (requires { blocks->friction; }) relax_each<R, Pass::rebound>(blocks, count, pass);
}

template <class R>
constexpr Kernels kernels_for(const char* name) {
    return {name,
            leap_all<R, false, true>,
            leap_all<R, true, false>,
            leap_all<R, true, true>,
            relax_all<R, PairBlock>,
            relax_all<R, EdgePairBlock>,
            relax_all<R, EdgeBlock>,
            relax_all<R, RodBlock>,
            relax_all<R, StrutBlock>,
            relax_all<R, CellBlock>,
            kick_all_soft<R>,
            sieve_all<R>,
            collide_rigid<R>,
            collide_springy<R>};
}

}  // namespace
}  // namespace wobble::physics
