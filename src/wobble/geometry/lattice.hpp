#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>

#include <wobble/geometry/aabb.hpp>

// Algorithms that branch on which side a point lies go wrong when rounding makes two answers disagree. They snap their
// points to a fine lattice of whole numbers first, on which these tests are exact.
namespace wobble::lattice {

using Point = Vec2<std::int64_t>;

constexpr int bits = 29;  // the most for which in_circle fits in 128 bits

class Snap {
public:
    // The scale is a power of two, so that points with short binary coordinates keep their alignments.
    explicit Snap(const Aabbd& box) : origin_(box.low) {
        int exponent = 0;
        std::frexp(std::max(box.size().x, box.size().y), &exponent);
        scale_ = std::ldexp(1.0, std::min(bits - exponent, 1000));
    }

    // A point outside the box goes to the lattice's border.
    Point operator()(Vec2d p) const { return {whole(p.x - origin_.x), whole(p.y - origin_.y)}; }

private:
    std::int64_t whole(double offset) const {
        const double scaled = offset * scale_;
        return scaled > 0 ? std::llround(std::min(scaled, double{1 << bits})) : 0;
    }

    Vec2d origin_;
    double scale_;
};

// 1 if p is to the left of a -> b, -1 if to the right, and 0 if in line.
inline int side(Point a, Point b, Point p) {
    const std::int64_t twice_area = side_of_edge(a, b, p);
    return (twice_area > 0) - (twice_area < 0);
}

// Left to right, then upwards.
inline bool precedes(Point a, Point b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }

// Whether p is strictly inside the circle through the counter-clockwise a, b and c.
inline bool in_circle(Point a, Point b, Point c, Point p) {
    const auto term = [p](Point u, Point v, Point w) {
        return __int128_t{length_squared(u - p)} * cross(v - p, w - p);
    };
    return term(a, b, c) + term(b, c, a) + term(c, a, b) > 0;
}

}  // namespace wobble::lattice
