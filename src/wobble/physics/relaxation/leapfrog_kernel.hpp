#pragma once

#include <wobble/physics/relaxation/vectors.hpp>

// Verlet's kick and drift, on as many whole Quads at a time as an R holds.
namespace wobble::physics {
namespace {

// `value` for a Quad's motion, and 0 for its weight.
template <class R>
[[gnu::always_inline]] inline R for_motion(float value) {
    static constexpr float ones[lanes]{1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0};
    return read<R>(ones) * value;
}

template <class R, class Step>
[[gnu::always_inline]] inline void each_quad(std::size_t begin, std::size_t end, Step step) {
    using Whole = std::conditional_t<width_of<R> == 1, Four, R>;
    constexpr std::size_t count = sizeof(Whole) / sizeof(Quad);
    for (; begin + count <= end; begin += count) step(Whole{}, begin);
    for (; begin < end; ++begin) step(Four{}, begin);
}

// q += h v,  and then  v += h W f  with the rows' last impulses. A node's share of those is what they last changed its
// velocity by, so between packings warm starting takes no pass.
template <class R, bool Drifts, bool Kicks>
void leap_all(Leapfrog leap, std::size_t begin, std::size_t end) {
    each_quad<R>(
        begin, end, [&]<class W>(W, std::size_t node) __attribute__((always_inline)) {
            const W speed = read<W>(leap.velocity + node);
            if constexpr (Drifts)
                write(leap.moved + node, read<W>(leap.moved + node) + speed * for_motion<W>(leap.step));
            if constexpr (!Kicks) return;
            const W held = read<W>(leap.reaction + node);
            const W free = speed * (1 - for_motion<W>(leap.drag)) + read<W>(leap.kick + node);
            write(leap.velocity + node, free + (leap.holds_free ? speed - held : held) * for_motion<W>(1));
            write(leap.reaction + node, free);
        });
}

}  // namespace
}  // namespace wobble::physics
