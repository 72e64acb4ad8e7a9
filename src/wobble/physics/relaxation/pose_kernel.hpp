#pragma once

#include <wobble/physics/relaxation/vectors.hpp>

// Writes the records of a block of hulls from their nodes' motion, and works out the room that each needs.
namespace wobble::physics {
namespace {

// The cosine and sine, to within 1e-6, from the series for half of what is left after whole turns.
template <class R>
[[gnu::always_inline]] inline Vec2<R> direction_of(R angle) {
    constexpr float rounder = 0x1.8p23F, per_turn = 0.15915494F, turn_high = 6.28125F, turn_low = 0.0019353072F;
    const R turns = (angle * per_turn + rounder) - rounder;
    const R half = ((angle - turns * turn_high) - turns * turn_low) * 0.5F, square = half * half;
    R sine = each<R>(1), cosine = each<R>(1);
#pragma GCC unroll 6
    for (int power = 12; power > 0; power -= 2) {
        sine = 1 - sine * (square * (1.0F / static_cast<float>(power * (power + 1))));
        cosine = 1 - cosine * (square * (1.0F / static_cast<float>(power * (power - 1))));
    }
    sine *= half;
    return {1 - 2 * sine * sine, 2 * sine * cosine};
}

// Hulls as their nodes now put them.
template <class R>
struct Posed {
    Vec2<R> centre;  // from their block's origins
    Vec2<R> velocity;
    R spread{};
    Aabb<R> box{{}, {}};  // from the centre

    [[gnu::always_inline]] void include(Vec2<R> corner) {
        box = {{law::smaller(box.low.x, corner.x), law::smaller(box.low.y, corner.y)},
               {law::larger(box.high.x, corner.x), law::larger(box.high.y, corner.y)}};
    }
};

template <class R>
[[gnu::always_inline]] inline Posed<R> pose_round(HullBlock& block, Part<R> part, const PosePass& pass) {
    const auto [speed, gone] = part.gather_two(&pass.motion->velocity, block.nodes[0]);
    const R radius = part(block.reach);
    // Spinning brings a disc no nearer to anything.
    return {gone.linear, speed.linear, R{}, {{-radius, -radius}, {radius, radius}}};
}

template <class R>
[[gnu::always_inline]] inline Posed<R> pose_plate(HullBlock& block, const HullCorner* corners, Part<R> part,
                                                  const PosePass& pass) {
    const auto [speed, gone] = part.gather_two(&pass.motion->velocity, block.nodes[0]);
    const Vec2<R> turn = rotated(part(block.turn), direction_of(gone.angle));
    Posed<R> posed{gone.linear, speed.linear, law::larger(speed.angle, -speed.angle) * part(block.reach)};
    for (int i = 0; i < pass.corners; ++i) {
        const Vec2<R> at = rotated(part(corners[i].rest), turn),
                      normal = rotated(part(corners[i].normal_or_last), turn);
        part.scatter(pass.records + hull_corners + i, block.record, Gathered<R>{at, normal.x, normal.y});
        posed.include(at);
    }
    // The change in the cosine and sine bounds the angle that it has turned by.
    const Vec2<R> change = turn - part(block.last_turn);
    const R bend = (law::larger(change.x, -change.x) + law::larger(change.y, -change.y)) * part(block.reach);
    part.set(block.last_turn, turn);
    part.scatter(pass.records + hull_order, block.record, Gathered<R>{{}, R{}, bend});
    return posed;
}

template <class R>
[[gnu::always_inline]] inline Posed<R> pose_springy(HullBlock& block, HullCorner* corners, Part<R> part,
                                                    const PosePass& pass) {
    Vec2<R> at[3], speed[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        const GatheredMotion<R> node = part.gather_two(&pass.motion->velocity, block.nodes[i]);
        at[i] = part(corners[i].rest) + node.moved.linear;
        speed[i] = node.velocity.linear;
    }
    const R third = each<R>(1.0F / 3);
    Posed<R> posed{at[0] + ((at[1] - at[0]) + (at[2] - at[0])) * third, (speed[0] + speed[1] + speed[2]) * third};
    // One that is inside out is read backwards.
    const auto backwards = cross(at[1] - at[0], at[2] - at[0]) < 0;
    const Vec2<R> ring[3]{either(backwards, at[2], at[0]) - posed.centre, at[1] - posed.centre,
                          either(backwards, at[0], at[2]) - posed.centre};
    R fastest{}, furthest{};
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        const Vec2<R> edge = ring[(i + 1) % 3] - ring[i], own = speed[i] - posed.velocity;
        const Vec2<R> bent = ring[i] - part(corners[i].normal_or_last);
        const R size = root(dot(edge, edge)), per_size = 1 / (size + 1e-30F);
        part.scatter(pass.records + hull_corners + i, block.record,
                     Gathered<R>{ring[i], edge.y * per_size, size > 0 ? -edge.x * per_size : each<R>(1)});
        part.set(corners[i].normal_or_last, ring[i]);
        posed.include(ring[i]);
        fastest = law::larger(fastest, dot(own, own));
        furthest = law::larger(furthest, dot(bent, bent));
    }
    const R bend = root(furthest), first = part(block.order[0]), last = part(block.order[2]);
    part.scatter(pass.records + hull_order, block.record,
                 Gathered<R>{{backwards ? last : first, part(block.order[1])}, backwards ? first : last, bend});
    posed.spread = root(fastest);
    part.set(block.backwards, backwards ? each<R>(1) : R{});
    part.set(block.bend, part(block.bend) + bend);
    part.set(block.spread, posed.spread);
    return posed;
}

template <class R>
[[gnu::always_inline]] inline Fit<R> finish_pose(HullBlock& block, Part<R> part, const Posed<R>& posed,
                                                 const PosePass& pass) {
    const R size = part(block.feature_size);
    const Vec2<R> low = part(block.origin_low) + posed.centre;
    part.scatter(pass.records + hull_centre, block.record, Gathered<R>{part(block.origin), low.x, low.y});
    part.scatter(pass.records + hull_motion, block.record, Gathered<R>{posed.velocity, posed.spread, size});
    float risks[width_of<R>];
#pragma GCC unroll 16
    for (int lane = 0; lane < width_of<R>; ++lane) risks[lane] = pass.risks[block.member.lane[part.first + lane]];
    const R margin = size * relaxed_margin + pass.fall + (posed.spread + read<R>(risks) * 0.5F) * pass.interval;
    const Need<R> need = Need<R>::moving({posed.centre + posed.box.low, posed.centre + posed.box.high},
                                         posed.velocity * each<R>(pass.interval), margin, size);
    part.set(block.need[0], need.box.low);
    part.set(block.need[1], need.box.high);
    part.set(block.room, need.room);
    part.set(block.course, need.course);
    const Fit<R> fit = need.fit({part(block.box[0]), part(block.box[1])});
    // An idle lane has no size.
    return {size > 0 ? fit.escaped : R{}, size > 0 ? fit.loose : R{}, size > 0 ? fit.fast : R{}};
}

template <class R>
[[gnu::always_inline]] inline float total_of(R counts) {
    float all[width_of<R>], sum = 0;
    write(all, counts);
    for (const float one : all) sum += one;
    return sum;
}

template <class R, HullForm Form>
Fit<float> pose_each(HullBlock* blocks, HullCorner* corners, std::size_t count, const PosePass pass) {
    Fit<R> fit;
    each_part<R>(
        count, [&](std::size_t i, Part<R> part) __attribute__((always_inline)) {
            HullCorner* const own = corners + i * pass.corners;
            const HullBlock& later = blocks[std::min(i + 2, (count - 1) / lanes)];
            prefetch<3>(blocks[i], part);
            for (int k = 0; k < pass.corners; ++k) prefetch(own[k + (&later - &blocks[i]) * pass.corners], part);
            prefetch(&pass.motion->velocity, later.nodes[0], part);
            if (Form == HullForm::springy) prefetch(&pass.motion->velocity, later.nodes[2], part);
            prefetch(pass.records, later.record, part);
            prefetch(pass.records + hull_corners, later.record, part);
            const Posed<R> posed = Form == HullForm::round   ? pose_round(blocks[i], part, pass)
                                   : Form == HullForm::plate ? pose_plate(blocks[i], own, part, pass)
                                                             : pose_springy(blocks[i], own, part, pass);
            fit += finish_pose(blocks[i], part, posed, pass);
        });
    return {total_of(fit.escaped), total_of(fit.loose), total_of(fit.fast)};
}

template <class R>
Fit<float> pose_all(HullBlock* blocks, HullCorner* corners, std::size_t count, const PosePass& pass) {
    if (pass.form == HullForm::round) return pose_each<R, HullForm::round>(blocks, corners, count, pass);
    if (pass.form == HullForm::plate) return pose_each<R, HullForm::plate>(blocks, corners, count, pass);
    return pose_each<R, HullForm::springy>(blocks, corners, count, pass);
}

}  // namespace
}  // namespace wobble::physics
