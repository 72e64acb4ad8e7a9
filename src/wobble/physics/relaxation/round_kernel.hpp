#pragma once

#include <wobble/physics/relaxation/hull_kernel.hpp>

// A disc against a plate or another disc, a block of pairs at once. The disc is the second of its pair.
namespace wobble::physics {
namespace {

// The way from one centre to another when they come within `reach`, or else when they are closest in the interval.
// The plane across it keeps the two apart, and lets a near miss go by.
//   |apart + velocity t| = reach
template <class R>
[[gnu::always_inline]] inline Vec2<R> meeting_way(Vec2<R> apart, Vec2<R> velocity, R reach, float interval) {
    const R a = dot(velocity, velocity), b = dot(apart, velocity), c = dot(apart, apart) - reach * reach;
    const R time = (-b - root(law::larger(b * b - a * c, R{}))) / (a + 1e-20F);
    const Vec2<R> then = apart + velocity * law::larger(R{}, law::smaller(time, each<R>(interval)));
    const R size = root(dot(then, then)), per_size = 1 / (size + 1e-30F);
    return {then.x * per_size, size > 0 ? then.y * per_size : each<R>(1)};
}

// `Corners`: of the first, which is 1 for a disc.
template <class R, int Corners>
struct RoundPair : Approach<R> {
    Vec2<R> foot, way;  // the first's centre, or its nearest point to the disc; and out from there
    // Of each. A point mass cannot turn, so friction acts at its centre, which lies `inset` below its surface.
    R radius[2]{}, inset[2]{};
    R gap, nearest, edge{}, share{};
    R reach{};  // m from a plate's centre to its furthest corner
    R flat{};   // 1 if it meets an edge, and not a corner or a disc

    [[gnu::always_inline]] RoundPair(const Lanes<QuadIndex> (&records)[2], Part<R> part, const HullPass& pass)
        : Approach<R>(records, part, pass) {
        for (int side = Corners == 1 ? 0 : 1; side < 2; ++side) {
            const Vec2<R> round = part.gather(pass.records + hull_corners, records[side]).linear;
            radius[side] = round.x;
            inset[side] = round.y;
        }
        if constexpr (Corners == 1) {
            way = meeting_way(this->offset, this->velocity, radius[0] + radius[1], pass.pack.interval);
        } else {
            meet_plate(records[0], part, pass);
        }
        gap = dot(this->offset - foot, way) - (radius[0] + radius[1]);
        nearest = gap + law::smaller(dot(this->velocity, way) * pass.pack.interval, R{});
        if constexpr (Corners > 1)
            nearest = this->cleared(nearest, root(dot(this->offset, this->offset)) - reach - radius[1], pass);
    }

    // The nearest point is on the edge that the centre is highest above.
    [[gnu::always_inline]] void meet_plate(const Lanes<QuadIndex>& records, Part<R> part, const HullPass& pass) {
        Gathered<R> corners[Corners];
        gather_corners(records, part, pass, corners);
        HullEdge<R> best{};
        R height = each<R>(-1e30F);
#pragma GCC unroll 6
        for (int i = 0; i < Corners; ++i) {
            const HullEdge<R> own{corners[i].linear,
                                  corners[(i + 1) % Corners].linear,
                                  {corners[i].angle, corners[i].weight},
                                  each<R>(static_cast<float>(i))};
            const R above = dot(this->offset - own.start, own.normal);
            best.take_if(above > height, own);
            height = law::larger(above, height);
            reach = law::larger(reach, dot(own.start, own.start));
        }
        reach = root(reach);
        const Vec2<R> along = perp(best.normal);
        const R length = dot(best.end - best.start, along), place = dot(this->offset - best.start, along);
        const R within = law::larger(R{}, law::smaller(place, length));
        foot = best.start + along * within;
        const Vec2<R> round = meeting_way(this->offset - foot, this->velocity, radius[1], pass.pack.interval);
        // One that will have come over the edge by then meets that, and not the corner.
        const auto meets_corner = (height > 0) & (dot(round, along) * (place - within) > 0);
        way = either(meets_corner, round, best.normal);
        flat = meets_corner ? R{} : each<R>(1);
        edge = best.index;
        share = within / (length + 1e-20F);
    }
};

template <class R, int Corners>
[[gnu::always_inline]] inline void sieve_round(HullCandidates& block, Part<R> part, const HullPass& pass) {
    const RoundPair<R, Corners> pair(block.records, part, pass);
    part.set(block.clearance, pair.nearest - pair.slack);
}

// In stages, like CollidingHulls.
template <class R, int Corners>
struct CollidingRound {
    PairBlock& face;
    Manifolds& found;
    Part<R> part;
    RoundPair<R, Corners> pair;

    [[gnu::always_inline]] CollidingRound(PairBlock& own, Manifolds& notes, Part<R> lanes, const HullPass& pass)
        : face(own), found(notes), part(lanes), pair(notes.records, lanes, pass) {}

    [[gnu::always_inline]] void find_rows(const HullPass& pass) {
        const R none = each<R>(far_away);
        carry_over(face, part, -pair.way, pair.gap, none, pass.pack.rebound_gap / 2);
        const Lead<R> lead(face, part, pair, pass);
        const Vec2<R> shift = lead.offset - pair.offset, foot = slightly_turned(pair.foot, lead.turn[0]);
        const R swing = cross(pair.way, shift - (foot - pair.foot)) / (pair.radius[0] + pair.radius[1] + 1e-20F);
        const Vec2<R> normal = -slightly_turned(pair.way, pair.flat > 0 ? lead.turn[0] : swing);
        const Vec2<R> at = pair.foot + pair.way * pair.radius[0];
        // On an edge, the foot slides along under the disc.
        const Vec2<R> slid = pair.foot + shift + perp(normal) * (lead.turn[0] * pair.radius[1]);
        const Vec2<R> arm = either(pair.flat > 0, slid, foot);
        part.set(face.normal_x, normal.x);
        part.set(face.normal_y, normal.y);
#pragma GCC unroll 2
        for (int row = 0; row < 2; ++row) {
            part.set(face.arm_a[row], cross(arm, normal));
            part.set(face.arm_b[row], R{});
            part.set(face.pressed[row].now, row == 0 ? (pair.nearest > pair.slack ? none : pair.gap) : none);
            part.set(found.x[row], at.x);
            part.set(found.y[row], at.y);
            part.set(found.t[row], pair.share);
        }
        part.set(face.arm_a[2], dot(arm, normal) - (pair.radius[0] + pair.inset[1]));
        part.set(face.arm_b[2], pair.radius[1] + pair.inset[0]);
        part.set(found.edge[0], pair.edge);
        part.set(found.edge[1], R{});
        part.set(found.flipped, each<R>(1));
        note_approach(found, part, pair, pair.nearest, pass);
    }

    [[gnu::always_inline]] void finish(const HullPass& pass) { finish_face(face, found, part, pass); }
};

}  // namespace
}  // namespace wobble::physics
