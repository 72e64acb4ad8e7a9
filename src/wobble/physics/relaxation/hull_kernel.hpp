#pragma once

#include <wobble/physics/relaxation/face_kernel.hpp>

// SAT and clipping for a block of pairs of hulls at once, straight into their rows.
namespace wobble::physics {
namespace {

// A pair keeps its contacts until it has moved against itself by this many feature sizes, which is half the margin that
// they are found in, or for so many looks.
inline constexpr float hull_leeway = 0.01F, most_kept_looks = 8;

template <class R>
struct HullEdge {
    Vec2<R> start, end, normal;
    R index;

    template <class Mask>
    [[gnu::always_inline]] void take_if(Mask mask, const HullEdge& other) {
        *this = {either(mask, other.start, start), either(mask, other.end, end), either(mask, other.normal, normal),
                 mask ? other.index : index};
    }
};

// How the second hull of a pair lies and moves, seen from the first one's centre.
template <class R>
struct Approach {
    Vec2<R> offset, velocity;
    R size, slack;    // m; the slack is all that could bring them together, but for `velocity`
    R speed, spread;  // m/s: of `velocity`, and of the corners of both

    [[gnu::always_inline]] Approach(const Lanes<QuadIndex> (&records)[2], Part<R> part, const HullPass& pass) {
        const auto [from, a] = part.gather_two(pass.records + hull_centre, records[0]);
        const auto [to, b] = part.gather_two(pass.records + hull_centre, records[1]);
        offset = (to.linear - from.linear) + Vec2<R>{to.angle - from.angle, to.weight - from.weight};
        velocity = b.linear - a.linear;
        size = law::smaller(a.weight, b.weight);
        speed = root(dot(velocity, velocity));
        spread = a.angle + b.angle;
        slack = size * pass.margin + spread * pass.pack.interval + pass.fall;
    }

    // m that they may move against each other in the interval.
    [[gnu::always_inline]] R coming(const HullPass& pass) const { return (speed + spread) * pass.pack.interval; }

    // Above 0 where they spin fast. A row takes a corner to go straight on, to places that it then never comes to.
    [[gnu::always_inline]] R whirl(const HullPass& pass) const {
        return spread * pass.pack.interval - size * whirling_travel;
    }
    // `nearest`, or more than the slack if they whirl and yet are clear. `apart`: m between them, however they turn.
    [[gnu::always_inline]] R cleared(R nearest, R apart, const HullPass& pass) const {
        const R spare = apart - speed * pass.pack.interval - pass.fall;
        return law::smaller(spare, whirl(pass)) > 0 ? law::larger(nearest, slack * 1.5F) : nearest;
    }
};

template <class R, int Corners>
[[gnu::always_inline]] inline void gather_corners(const Lanes<QuadIndex>& records, Part<R> part, const HullPass& pass,
                                                  Gathered<R> (&corners)[Corners]) {
#pragma GCC unroll 3
    for (int i = 0; i + 1 < Corners; i += 2) {
        const auto [first, second] = part.gather_two(pass.records + hull_corners + i, records);
        corners[i] = first;
        corners[i + 1] = second;
    }
    if (Corners % 2 == 1) corners[Corners - 1] = part.gather(pass.records + hull_corners + Corners - 1, records);
}

// The corners of both, seen likewise.
template <class R, int Corners>
struct HullPair : Approach<R> {
    using Approach<R>::offset, Approach<R>::velocity, Approach<R>::size;

    Vec2<R> at[2][Corners], normal[2][Corners];

    [[gnu::always_inline]] HullPair(const Lanes<QuadIndex> (&records)[2], Part<R> part, const HullPass& pass)
        : Approach<R>(records, part, pass) {
#pragma GCC unroll 2
        for (int side = 0; side < 2; ++side) {
            Gathered<R> corners[Corners];
            gather_corners(records[side], part, pass, corners);
#pragma GCC unroll 6
            for (int i = 0; i < Corners; ++i) {
                at[side][i] = side == 0 ? corners[i].linear : corners[i].linear + offset;
                normal[side][i] = {corners[i].angle, corners[i].weight};
            }
        }
    }

    [[gnu::always_inline]] HullEdge<R> edge(int side, int i) const {
        return {at[side][i], at[side][(i + 1) % Corners], normal[side][i], each<R>(static_cast<float>(i))};
    }

    // The best of a side's edges to keep the two apart by, and its score. `nearest` is raised to the widest gap on any
    // of its axes, at its least over the interval. An edge with the normal `last` is favoured, or two corners that rest
    // on each other would take turns.
    [[gnu::always_inline]] R find_axis(int side, float interval, R sag, Vec2<R> last, HullEdge<R>& best,
                                       R& nearest) const {
        R best_score = each<R>(-1e30F);
        best = edge(side, 0);
#pragma GCC unroll 6
        for (int i = 0; i < Corners; ++i) {
            const Vec2<R> way = normal[side][i];
            R least = dot(at[1 - side][0], way);
#pragma GCC unroll 6
            for (int k = 1; k < Corners; ++k) least = law::smaller(least, dot(at[1 - side][k], way));
            const R gap = least - dot(at[side][i], way),
                    opening = dot(velocity, way) * (side == 0 ? interval : -interval);
            const R score = law::axis_score(gap + (dot(way, last) > 0.9999F ? sag + size * 1e-3F : sag), opening);
            nearest = law::larger(nearest, gap + law::smaller(opening, R{}));
            if (i > 0) best.take_if(score > best_score, edge(side, i));
            best_score = law::larger(score, best_score);
        }
        return best_score;
    }

    // m that the two are apart by at least, however either turns: between their circles, or from one's circle to an
    // edge of the other.
    [[gnu::always_inline]] R turning_gap(const Lanes<QuadIndex> (&records)[2], Part<R> part,
                                         const HullPass& pass) const {
        const Vec2<R> centres[2]{{}, offset};
        R reach[2]{};
        for (int side = 0; side < 2; ++side) {
            for (const Vec2<R>& corner : at[side])
                reach[side] = law::larger(reach[side], dot(corner - centres[side], corner - centres[side]));
            reach[side] = root(reach[side]);
        }
        R gap = root(dot(offset, offset)) - reach[0] - reach[1];
        for (int side = 0; side < 2; ++side) {
            const R swing = part.gather(pass.records + hull_motion, records[side]).angle * pass.pack.interval;
            for (int i = 0; i < Corners; ++i)
                gap = law::larger(gap, dot(centres[1 - side] - at[side][i], normal[side][i]) - reach[1 - side] - swing);
        }
        return gap;
    }

    [[gnu::always_inline]] HullEdge<R> facing(int side, Vec2<R> way) const {
        HullEdge<R> best = edge(side, 0);
#pragma GCC unroll 6
        for (int i = 1; i < Corners; ++i)
            best.take_if(dot(normal[side][i], way) < dot(best.normal, way), edge(side, i));
        return best;
    }
};

template <class R, int Corners>
[[gnu::always_inline]] inline void sieve(HullCandidates& block, Part<R> part, const HullPass& pass) {
    const HullPair<R, Corners> pair(block.records, part, pass);
    HullEdge<R> unused;
    R nearest = each<R>(-1e30F);
    pair.find_axis(0, pass.pack.interval, R{}, {}, unused, nearest);
    pair.find_axis(1, pass.pack.interval, R{}, {}, unused, nearest);
    part.set(block.clearance, nearest - pair.slack);
}

// One of a face's two contacts.
template <class R>
struct Touching {
    Vec2<R> at;
    R gap, on_axis, on_facing;  // and its shares of the way along the two edges

    template <class Mask>
    [[gnu::always_inline]] static Touching pick(Mask mask, const Touching& a, const Touching& b) {
        return {either(mask, a.at, b.at), mask ? a.gap : b.gap, mask ? a.on_axis : b.on_axis,
                mask ? a.on_facing : b.on_facing};
    }
};

// The ends of the facing edge, cut back to where they lie over the axis's. The deeper is kept as it is, unless the two
// edges lie flat on each other: it may yet swing in.
template <class R>
[[gnu::always_inline]] inline void clip(const HullEdge<R>& axis, const HullEdge<R>& facing, R sag,
                                        Touching<R> (&ends)[2]) {
    const Vec2<R> along = perp(axis.normal), run = facing.end - facing.start;
    const R size = dot(axis.end - axis.start, along), first = dot(facing.start - axis.start, along);
    const R across = law::larger(-dot(run, along), each<R>(1e-20F)), per_across = 1 / across,
            per_size = 1 / (size + 1e-20F);
    const R rise = dot(run, axis.normal), height = dot(facing.start - axis.start, axis.normal);
    const auto is_flat = dot(facing.normal, axis.normal) < -law::flat_cosine;
#pragma GCC unroll 2
    for (int end = 0; end < 2; ++end) {
        const R beyond = end == 0 ? first - size : across - first, cut = beyond * per_across;
        const auto is_deeper = end == 0 ? rise >= 0 : rise < 0;
        const auto is_cut = (beyond > sag) & (cut < 1) & (is_flat | !is_deeper);
        const R inward = is_cut ? cut : R{}, share = end == 0 ? inward : 1 - inward;
        const R place = (first - across * share) * per_size;
        const auto is_off = (!is_deeper) & (!is_cut) & (law::larger(place - 1, -place) * size > sag);
        ends[end] = {facing.start + run * share, is_off ? each<R>(far_away) : height + rise * share,
                     law::larger(R{}, law::smaller(place, each<R>(1))), share};
    }
}

// A row whose gap has jumped open has become another contact, and passes its impulses to the nearer one, and a face
// that has turned far forgets them.
template <class R, class Face>
[[gnu::always_inline]] inline void carry_over(Face& face, Part<R> part, Vec2<R> normal, R first_gap, R second_gap,
                                              float jump) {
    const auto first_left = first_gap > law::larger(part(face.pressed[0].now) + jump, second_gap);
    const auto second_left = second_gap > law::larger(part(face.pressed[1].now) + jump, first_gap);
    const auto is_kept = dot(normal, part(face.normal_x, face.normal_y)) > 0.8F;
    const auto carry = [&](Floats & first, Floats & second) __attribute__((always_inline)) {
        const R one = is_kept ? part(first) : R{}, two = is_kept ? part(second) : R{};
        part.set(first, first_left ? R{} : second_left ? one + two : one);
        part.set(second, second_left ? R{} : first_left ? one + two : two);
    };
    carry(face.pressed[0].impulse, face.pressed[1].impulse);
    carry(face.pressed[0].slow, face.pressed[1].slow);
    part.set(face.friction.impulse, is_kept ? part(face.friction.impulse) : R{});
    part.set(face.friction.now, is_kept ? part(face.friction.now) : R{});
    part.set(face.normal_x, normal.x);
    part.set(face.normal_y, normal.y);
}

// How two rigid hulls will lie after their face's lead time.
template <class R>
struct Lead {
    R turn[2];
    Vec2<R> offset;

    [[gnu::always_inline]] Lead(const PairBlock& face, Part<R> part, const Approach<R>& pair, const HullPass& pass) {
        const R time = lead_time(part(face.pressed[0].impulse) + part(face.pressed[1].impulse),
                                 (pair.speed + pair.spread) / (pair.size + 1e-20F), pass.pack.interval);
        for (int side = 0; side < 2; ++side)
            turn[side] = part.gather(&pass.pack.motion->velocity, face.nodes[side]).angle * time;
        offset = pair.offset + pair.velocity * time;
    }
};

// `flips`: where the second hull has the axis, and so the first has the vertices.
template <class R, class Mask>
[[gnu::always_inline]] inline void set_gradients(PairBlock& face, Part<R> part, const Approach<R>& pair, Mask flips,
                                                 const Touching<R> (&rows)[3], const HullPass& pass) {
    const Lead<R> lead(face, part, pair, pass);
    const Vec2<R> normal = slightly_turned(part(face.normal_x, face.normal_y), flips ? lead.turn[1] : lead.turn[0]);
    const Vec2<R> from = either(flips, Vec2<R>{}, pair.offset), to = either(flips, Vec2<R>{}, lead.offset);
    part.set(face.normal_x, normal.x);
    part.set(face.normal_y, normal.y);
#pragma GCC unroll 3
    for (int row = 0; row < 3; ++row) {
        const Vec2<R> way = row < 2 ? normal : perp(normal);
        const Vec2<R> at = to + slightly_turned(rows[row].at - from, flips ? lead.turn[0] : lead.turn[1]);
        part.set(face.arm_a[row], cross(at, way));
        part.set(face.arm_b[row], cross(at - lead.offset, way));
    }
}

// Point masses have no arms to lag.
template <class R, class Mask>
[[gnu::always_inline]] inline void set_gradients(EdgePairBlock& face, Part<R> part, const Approach<R>&, Mask flips,
                                                 const Touching<R> (&rows)[3], const HullPass&) {
#pragma GCC unroll 3
    for (int row = 0; row < 3; ++row) {
        part.set(face.s[row], flips ? rows[row].on_facing : rows[row].on_axis);
        part.set(face.t[row], flips ? rows[row].on_axis : rows[row].on_facing);
    }
}

// `nearest`: the least that the gap between the two may be in the interval.
template <class R>
[[gnu::always_inline]] inline void note_approach(Manifolds& found, Part<R> part, const Approach<R>& pair, R nearest,
                                                 const HullPass& pass) {
    part.set(found.clearance, nearest - pair.slack * 2);
    part.set(found.speed, nearest > pair.slack ? R{} : pair.speed);
    // One that will have used its leeway by the next look says so now, which spares it the test.
    part.set(found.leeway,
             pair.size * hull_leeway < pair.coming(pass) * 2 ? each<R>(no_leeway) : pair.size * hull_leeway);
    part.set(found.offset_x, pair.offset.x);
    part.set(found.offset_y, pair.offset.y);
}

// Once a face has its gradients and gaps.
template <class R, class Face>
[[gnu::always_inline]] inline void finish_face(Face& face, Manifolds& found, Part<R> part, const HullPass& pass) {
    const Gathered<R> a = part.gather(pass.records + hull_surface, found.records[0]),
                      b = part.gather(pass.records + hull_surface, found.records[1]);
    const MixedSurface<R> surface{law::mixed_friction(a.linear.x, b.linear.x),
                                  law::mixed_friction(a.linear.y, b.linear.y), law::larger(a.angle, b.angle)};
    part.set(found.rebound, prepare_face(face, part, surface, pass.pack));
    R fastest = surface.bounce > 0 ? slowest_for(surface.bounce, pass.pack.slowest_rebound) : each<R>(far_away);
    if constexpr (std::is_same_v<Face, PairBlock>) {
        const R load = part(face.pressed[0].impulse) + part(face.pressed[1].impulse);
        const R rocking = part(found.leeway) * (rocking_travel / hull_leeway / pass.pack.interval);
        fastest = load > 0 ? law::smaller(fastest, rocking) : fastest;
    }
    part.set(found.fastest, fastest);
}

// Takes what the pairs have turned or bent since the last look from their leeway, and says whether any has run out.
template <class R>
[[gnu::always_inline]] inline bool spend_leeway(Manifolds& found, Part<R> part, const HullPass& pass) {
    const Approach<R> pair(found.records, part, pass);
    const R bend = part.gather(pass.records + hull_order, found.records[0]).weight +
                   part.gather(pass.records + hull_order, found.records[1]).weight;
    const R leeway = part(found.leeway) - law::larger(bend, pair.size * (hull_leeway / most_kept_looks));
    const Vec2<R> shift = pair.offset - part(found.offset_x, found.offset_y);
    part.set(found.leeway, leeway);
    return any_above(law::larger(root(dot(shift, shift)) + pair.coming(pass) - leeway,
                                 pair.speed + pair.spread - part(found.fastest)),
                     0);
}

// Two hulls that have corners, in stages. Making it runs SAT.
template <class R, int Corners, class Face>
struct CollidingHulls {
    Face& face;
    Manifolds& found;
    Part<R> part;
    Approach<R> pair;
    HullEdge<R> axis, facing;
    R nearest = each<R>(-1e30F);

    [[gnu::always_inline]] CollidingHulls(Face& own, Manifolds& notes, Part<R> lanes, const HullPass& pass)
        : CollidingHulls(own, notes, lanes, HullPair<R, Corners>(notes.records, lanes, pass), pass) {}

    [[gnu::always_inline]] CollidingHulls(Face& own, Manifolds& notes, Part<R> lanes, const HullPair<R, Corners>& hulls,
                                          const HullPass& pass)
        : face(own), found(notes), part(lanes), pair(hulls) {
        const R sag = law::resting_sag(hulls.size);
        const Vec2<R> last = part(face.normal_x, face.normal_y);
        // What slides over a seam may be a little way in. What only creeps must not be lifted onto a corner.
        const R forgiven = law::smaller(sag, hulls.speed * (pass.pack.interval / 4));
        HullEdge<R> best, of_second;
        R least = nearest;
        const R first_score = hulls.find_axis(0, pass.pack.interval, forgiven, -last, best, least);
        const auto flips =
            hulls.find_axis(1, pass.pack.interval, forgiven, last, of_second, least) > first_score + sag * 0.1F;
        best.take_if(flips, of_second);
        HullEdge<R> other = hulls.facing(1, best.normal);
        other.take_if(flips, hulls.facing(0, best.normal));
        part.set(found.flipped, flips ? R{} : each<R>(1));
        if (std::is_same_v<Face, PairBlock> && any_above(hulls.whirl(pass), 0))
            least = hulls.cleared(least, hulls.turning_gap(notes.records, part, pass), pass);
        axis = best, facing = other, nearest = least;
    }

    [[gnu::always_inline]] void find_rows(const HullPass& pass) {
        const auto flips = part(found.flipped) == 0;
        // The rows go in order across the normal, so that each stays the same contact whichever side has the axis.
        Touching<R> ends[2];
        clip(axis, facing, law::resting_sag(pair.size), ends);
        const Touching<R> one = Touching<R>::pick(flips, ends[1], ends[0]),
                          two = Touching<R>::pick(flips, ends[0], ends[1]);
        const Touching<R> rows[3]{one, two, Touching<R>::pick(one.gap < two.gap, one, two)};
        const Vec2<R> normal = either(flips, axis.normal, -axis.normal);
        carry_over(face, part, normal, one.gap, two.gap, pass.pack.rebound_gap / 2);
        set_gradients(face, part, pair, flips, rows, pass);
#pragma GCC unroll 2
        for (int row = 0; row < 2; ++row) {
            part.set(face.pressed[row].now, nearest > pair.slack ? each<R>(far_away) : rows[row].gap);
            part.set(found.x[row], rows[row].at.x);
            part.set(found.y[row], rows[row].at.y);
            part.set(found.t[row], rows[row].on_axis);
        }
        const R edges[2]{flips ? facing.index : axis.index, flips ? axis.index : facing.index};
#pragma GCC unroll 2
        for (int side = 0; side < 2; ++side) {
            part.set(found.edge[side], edges[side]);
            if constexpr (std::is_same_v<Face, EdgePairBlock>) {
                const Gathered<R> order = part.gather(pass.records + hull_order, found.records[side]);
                const R index = edges[side], first = order.linear.x, second = order.linear.y, third = order.angle;
                part.set_sum(face.ends[2 * side], face.nodes[side], index == 0 ? first : index == 1 ? second : third);
                part.set_sum(face.ends[2 * side + 1], face.nodes[side],
                             index == 0   ? second
                             : index == 1 ? third
                                          : first);
            }
        }
        note_approach(found, part, pair, nearest, pass);
    }

    [[gnu::always_inline]] void finish(const HullPass& pass) { finish_face(face, found, part, pass); }
};

}  // namespace
}  // namespace wobble::physics
