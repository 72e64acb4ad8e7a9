#pragma once

#include <wobble/physics/relaxation/round_kernel.hpp>

// Runs the kernel that suits a list of pairs of hulls, with the first hull's count of corners as a constant.
namespace wobble::physics {
namespace {

// A whole block is found afresh if any of its pairs must be, so that the result is the same at any width. That
// renews every leeway, so it does not matter which have been spent by then.
template <class R>
[[gnu::always_inline]] inline bool is_due(Manifolds& found, std::size_t count, const HullPass& pass) {
    bool due = pass.finds_all || lanes_above(found.leeway, no_leeway) != (1U << lanes) - 1;
    for (int first = 0; !due && first < static_cast<int>(count); first += width_of<R>)
        due = spend_leeway(found, Part<R>{first}, pass);
    return due;
}

template <class R, int Corners, bool Round>
void sieve_each(HullCandidates* blocks, std::size_t count, const HullPass pass) {
    each_part<R>(
        count, [&](std::size_t i, Part<R> part) __attribute__((always_inline)) {
            if constexpr (Round) {
                sieve_round<R, Corners>(blocks[i], part, pass);
            } else {
                sieve<R, Corners>(blocks[i], part, pass);
            }
        });
}

template <class R, int Corners, bool Round, class Face>
void collide_each(Face* faces, Manifolds* found, std::size_t count, const HullPass pass) {
    using Colliding = std::conditional_t<Round, CollidingRound<R, Corners>, CollidingHulls<R, Corners, Face>>;
    constexpr std::size_t most_due = 32;
    for (std::size_t block = 0; block * lanes < count;) {
        std::size_t due[most_due], due_lanes = 0, listed = 0;
        for (; block * lanes < count && listed < most_due; ++block) {
            const std::size_t own = std::min<std::size_t>(count - block * lanes, lanes);
            for (int line = 0; line < 3 && (block + 2) * lanes < count; ++line)
                __builtin_prefetch(reinterpret_cast<const Floats*>(found + block + 2) + line);
            if (is_due<R>(found[block], own, pass)) due[listed++] = block, due_lanes += own;
        }
        in_stages<R, &Colliding::find_rows, &Colliding::finish>(
            due_lanes, pass, [&](std::size_t i, Part<R> part) __attribute__((always_inline)) {
                const std::size_t next = due[std::min(i + 1, listed - 1)];
                prefetch(faces[next], part);
                prefetch(found[next], part);
#pragma GCC unroll 2
                for (const Lanes<QuadIndex>& side : found[next].records) {
                    prefetch(pass.records, side, part);
                    prefetch(pass.records + hull_corners + Corners - 1, side, part);
                }
                return Colliding(faces[due[i]], found[due[i]], part, pass);
            });
    }
}

// Calls run<Corners, Round>().
template <class Run>
void with_corners(std::array<int, 2> corners, Run run) {
    const auto choose = [&]<bool Round, int... Corners>() {
        ((corners[0] == Corners ? run.template operator()<Corners, Round>() : void()), ...);
    };
    corners[1] == 1 ? choose.template operator()<true, 1, 3, 4, 6>() : choose.template operator()<false, 3, 4, 6>();
}

template <class R>
void sieve_all(HullCandidates* blocks, std::size_t count, const HullPass& pass) {
    with_corners(pass.corners, [&]<int Corners, bool Round>() { sieve_each<R, Corners, Round>(blocks, count, pass); });
}

template <class R>
void collide_rigid(PairBlock* faces, Manifolds* found, std::size_t count, const HullPass& pass) {
    with_corners(pass.corners,
                 [&]<int Corners, bool Round>() { collide_each<R, Corners, Round>(faces, found, count, pass); });
}

template <class R>
void collide_springy(EdgePairBlock* faces, Manifolds* found, std::size_t count, const HullPass& pass) {
    collide_each<R, 3, false>(faces, found, count, pass);
}

}  // namespace
}  // namespace wobble::physics
