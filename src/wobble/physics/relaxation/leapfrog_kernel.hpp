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

template <class R>
using WholeQuads = std::conditional_t<width_of<R> == 1, Four, R>;

template <class R, class Step>
[[gnu::always_inline]] inline void each_quad(std::size_t begin, std::size_t end, Step step) {
    using Whole = WholeQuads<R>;
    constexpr std::size_t count = sizeof(Whole) / sizeof(Quad);
    for (; begin + count <= end; begin += count) step(Whole{}, begin);
    for (; begin < end; ++begin) step(Four{}, begin);
}

// The two Quads of a few nodes, each kind in a vector of its own.
template <class W>
struct TwoQuads {
    W first, second;

    [[gnu::always_inline]] explicit TwoQuads(const void* from) {
        const W low = read<W>(from), high = read<W>(static_cast<const std::byte*>(from) + sizeof(W));
        first = alternate<0>(low, high);
        second = alternate<1>(low, high);
    }
    [[gnu::always_inline]] void store(void* to) const {
        write(to, mingled<0>(std::make_integer_sequence<int, width_of<W>>()));
        write(static_cast<std::byte*>(to) + sizeof(W),
              mingled<width_of<W>>(std::make_integer_sequence<int, width_of<W>>()));
    }

private:
    template <int From, int... Lane>
    [[gnu::always_inline]] W mingled(std::integer_sequence<int, Lane...>) const {
        return __builtin_shufflevector(first, second,
                                       ((From + Lane) / 8 * 4 + (From + Lane) / 4 % 2 * width_of<W> + Lane % 4)...);
    }
};

// q += h v,  and then  v += h W f  with the rows' last impulses. A node's share of those is what they last changed its
// velocity by, so between packings warm starting takes no pass.
template <class R, bool Drifts, bool Kicks>
void leap_all(Leapfrog leap, std::size_t begin, std::size_t end) {
    each_quad<R>(
        begin, end, [&]<class W>(W, std::size_t node) __attribute__((always_inline)) {
            TwoQuads<W> motion(leap.motion + node);
            auto& [speed, moved] = motion;
            if constexpr (Drifts) moved += speed * for_motion<W>(leap.step);
            if constexpr (Kicks) {
                TwoQuads<W> push(leap.push + node);
                auto& [held, kick] = push;
                const W free = speed * (1 - for_motion<W>(leap.drag)) + kick * for_motion<W>(1);
                speed = free + (leap.holds_free ? speed - held : held) * for_motion<W>(1);
                held = free;
                push.store(leap.push + node);
            }
            motion.store(leap.motion + node);
        });
}

}  // namespace
}  // namespace wobble::physics
