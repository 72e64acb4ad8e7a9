#pragma once

#include <wobble/physics/relaxation/vectors.hpp>

// The forces within the soft bodies of a block, as what they add to each point's velocity in a substep.
namespace wobble::physics {
namespace {

template <class R>
struct PointLanes {
    struct State {
        Vec2<R> at, velocity, force;
        R weight;
    };

    Part<R> part;
    const SoftBlocks& blocks;
    State* states;

    [[gnu::always_inline]] static R root(R value) { return physics::root(value); }
    [[gnu::always_inline]] Vec2<R> at(std::uint32_t i) const { return states[i].at; }
    [[gnu::always_inline]] Vec2<R> velocity(std::uint32_t i) const { return states[i].velocity; }
    [[gnu::always_inline]] R mass(std::uint32_t i) const { return part(blocks.points[i].mass); }
    [[gnu::always_inline]] R share(std::uint32_t i) const { return part(blocks.points[i].share); }
    [[gnu::always_inline]] Vec2<R> arm(std::uint32_t i) const { return part(blocks.arms[i][0], blocks.arms[i][1]); }
    [[gnu::always_inline]] R rest(std::uint32_t spring) const { return part(blocks.rests[spring]); }
    [[gnu::always_inline]] void add(std::uint32_t i, Vec2<R> force) { states[i].force += force; }
    [[gnu::always_inline]] void resist(std::uint32_t i, Vec2<R> force) { add(i, force); }
};

// `later`: how many blocks on is the one to fetch.
template <class R>
[[gnu::always_inline]] inline void kick_soft(PointLanes<R> points, const SoftPass& pass, std::size_t later) {
    const Part<R> part = points.part;
    const law::SoftPattern& pattern = points.blocks.pattern;
    SoftBlock& block = *points.blocks.blocks;
    prefetch<2>(block, part);
    for (std::uint32_t i = 0; i < pattern.spring_count; ++i)
        prefetch(points.blocks.rests[i + pattern.spring_count * later], part);
    Vec2<R> origin;
    for (std::uint32_t i = 0; i < pattern.point_count; ++i) {
        prefetch(points.blocks.points[i + pattern.point_count * later], part);
        const auto [speed, gone] = part.gather_two(&pass.motion[i].velocity, block.first);
        const Vec2<R> drifted = gone.linear + speed.linear * each<R>(pass.owed);
        if (i == 0) origin = drifted;
        const Vec2<R> moved = drifted - origin;
        points.states[i] = {
            part(points.blocks.points[i].x, points.blocks.points[i].y) + moved, speed.linear, {}, speed.weight};
    }
    const law::SoftConstants<Floats>& own = block.constants;
    const law::SoftConstants<R> constants{part(own.stiffness), part(own.damping), part(own.bulk), part(own.rest_area),
                                          part(own.shape),     part(own.settle),  part(own.crush)};
    part.set(block.energy, law::soft_forces(pattern, constants, points));
    for (std::uint32_t i = 0; i < pattern.point_count; ++i) {
        const R weight = points.states[i].weight, falls = weight > 0 ? each<R>(pass.step) : R{};
        const Vec2<R> kick =
            points.states[i].force * (weight * pass.step) + Vec2<R>{falls * pass.gravity.x, falls * pass.gravity.y};
        part.scatter(&pass.push[i].kick, block.first, kick);
    }
}

template <class R>
void kick_all_soft(SoftBlocks blocks, std::size_t count, const SoftPass& settings) {
    const SoftPass pass = settings;
    typename PointLanes<R>::State states[most_points_in_lanes];
    for (std::size_t done = 0; done < count; done += lanes, ++blocks.blocks) {
        for (int first = 0; first < lanes && done + first < count; first += width_of<R>)
            kick_soft<R>({{first}, blocks, states}, pass, std::min<std::size_t>((count - done - 1) / lanes, 2));
        blocks.points += blocks.pattern.point_count;
        blocks.rests += blocks.pattern.spring_count;
        if (blocks.pattern.shaped) blocks.arms += blocks.pattern.point_count;
    }
}

}  // namespace
}  // namespace wobble::physics
