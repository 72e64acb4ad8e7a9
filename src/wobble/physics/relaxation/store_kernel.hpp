#pragma once

#include <wobble/physics/relaxation/leapfrog_kernel.hpp>
#include <wobble/physics/solver/two_doubles.hpp>

// Copies the motion to the nodes, which are in doubles, on as many whole Quads at a time as an R holds.
namespace wobble::physics {
namespace {

// Each Quad's field `Field`, in all four of its places.
template <int Field, class W, int... Lane>
[[gnu::always_inline]] inline W field_of(W quads, std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(quads, quads, (Lane / 4 * 4 + Field)...);
}

template <int Field, class W>
[[gnu::always_inline]] inline W field_of(W quads) {
    return field_of<Field>(quads, std::make_integer_sequence<int, width_of<W>>());
}

// A bound for any point of each node. `reach`: m from its centre.
template <class W>
[[gnu::always_inline]] inline W at_furthest(W motion, W reach) {
    const W size = law::larger(motion, -motion);
    return field_of<0>(size) + field_of<1>(size) + field_of<2>(size) * reach;
}

template <bool Adds, class W>
[[gnu::always_inline]] inline void write_twists(Twist* to, W quads) {
    using FourDoubles = double __attribute__((vector_size(32)));
    Four all[width_of<W> / 4];
    write(all, quads);
#pragma GCC unroll 4
    for (const Four quad : all) {
        const auto wide = __builtin_convertvector(quad, FourDoubles);
        const TwoDoubles linear = __builtin_shufflevector(wide, wide, 0, 1);
        write(static_cast<void*>(&to->linear), Adds ? read<TwoDoubles>(&to->linear) + linear : linear);
        to->angular = Adds ? to->angular + wide[2] : wide[2];
        ++to;
    }
}

template <class R, bool EndsFrame>
Movement store_each(const Storing store, std::size_t begin, std::size_t end) {
    using Whole = WholeQuads<R>;
    struct Bounds {
        Whole whole{};
        Four last{};
    } travel, fastest, furthest;
    each_quad<R>(
        begin, end, [&]<class W>(W, std::size_t node) __attribute__((always_inline)) {
            const auto [speed, moved] = TwoQuads<W>(store.motion + node);
            const W before = read<W>(store.stored + node), reach = field_of<3>(before), step = moved - before;
            const auto include = [&](Bounds & bounds, W motion) __attribute__((always_inline)) {
                if constexpr (std::is_same_v<W, Whole>) {
                    bounds.whole = law::larger(bounds.whole, at_furthest(motion, reach));
                } else {
                    bounds.last = law::larger(bounds.last, at_furthest(motion, reach));
                }
            };
            include(travel, step), include(fastest, speed), include(furthest, moved);
            write(static_cast<void*>(store.stored + node), for_motion<W>(1) > 0 ? moved : before);
            write_twists<true>(store.positions + node, step);
            if constexpr (EndsFrame) {
                const auto [rows, kick] = TwoQuads<W>(store.push + node);
                const W pull = field_of<3>(speed) > 0 ? kick - speed * store.drag : W{};
                const W share = root(squared_lasting_share<W>({field_of<0>(rows), field_of<1>(rows)},
                                                              {field_of<0>(pull), field_of<1>(pull)}));
                write_twists<false>(store.velocities + node, speed + (pull + rows * share) * 0.5F);
                write_twists<false>(store.accelerations + node, (pull + rows) * store.per_step);
            } else {
                write_twists<false>(store.velocities + node, speed);
            }
        });
    const auto most = [](const Bounds& bounds) __attribute__((always_inline)) {
        float found = bounds.last[0];
        for (int lane = 0; lane < width_of<Whole>; lane += 4) found = law::larger(found, bounds.whole[lane]);
        return found;
    };
    return {most(travel), most(fastest), most(furthest)};
}

template <class R>
Movement store_all(const Storing& store, std::size_t begin, std::size_t end) {
    return store.accelerations != nullptr ? store_each<R, true>(store, begin, end)
                                          : store_each<R, false>(store, begin, end);
}

}  // namespace
}  // namespace wobble::physics
