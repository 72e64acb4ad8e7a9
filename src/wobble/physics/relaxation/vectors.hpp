#pragma once

#include <new>
#include <utility>

#include <wobble/physics/relaxation/blocks.hpp>

#ifdef __SSE__
#include <immintrin.h>
#endif

// One, four, eight or sixteen floats, as the compiler's own vectors, so that a kernel reads as ordinary arithmetic on
// any of them. All of it has internal linkage, since it is compiled once for each instruction set.
namespace wobble::physics {
namespace {

using Four = float __attribute__((vector_size(16)));

// Each field of several point masses' Quads, and of any nodes'.
template <class R>
struct GatheredPoint {
    Vec2<R> linear;
    R weight;
};

template <class R>
struct Gathered {
    Vec2<R> linear;
    R angle, weight;

    [[gnu::always_inline]] operator GatheredPoint<R>() const { return {linear, weight}; }
};

// Likewise of their NodeMotions.
template <class R>
struct GatheredMotion {
    Gathered<R> velocity, moved;
};

template <class R>
inline constexpr int width_of = sizeof(R) / sizeof(float);

template <class R>
[[gnu::always_inline]] inline R each(float value) {
    return value - R{};
}

template <class R, class Mask>
[[gnu::always_inline]] inline Vec2<R> either(Mask mask, Vec2<R> a, Vec2<R> b) {
    return {mask ? a.x : b.x, mask ? a.y : b.y};
}

// Not memcpy, which GCC may do in narrower pieces than a vector.
template <class R>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
    R value;
};

template <class R>
[[gnu::always_inline]] inline R read(const void* from) {
    return static_cast<const Unaligned<R>*>(from)->value;
}

template <class R>
[[gnu::always_inline]] inline void write(void* to, R value) {
    static_cast<Unaligned<R>*>(to)->value = value;
}

template <class R>
[[gnu::always_inline]] inline R root(R value) {
    if constexpr (width_of<R> == 1) {
        return __builtin_sqrtf(value);
#ifdef __SSE__
    } else if constexpr (width_of<R> == 4) {
        return _mm_sqrt_ps(value);
#endif
#ifdef __AVX__
    } else if constexpr (width_of<R> == 8) {
        return _mm256_sqrt_ps(value);
#endif
#ifdef __AVX512F__
    } else if constexpr (width_of<R> == 16) {
        return _mm512_maskz_sqrt_ps(0xffff, value);
#endif
    } else {
        for (int i = 0; i < width_of<R>; ++i) value[i] = __builtin_sqrtf(value[i]);
        return value;
    }
}

template <class R>
[[gnu::always_inline]] inline bool any_above(R value, float bound) {
#ifdef __AVX512F__
    if constexpr (width_of<R> == 16) return _mm512_cmp_ps_mask(value, each<R>(bound), _CMP_GT_OQ) != 0;
#endif
#ifdef __AVX__
    if constexpr (width_of<R> == 8) return _mm256_movemask_ps(_mm256_cmp_ps(value, each<R>(bound), _CMP_GT_OQ)) != 0;
#endif
    float all[width_of<R>];
    write(all, value);
    bool found = false;
    for (const float one : all) found |= one > bound;
    return found;
}

inline float most_of(Four all) { return std::max(std::max(all[0], all[1]), std::max(all[2], all[3])); }

// A bit for each lane that is above the bound.
inline std::uint32_t lanes_above(const Floats& field, float bound) {
    std::uint32_t bits = 0;
#ifdef __SSE__
#pragma GCC unroll 4
    for (int first = 0; first < lanes; first += 4)
        bits |=
            static_cast<std::uint32_t>(_mm_movemask_ps(_mm_cmpgt_ps(read<Four>(field.lane + first), each<Four>(bound))))
            << first;
#else
    for (int lane = 0; lane < lanes; ++lane) bits |= field.lane[lane] > bound ? 1U << lane : 0;
#endif
    return bits;
}

// Lanes I and J of each four of `a`, then lanes I and J of the same four of `b`.
template <int I, int J, class R, int... Lane>
[[gnu::always_inline]] inline R picked(R a, R b, std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(a, b,
                                   (Lane / 4 * 4 + (Lane % 2 == 0 ? I : J) + (Lane % 4 < 2 ? 0 : width_of<R>))...);
}

template <int I, int J, class R>
[[gnu::always_inline]] inline R picked(R a, R b) {
    return picked<I, J>(a, b, std::make_integer_sequence<int, width_of<R>>());
}

template <class R>
[[gnu::always_inline]] inline Gathered<R> transposed(R a, R b, R c, R d) {
    const R low = picked<0, 1>(a, b), high = picked<2, 3>(a, b);
    const R next_low = picked<0, 1>(c, d), next_high = picked<2, 3>(c, d);
    return {{picked<0, 2>(low, next_low), picked<1, 3>(low, next_low)},
            picked<0, 2>(high, next_high),
            picked<1, 3>(high, next_high)};
}

// Lanes I and I + 1 of each four, of `a` and `b` by turns.
template <int I, class R, int... Lane>
[[gnu::always_inline]] inline R zipped(R a, R b, std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(a, b, (Lane / 4 * 4 + I + Lane % 4 / 2 + Lane % 2 * width_of<R>)...);
}

// Of the Quads that `a` and then `b` hold, the even ones or the odd ones.
template <int Odd, class R, int... Lane>
[[gnu::always_inline]] inline R alternate(R a, R b, std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(a, b, (Lane / 4 * 8 + Odd * 4 + Lane % 4)...);
}

template <int Odd, class R>
[[gnu::always_inline]] inline R alternate(R a, R b) {
    return alternate<Odd>(a, b, std::make_integer_sequence<int, width_of<R>>());
}

// Lane `first` of a block, and as many after it as an R holds.
template <class R>
struct Part {
    // A part that is a whole block has nothing to remember.
    struct Zero {
        constexpr Zero(int = 0) {}
        constexpr operator int() const { return 0; }
    };
    [[no_unique_address]] std::conditional_t<width_of<R> == lanes, Zero, int> first;

    [[gnu::always_inline]] R operator()(const Floats& field) const { return read<R>(field.lane + first); }
    [[gnu::always_inline]] Vec2<R> operator()(const Floats& x, const Floats& y) const {
        return {(*this)(x), (*this)(y)};
    }
    [[gnu::always_inline]] Vec2<R> operator()(const Places& field) const { return (*this)(field.x, field.y); }
    [[gnu::always_inline]] void set(Floats& field, R value) const { write(field.lane + first, value); }
    [[gnu::always_inline]] void set(Places& field, Vec2<R> value) const {
        set(field.x, value.x), set(field.y, value.y);
    }

    // `offset` holds small whole numbers.
    [[gnu::always_inline]] void set_sum(Lanes<NodeIndex>& sum, const Lanes<NodeIndex>& nodes, R offset) const {
        if constexpr (width_of<R> == 1) {
            sum.lane[first] = nodes.lane[first] + static_cast<Node>(offset);
        } else {
            using Whole = decltype(offset < R{});
            write(static_cast<void*>(sum.lane + first),
                  read<Whole>(nodes.lane + first) + __builtin_convertvector(offset * float{NodeIndex::step}, Whole));
        }
    }

    // Whole nodes are loaded and then transposed, which is faster than the processor's own gather.
    template <class Index>
    [[gnu::always_inline]] Gathered<R> gather(const Quad* quads, const Lanes<Index>& nodes) const {
        const Index* const at = nodes.lane + first;
        if constexpr (width_of<R> == 1) {
            const Quad& quad = *at->in(quads);
            return {{quad.x, quad.y}, quad.angle, quad.weight};
        } else {
            return transposed(load(quads, at), load(quads, at + 1), load(quads, at + 2), load(quads, at + 3));
        }
    }

    // Each one's Quad and the next.
    template <class Index>
    [[gnu::always_inline]] GatheredMotion<R> gather_two(const Quad* quads, const Lanes<Index>& nodes) const {
        if constexpr (width_of<R> < 8) {
            return {gather(quads, nodes), gather(quads + 1, nodes)};
        } else {
            R firsts[4], seconds[4];
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i) {
                const Index* const at = nodes.lane + first + i;
                const R low = load_two(quads, at), high = load_two(quads, at + width_of<R> / 2);
                firsts[i] = alternate<0>(low, high);
                seconds[i] = alternate<1>(low, high);
            }
            return {transposed(firsts[0], firsts[1], firsts[2], firsts[3]),
                    transposed(seconds[0], seconds[1], seconds[2], seconds[3])};
        }
    }

    template <class Index>
    [[gnu::always_inline]] void scatter(Quad* quads, const Lanes<Index>& nodes, Gathered<R> value) const {
        const Index* const at = nodes.lane + first;
        if constexpr (width_of<R> == 1) {
            *at->in(quads) = {value.linear.x, value.linear.y, value.angle, value.weight};
        } else {
            const Gathered<R> rows = transposed(value.linear.x, value.linear.y, value.angle, value.weight);
            store(quads, at, rows.linear.x);
            store(quads, at + 1, rows.linear.y);
            store(quads, at + 2, rows.angle);
            store(quads, at + 3, rows.weight);
        }
    }

    // Only x and y.
    [[gnu::always_inline]] void scatter(Quad* quads, const Lanes<NodeIndex>& nodes, Vec2<R> value) const {
        const NodeIndex* const at = nodes.lane + first;
        if constexpr (width_of<R> == 1) {
            at->in(quads)->x = value.x;
            at->in(quads)->y = value.y;
        } else {
            R pairs[2]{zipped<0>(value.x, value.y, std::make_integer_sequence<int, width_of<R>>()),
                       zipped<2>(value.x, value.y, std::make_integer_sequence<int, width_of<R>>())};
#pragma GCC unroll 16
            for (int i = 0; i < width_of<R>; ++i)
                write(at[i].in(quads),
                      read<double>(reinterpret_cast<const float*>(&pairs[i % 4 / 2]) + i / 4 * 4 + i % 2 * 2));
        }
    }

private:
    // Each four lanes hold a node: at[0], then at[4], and so on.
    template <class Index>
    [[gnu::always_inline]] static R load(const Quad* quads, const Index* at) {
#ifdef __AVX512F__
        if constexpr (width_of<R> == 16) {
            R value = _mm512_maskz_broadcast_f32x4(0xffff, read<Four>(at[0].in(quads)));
            value = _mm512_mask_broadcast_f32x4(value, 0x00f0, read<Four>(at[4].in(quads)));
            value = _mm512_mask_broadcast_f32x4(value, 0x0f00, read<Four>(at[8].in(quads)));
            return _mm512_mask_broadcast_f32x4(value, 0xf000, read<Four>(at[12].in(quads)));
        }
#endif
#ifdef __AVX__
        if constexpr (width_of<R> == 8) return _mm256_loadu2_m128(&at[4].in(quads)->x, &at[0].in(quads)->x);
#endif
        return read<R>(at[0].in(quads));
    }
    // Likewise each eight lanes.
    template <class Index>
    [[gnu::always_inline]] static R load_two(const Quad* quads, const Index* at) {
#ifdef __AVX512F__
        if constexpr (width_of<R> == 16)
            return _mm512_mask_broadcast_f32x8(_mm512_maskz_broadcast_f32x8(0xffff, read<__m256>(at[0].in(quads))),
                                               0xff00, read<__m256>(at[4].in(quads)));
#endif
        return read<R>(at[0].in(quads));
    }
    template <class Index>
    [[gnu::always_inline]] static void store(Quad* quads, const Index* at, R value) {
#ifdef __AVX512F__
        if constexpr (width_of<R> == 16) {
            _mm_store_ps(&at[0].in(quads)->x, __builtin_shufflevector(value, value, 0, 1, 2, 3));
            _mm_store_ps(&at[4].in(quads)->x, _mm512_maskz_extractf32x4_ps(0xff, value, 1));
            _mm_store_ps(&at[8].in(quads)->x, _mm512_maskz_extractf32x4_ps(0xff, value, 2));
            return _mm_store_ps(&at[12].in(quads)->x, _mm512_maskz_extractf32x4_ps(0xff, value, 3));
        }
#endif
#ifdef __AVX__
        if constexpr (width_of<R> == 8) return _mm256_storeu2_m128(&at[4].in(quads)->x, &at[0].in(quads)->x, value);
#endif
        write(static_cast<void*>(at[0].in(quads)), value);
    }
};

// A kernel reads a block's fields in no order that the processor could foresee, so each part fetches its share of a
// later one: of the block that is `Ahead`, which may be past the end. Stages may share that out in turn.
template <int Ahead = 0, int Stage = 0, int Stages = 1, class R, class Block>
[[gnu::always_inline]] inline void prefetch(const Block& block, Part<R> part) {
    constexpr std::size_t line = 64, lines = (sizeof(Block) * width_of<R> / lanes + line - 1) / line;
    const std::uintptr_t first =
        reinterpret_cast<std::uintptr_t>(&block) + sizeof(Block) * Ahead + sizeof(Block) / lanes * part.first;
#pragma GCC unroll 64
    for (std::size_t i = lines * Stage / Stages; i < lines * (Stage + 1) / Stages; ++i)
        __builtin_prefetch(reinterpret_cast<const void*>(first + i * line));  // NOLINT(performance-no-int-to-ptr)
}

// Likewise, what this part's lanes of a later block will read or write, from one of its Quads on.
template <class R, class Index>
[[gnu::always_inline]] inline void prefetch(const Quad* quads, const Lanes<Index>& indices, Part<R> part) {
#pragma GCC unroll 16
    for (int lane = 0; lane < width_of<R>; ++lane) __builtin_prefetch(indices.lane[part.first + lane].in(quads));
}

// Calls step(block, part) for the first `count` lanes of a list of blocks. It may take in idle lanes after them.
template <class R, class Step>
[[gnu::always_inline]] inline void each_part(std::size_t count, Step step) {
    for (std::size_t lane = 0; lane < count; lane += width_of<R>)
        step(lane / lanes, Part<R>{static_cast<int>(lane % lanes)});
}

inline constexpr std::size_t batch = 3;  // parts

// Starts some work on each part, with begin(block, part), and then takes it through `Stages`, which are its methods.
// A few parts go through each stage together, since one alone is a long chain of steps that each wait for the last.
template <class R, auto... Stages, class Settings, class Begin>
[[gnu::always_inline]] inline void in_stages(std::size_t count, const Settings& settings, Begin begin) {
    using Work = decltype(begin(0, Part<R>{}));
    union Room {
        Work work;
        Room() {}  // NOLINT(modernize-use-equals-default): that would be deleted
    } rooms[batch];
    for (std::size_t lane = 0; lane < count;) {
        Room* end = rooms;
        for (; end != rooms + batch && lane < count; ++end, lane += width_of<R>)
            new (&end->work) Work(begin(lane / lanes, Part<R>{static_cast<int>(lane % lanes)}));
        const auto run = [&]<auto Stage>() __attribute__((always_inline)) {
            for (Room* room = rooms; room != end; ++room) (room->work.*Stage)(settings);
        };
        (run.template operator()<Stages>(), ...);
    }
}

}  // namespace
}  // namespace wobble::physics
