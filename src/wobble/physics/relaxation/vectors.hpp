#pragma once

#include <cstring>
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

// Each field of several nodes' Quads.
template <class R>
struct Gathered {
    Vec2<R> linear;
    R angle, weight;
};

template <class R>
inline constexpr int width_of = sizeof(R) / sizeof(float);

template <class R>
[[gnu::always_inline]] inline R each(float value) {
    return value - R{};
}

template <class R>
[[gnu::always_inline]] inline R read(const void* from) {
    R value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class R>
[[gnu::always_inline]] inline void write(void* to, R value) {
    std::memcpy(to, &value, sizeof value);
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

// Lane `first` of a block, and as many after it as an R holds.
template <class R>
struct Part {
    int first;

    [[gnu::always_inline]] R operator()(const Floats& field) const { return read<R>(field.lane + first); }
    [[gnu::always_inline]] Vec2<R> operator()(const Floats& x, const Floats& y) const {
        return {(*this)(x), (*this)(y)};
    }
    [[gnu::always_inline]] void set(Floats& field, R value) const { write(field.lane + first, value); }

    // `offset` holds small whole numbers.
    [[gnu::always_inline]] void set_sum(Lanes<QuadIndex>& sum, const Lanes<QuadIndex>& nodes, R offset) const {
        if constexpr (width_of<R> == 1) {
            sum.lane[first] = nodes.lane[first] + static_cast<Node>(offset);
        } else {
            using Whole = decltype(offset < R{});
            write(static_cast<void*>(sum.lane + first),
                  read<Whole>(nodes.lane + first) + __builtin_convertvector(offset + offset, Whole));
        }
    }

    // Whole nodes are loaded and then transposed, which is faster than the processor's own gather.
    [[gnu::always_inline]] Gathered<R> gather(const Quad* quads, const Lanes<QuadIndex>& nodes) const {
        if constexpr (width_of<R> == 1) {
            const Quad& quad = quads[nodes.lane[first]];
            return {{quad.x, quad.y}, quad.angle, quad.weight};
        } else {
            const QuadIndex* const at = nodes.lane + first;
            return transposed(load(quads, at), load(quads, at + 1), load(quads, at + 2), load(quads, at + 3));
        }
    }

    [[gnu::always_inline]] void scatter(Quad* quads, const Lanes<QuadIndex>& nodes, Gathered<R> value) const {
        if constexpr (width_of<R> == 1) {
            quads[nodes.lane[first]] = {value.linear.x, value.linear.y, value.angle, value.weight};
        } else {
            const QuadIndex* const at = nodes.lane + first;
            const Gathered<R> rows = transposed(value.linear.x, value.linear.y, value.angle, value.weight);
            store(quads, at, rows.linear.x);
            store(quads, at + 1, rows.linear.y);
            store(quads, at + 2, rows.angle);
            store(quads, at + 3, rows.weight);
        }
    }

private:
    // Each four lanes hold a node: at[0], then at[4], and so on.
    [[gnu::always_inline]] static R load(const Quad* quads, const QuadIndex* at) {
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
    [[gnu::always_inline]] static void store(Quad* quads, const QuadIndex* at, R value) {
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

// A kernel reads a block's fields in no order that the processor could foresee. Each part fetches its share of the
// next.
template <class R, class Block>
[[gnu::always_inline]] inline void prefetch(const Block* block, Part<R> part) {
    constexpr std::size_t line = 64, share = sizeof(Block) * width_of<R> / lanes;
    const char* const next = reinterpret_cast<const char*>(block) + sizeof(Block) / lanes * part.first;
#pragma GCC unroll 64
    for (std::size_t offset = 0; offset < share; offset += line) __builtin_prefetch(next + offset);
}

// Calls step(block, part) for the first `count` lanes of a list of blocks. It may take in idle lanes after them.
template <class R, class Step>
[[gnu::always_inline]] inline void each_part(std::size_t count, Step step) {
    for (std::size_t lane = 0; lane < count; lane += width_of<R>)
        step(lane / lanes, Part<R>{width_of<R> == lanes ? 0 : static_cast<int>(lane % lanes)});
}

}  // namespace
}  // namespace wobble::physics
