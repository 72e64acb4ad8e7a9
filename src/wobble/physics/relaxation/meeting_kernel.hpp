#pragma once

#include <wobble/physics/relaxation/round_kernel.hpp>

// Runs the kernel that suits a list of pairs of hulls, with the first hull's count of corners as a constant.
namespace wobble::physics {
namespace {

// The records that the same part of the next block will read.
template <class R, int Corners, class Block>
[[gnu::always_inline]] inline void prefetch_records(const Block* blocks, std::size_t block, std::size_t count,
                                                    Part<R> part, const HullPass& pass) {
    if ((block + 1) * lanes >= count) return;
    for (const Lanes<QuadIndex>& records : blocks[block + 1].records) {
#pragma GCC unroll 16
        for (int lane = 0; lane < width_of<R>; ++lane) {
            const Quad* const record = records.lane[part.first + lane].in(pass.records);
            __builtin_prefetch(record);
            __builtin_prefetch(record + hull_corners + Corners - 1);
        }
    }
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
    each_part<R>(
        count, [&](std::size_t i, Part<R> part) __attribute__((always_inline)) {
            prefetch_after(faces[i], part);
            prefetch_after(found[i], part);
            prefetch_records<R, Corners>(found, i, count, part, pass);
            if constexpr (Round) {
                collide_round<R, Corners>(faces[i], found[i], part, pass);
            } else {
                collide<R, Corners>(faces[i], found[i], part, pass);
            }
        });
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
