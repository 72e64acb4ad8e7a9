#include <wobble/geometry/triangulate.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <unordered_map>

#include <wobble/geometry/lattice.hpp>
#include <wobble/geometry/polygon.hpp>

namespace wobble {
namespace {

using lattice::Point;
using lattice::side;
using Triangle = std::array<int, 3>;

std::vector<Triangle> clip_ears(std::span<const Point> points, bool counter_clockwise) {
    const int count = static_cast<int>(points.size());
    std::vector<int> next(count), previous(count);
    for (int i = 0; i < count; ++i) {
        next[i] = (i + (counter_clockwise ? 1 : count - 1)) % count;
        previous[next[i]] = i;
    }
    const auto is_convex_corner = [&](int i) { return side(points[previous[i]], points[i], points[next[i]]) > 0; };

    // Only a corner that is not convex can spoil an ear, and clipping never makes a new one.
    std::vector<int> spoilers;
    for (int i = 0; i < count; ++i) {
        if (!is_convex_corner(i)) spoilers.push_back(i);
    }
    std::sort(spoilers.begin(), spoilers.end(), [&](int a, int b) { return points[a].x < points[b].x; });
    std::vector<bool> clipped(count);
    const auto is_ear = [&](int i) {
        if (!is_convex_corner(i)) return false;
        const Point a = points[previous[i]], b = points[i], c = points[next[i]];
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        const auto is_left = [&, edge = left](int k) { return points[k].x < edge; };
        for (auto k = std::partition_point(spoilers.begin(), spoilers.end(), is_left);
             k != spoilers.end() && points[*k].x <= right; ++k) {
            const Point p = points[*k];
            if (clipped[*k] || p == a || p == b || p == c) continue;
            if (side(c, a, p) >= 0 && side(a, b, p) >= 0 && side(b, c, p) >= 0) return false;
        }
        return true;
    };

    std::vector<Triangle> triangles;
    bool simple = true;  // until a whole lap finds no ear
    for (int left = count, at = 0, misses = 0; left >= 3;) {
        simple = simple && misses <= left;
        if (simple && !is_ear(at)) {
            at = next[at];
            ++misses;
            continue;
        }
        triangles.push_back({previous[at], at, next[at]});
        clipped[at] = true;
        next[previous[at]] = next[at];
        previous[next[at]] = previous[at];
        at = next[next[at]];  // skipping a corner avoids a fan of slivers, which would take many flips to mend
        misses = 0;
        --left;
    }
    return triangles;
}

// Triangle t owns the half-edges 3t, 3t + 1 and 3t + 2, each of which starts at a corner.
class Mesh {
public:
    Mesh(std::span<const Point> points, const std::vector<Triangle>& triangles) : points_(points) {
        for (const Triangle& triangle : triangles) corner_.insert(corner_.end(), triangle.begin(), triangle.end());
        twin_.assign(corner_.size(), none);
        std::unordered_map<std::int64_t, int> unmatched;
        for (int edge = 0; edge < edge_count(); ++edge) {
            const auto [low, high] = std::minmax(corner_[edge], corner_[next(edge)]);
            const auto [other, first] = unmatched.emplace(std::int64_t{low} << 32 | high, edge);
            if (first) continue;
            join(edge, other->second);
            suspects_.push_back(edge);
        }
        flip_until_delaunay();
    }

    void insert(int index) {
        const Point p = points_[index];
        const int first = recent_ = locate(p);
        if (first == none) return;
        for (int edge = first; edge < first + 3; ++edge) {
            if (start(edge) == p || (twin_[edge] == none && side_of(edge, p) == 0)) return;
        }
        // A point on an inner edge leaves one flat triangle, which the first flip removes.
        const int a = corner_[first], b = corner_[first + 1], c = corner_[first + 2];
        const int second = edge_count(), third = second + 3;
        corner_[first + 2] = index;
        corner_.insert(corner_.end(), {b, c, index, c, a, index});
        twin_.resize(corner_.size());
        join(second, twin_[first + 1]);
        join(third, twin_[first + 2]);
        join(first + 1, second + 2);
        join(second + 1, third + 2);
        join(third + 1, first + 2);
        suspects_ = {first, second, third};
        flip_until_delaunay();
    }

    std::vector<Triangle> triangles() const {
        std::vector<Triangle> all;
        for (int e = 0; e < edge_count(); e += 3) all.push_back({corner_[e], corner_[e + 1], corner_[e + 2]});
        return all;
    }

private:
    static constexpr int none = -1;
    static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static int previous(int edge) { return next(next(edge)); }
    int edge_count() const { return static_cast<int>(corner_.size()); }
    Point start(int edge) const { return points_[corner_[edge]]; }
    int side_of(int edge, Point p) const { return side(start(edge), start(next(edge)), p); }

    void join(int edge, int twin) {
        twin_[edge] = twin;
        if (twin != none) twin_[twin] = edge;
    }

    // Lawson's algorithm.
    void flip_until_delaunay() {
        while (!suspects_.empty()) {
            const int edge = suspects_.back(), twin = twin_[edge];
            suspects_.pop_back();
            if (twin == none) continue;
            const int to_start = previous(edge), to_end = previous(twin);
            if (!lattice::in_circle(start(edge), start(twin), start(to_start), start(to_end))) continue;
            corner_[edge] = corner_[to_end];
            corner_[twin] = corner_[to_start];
            const int outer = twin_[to_start];
            join(edge, twin_[to_end]);
            join(twin, outer);
            join(to_start, to_end);
            suspects_.insert(suspects_.end(), {edge, next(edge), twin, next(twin)});
        }
    }

    // The first half-edge of the triangle that holds p. Walks there from the last one, unless the outline is in the
    // way.
    int locate(Point p) const {
        const auto holds = [&](int first) {
            return side_of(first, p) >= 0 && side_of(first + 1, p) >= 0 && side_of(first + 2, p) >= 0;
        };
        for (int at = std::max(recent_, 0), steps = 0; steps < edge_count(); ++steps) {
            if (holds(at)) return at;
            int exit = none;
            for (int edge = at; edge < at + 3; ++edge) {
                if (twin_[edge] != none && side_of(edge, p) < 0) exit = twin_[edge];
            }
            if (exit == none) break;
            at = exit - exit % 3;
        }
        for (int first = edge_count() - 3; first >= 0; first -= 3) {
            if (holds(first)) return first;
        }
        return none;
    }

    std::span<const Point> points_;
    std::vector<int> corner_, twin_, suspects_;
    int recent_ = 0;
};

// Coarse to fine, and each round along a Z curve: so both the walks and the runs of flips stay short.
std::vector<int> insertion_order(std::span<const Point> points, int first) {
    std::vector<std::pair<std::uint64_t, int>> along_curve;
    for (int i = first; i < static_cast<int>(points.size()); ++i) {
        std::uint64_t code = 0;
        for (int bit = lattice::bits; bit >= 0; --bit) {
            code = code << 2 | (points[i].x >> bit & 1) << 1 | (points[i].y >> bit & 1);
        }
        along_curve.emplace_back(code, i);
    }
    std::sort(along_curve.begin(), along_curve.end());
    std::vector<int> order;
    for (std::size_t stride = std::bit_floor(along_curve.size()); stride > 0; stride /= 2) {
        for (std::size_t k = stride - 1; k < along_curve.size(); k += 2 * stride)
            order.push_back(along_curve[k].second);
    }
    return order;
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const Vec2d> outline, std::span<const Vec2d> interior) {
    if (outline.size() < 3) return {};
    const lattice::Snap snap(bounds(outline));
    std::vector<Point> points;
    for (const Vec2d p : outline) points.push_back(snap(p));
    for (const Vec2d p : interior) points.push_back(snap(p));
    Mesh mesh(points, clip_ears(std::span(points).first(outline.size()), signed_area(outline) >= 0));
    for (const int index : insertion_order(points, static_cast<int>(outline.size()))) mesh.insert(index);
    return mesh.triangles();
}

}  // namespace wobble
