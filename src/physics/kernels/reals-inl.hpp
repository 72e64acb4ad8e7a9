// Included by kernels.cpp once for each instruction set, like every -inl file here.
// A kernel is a template on R, which is float or Wide, and reads as ordinary arithmetic either way.

namespace hn = hwy::HWY_NAMESPACE;

// Marks a lambda as HWY_INLINE does a function.
#undef INLINED
#define INLINED HWY_ATTR __attribute__((always_inline))

// A loop that is always unrolled, so that the arrays which it indexes can stay in registers.
template <int Count, class Visit>
HWY_INLINE void each(Visit visit) {
    if constexpr (Count > 0) {
        each<Count - 1>(visit);
        visit(Count - 1);
    }
}

template <class R>
inline constexpr int width_of = sizeof(R) / sizeof(float);
// How many Rs make a block.
template <class R>
inline constexpr int parts_of = lanes / width_of<R>;

template <class R>
struct XY {
    R x, y;
};

template <class R>
HWY_INLINE XY<R> operator+(XY<R> a, XY<R> b) {
    return {a.x + b.x, a.y + b.y};
}
template <class R>
HWY_INLINE XY<R> operator-(XY<R> a, XY<R> b) {
    return {a.x - b.x, a.y - b.y};
}
template <class R>
HWY_INLINE XY<R> operator-(XY<R> v) {
    return {-v.x, -v.y};
}
template <class R>
HWY_INLINE XY<R> operator*(XY<R> v, std::type_identity_t<R> s) {
    return {v.x * s, v.y * s};
}
template <class R>
HWY_INLINE R dot(XY<R> a, XY<R> b) {
    return a.x * b.x + a.y * b.y;
}
template <class R>
HWY_INLINE R cross(XY<R> a, XY<R> b) {
    return a.x * b.y - a.y * b.x;
}
template <class R>
HWY_INLINE XY<R> perp(XY<R> v) {
    return {-v.y, v.x};
}
// The product of two complex numbers.
template <class R>
HWY_INLINE XY<R> rotated(XY<R> v, XY<R> turn) {
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

// How an R is read from and written to memory.
template <class R>
struct Memory {
    static HWY_INLINE float load(const float* from) { return *from; }
    static HWY_INLINE void store(float value, float* to) { *to = value; }
    static HWY_INLINE XY<float> load(const Vec2f* from) { return {from->x, from->y}; }
    static HWY_INLINE void store(XY<float> v, Vec2f* to) { *to = {v.x, v.y}; }
    static HWY_INLINE XY<float> gather(const Vec2f* from, const Node* at) { return load(from + *at); }
    static HWY_INLINE void scatter(XY<float> v, Vec2f* to, const Node* at) { store(v, to + *at); }
};

HWY_INLINE float min(float a, float b) { return a < b ? a : b; }
HWY_INLINE float max(float a, float b) { return a > b ? a : b; }
HWY_INLINE float largest(float a) { return a; }
HWY_INLINE float abs(float a) { return std::abs(a); }
HWY_INLINE float sqrt(float a) { return std::sqrt(a); }
HWY_INLINE float choose(bool mask, float yes, float no) { return mask ? yes : no; }
HWY_INLINE bool any(bool mask) { return mask; }
HWY_INLINE bool both(bool a, bool b) { return a && b; }
HWY_INLINE bool either(bool a, bool b) { return a || b; }
HWY_INLINE unsigned bits(bool mask) { return mask; }

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
using Wide = float;
#else
using Tag = hn::CappedTag<float, lanes>;

struct Wide {
    hn::Vec<Tag> raw;

    Wide() = default;
    HWY_INLINE Wide(hn::Vec<Tag> vector) : raw(vector) {}
    HWY_INLINE Wide(float each) : raw(hn::Set(Tag(), each)) {}
};

HWY_INLINE Wide operator+(Wide a, Wide b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Wide operator-(Wide a, Wide b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Wide operator*(Wide a, Wide b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Wide operator/(Wide a, Wide b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Wide operator-(Wide a) { return hn::Neg(a.raw); }
HWY_INLINE hn::Mask<Tag> operator>(Wide a, Wide b) { return hn::Gt(a.raw, b.raw); }
HWY_INLINE Wide min(Wide a, Wide b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Wide max(Wide a, Wide b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE float largest(Wide a) { return hn::GetLane(hn::MaxOfLanes(Tag(), a.raw)); }
HWY_INLINE Wide abs(Wide a) { return hn::Abs(a.raw); }
HWY_INLINE Wide sqrt(Wide a) { return hn::Sqrt(a.raw); }
HWY_INLINE Wide choose(hn::Mask<Tag> mask, Wide yes, Wide no) { return hn::IfThenElse(mask, yes.raw, no.raw); }
HWY_INLINE bool any(hn::Mask<Tag> mask) { return !hn::AllFalse(Tag(), mask); }
HWY_INLINE hn::Mask<Tag> both(hn::Mask<Tag> a, hn::Mask<Tag> b) { return hn::And(a, b); }
HWY_INLINE hn::Mask<Tag> either(hn::Mask<Tag> a, hn::Mask<Tag> b) { return hn::Or(a, b); }
HWY_INLINE unsigned bits(hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes;
    hn::StoreMaskBits(Tag(), mask, bytes.data());
    return hn::MaxLanes(Tag()) > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

// A gather loads each node's x and y together and then transposes, which is faster than the processor's own.
template <>
struct Memory<Wide> {
    static HWY_INLINE Wide load(const float* from) { return hn::LoadU(Tag(), from); }
    static HWY_INLINE void store(Wide value, float* to) { hn::StoreU(value.raw, Tag(), to); }
    static HWY_INLINE XY<Wide> load(const Vec2f* row) { return parted(load(&row->x), load(&row[lanes / 2].x)); }
    static HWY_INLINE void store(XY<Wide> v, Vec2f* row) {
        store(hn::InterleaveLower(Tag(), v.x.raw, v.y.raw), &row->x);
        store(hn::InterleaveUpper(Tag(), v.x.raw, v.y.raw), &row[lanes / 2].x);
    }
    static HWY_INLINE XY<Wide> gather(const Vec2f* from, const Node* at) {
        return parted(two_of_each_four(Tag(), from, at), two_of_each_four(Tag(), from, at + 2));
    }
    static HWY_INLINE void scatter(XY<Wide> v, Vec2f* to, const Node* at) {
        store_two_of_each_four(Tag(), hn::InterleaveLower(Tag(), v.x.raw, v.y.raw), to, at);
        store_two_of_each_four(Tag(), hn::InterleaveUpper(Tag(), v.x.raw, v.y.raw), to, at + 2);
    }

private:
    // A node's x and y, moved as if they were a double, go to or from either half of a register in one instruction.
    using OneNode [[gnu::may_alias, gnu::aligned(4)]] = double;
    using TwoNodes [[gnu::vector_size(16)]] = double;

    // In each four lanes: (x0 y0 x1 y1), (x2 y2 x3 y3) to (x0 x1 x2 x3), (y0 y1 y2 y3). Highway has no such operation.
    template <int Axis, int... I>
    static HWY_INLINE Wide picked(Wide a, Wide b, std::integer_sequence<int, I...>) {
        return hn::Vec<Tag>{__builtin_shufflevector(a.raw.raw, b.raw.raw,
                                                    I / 4 * 4 + I % 2 * 2 + Axis + I / 2 % 2 * width_of<Wide>...)};
    }
    static HWY_INLINE XY<Wide> parted(Wide a, Wide b) {
        constexpr auto every_lane = std::make_integer_sequence<int, width_of<Wide>>();
        return {picked<0>(a, b, every_lane), picked<1>(a, b, every_lane)};
    }
    template <class D>
    static HWY_INLINE hn::Vec<D> two_of_each_four(D tag, const Vec2f* from, const Node* at) {
        if constexpr (hn::MaxLanes(D()) == 4) {
            const TwoNodes two{*reinterpret_cast<const OneNode*>(from + at[0]),
                               *reinterpret_cast<const OneNode*>(from + at[1])};
            return std::bit_cast<hn::Vec<D>>(two);
        } else {
            const hn::Half<D> half;
            return hn::Combine(tag, two_of_each_four(half, from, at + hn::MaxLanes(D()) / 2),
                               two_of_each_four(half, from, at));
        }
    }
    template <class D>
    static HWY_INLINE void store_two_of_each_four(D tag, hn::Vec<D> nodes, Vec2f* to, const Node* at) {
        if constexpr (hn::MaxLanes(D()) == 4) {
            const auto two = std::bit_cast<TwoNodes>(nodes);
            *reinterpret_cast<OneNode*>(to + at[0]) = two[0];
            *reinterpret_cast<OneNode*>(to + at[1]) = two[1];
        } else {
            const hn::Half<D> half;
            store_two_of_each_four(half, hn::LowerHalf(half, nodes), to, at);
            store_two_of_each_four(half, hn::UpperHalf(half, nodes), to, at + hn::MaxLanes(D()) / 2);
        }
    }
};
#endif

template <class Mask, class R>
HWY_INLINE XY<R> choose(Mask mask, XY<R> yes, XY<R> no) {
    return {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)};
}

template <class R>
HWY_INLINE R clamp(R value, R bound) {
    return min(max(value, -bound), bound);
}

// Lane i, and as many after it as an R holds.
template <class R>
struct Lane {
    int i;

    HWY_INLINE R operator()(const Lanes<float>& field) const { return Memory<R>::load(&field[i]); }
    HWY_INLINE void set(Lanes<float>& field, R value) const { Memory<R>::store(value, &field[i]); }
    HWY_INLINE XY<R> read(const Vec2f* array, const Lanes<Node>& nodes, bool in_a_row = false) const {
        return in_a_row ? Memory<R>::load(array + nodes[i]) : Memory<R>::gather(array, &nodes[i]);
    }
    HWY_INLINE void write(Vec2f* array, const Lanes<Node>& nodes, XY<R> value, bool in_a_row = false) const {
        in_a_row ? Memory<R>::store(value, array + nodes[i]) : Memory<R>::scatter(value, array, &nodes[i]);
    }
};

// Calls visit(lane, part) for each R that holds any of a block's first `count` lanes. A kernel that works out all of a
// block before it writes any lets the processor overlap their long chains of sums.
template <class R, class Visit>
HWY_INLINE void for_parts(int count, Visit visit) {
    if constexpr (parts_of<R> <= 2) {
        each<parts_of<R>>([&](int k) INLINED {
            if (k == 0 || k * width_of<R> < count) visit(Lane<R>{k * width_of<R>}, k);
        });
    } else {
        for (int k = 0; k * width_of<R> < count; ++k) visit(Lane<R>{k * width_of<R>}, k);
    }
}

// Added to a divisor that can be zero.
inline constexpr float tiny = 1e-30F;
inline constexpr float huge = 1e30F;
