#pragma once

#include <limits>

#include <wobble/geometry/vec2.hpp>

namespace wobble {

// An axis-aligned bounding box. It starts empty, and touching counts as overlapping.
template <class T>
struct Aabb {
    Vec2<T> low{std::numeric_limits<T>::max(), std::numeric_limits<T>::max()};
    Vec2<T> high{std::numeric_limits<T>::lowest(), std::numeric_limits<T>::lowest()};

    constexpr void include(Vec2<T> p) {
        low = min_each(low, p);
        high = max_each(high, p);
    }
    constexpr void include(const Aabb& box) {
        low = min_each(low, box.low);
        high = max_each(high, box.high);
    }
    constexpr Aabb grown(T margin) const { return {low - Vec2<T>{margin, margin}, high + Vec2<T>{margin, margin}}; }
    // All that the box covers as it moves by `travel`.
    constexpr Aabb swept(Vec2<T> travel) const { return {min_each(low, low + travel), max_each(high, high + travel)}; }

    constexpr bool operator==(const Aabb&) const = default;
    constexpr bool empty() const { return low.x > high.x; }
    constexpr Vec2<T> size() const { return high - low; }
    constexpr Vec2<T> centre() const { return (low + high) / T{2}; }
    // These make all their comparisons, which is cheaper than a branch that cannot be foreseen.
    constexpr bool contains(Vec2<T> p) const {
        return (low.x <= p.x) & (p.x <= high.x) & (low.y <= p.y) & (p.y <= high.y);
    }
    constexpr bool contains(const Aabb& box) const { return contains(box.low) && contains(box.high); }
    constexpr bool overlaps(const Aabb& box) const {
        return (low.x <= box.high.x) & (box.low.x <= high.x) & (low.y <= box.high.y) & (box.low.y <= high.y);
    }
};

using Aabbf = Aabb<float>;
using Aabbd = Aabb<double>;

}  // namespace wobble
