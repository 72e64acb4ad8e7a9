#pragma once

#include <bit>

#include <wobble/geometry/aabb.hpp>

namespace wobble::physics {

// Planning compares four numbers at a time, since the outcome of each comparison alone cannot be predicted.
using Four [[gnu::vector_size(16)]] = float;

inline Four max_each(Four a, Four b) { return a > b ? a : b; }

// The largest of the four, four times over.
inline Four largest(Four all) {
    const Four pairs = max_each(all, __builtin_shufflevector(all, all, 2, 3, 0, 1));
    return max_each(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2));
}

// A box as how far it extends to the left, down, to the right and up, so that its sides are all treated alike.
struct Bounds {
    Four extents;

    static Bounds nearest(const Aabbd& box) {
        return {Four{static_cast<float>(box.low.x), static_cast<float>(box.low.y), static_cast<float>(box.high.x),
                     static_cast<float>(box.high.y)} *
                outward};
    }
    // Rounded outward.
    static Bounds around(const Aabbd& box) {
        const Four near = nearest(box).extents;
        return {near + largest(near) * 2.4e-7F};
    }
    Aabbf box() const { return std::bit_cast<Aabbf>(extents * outward); }

    Bounds grown(float margin) const { return {extents + margin}; }
    Bounds swept(Vec2f travel) const {
        return {extents + max_each(Four{travel.x, travel.y, travel.x, travel.y} * outward, Four{})};
    }
    // By how much each side of `inner` sticks out.
    Four outgrown_by(Bounds inner) const { return inner.extents - extents; }
    bool contains(Bounds inner) const { return largest(outgrown_by(inner))[0] <= 0; }
    // Along the axis that parts them most, four times over.
    Four gap_to(Bounds other) const {
        return largest(-extents - __builtin_shufflevector(other.extents, other.extents, 2, 3, 0, 1));
    }

private:
    static constexpr Four outward{-1, -1, 1, 1};
};

}  // namespace wobble::physics
