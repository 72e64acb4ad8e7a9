#include <wobble/geometry/polygon.hpp>

#include <limits>
#include <numeric>
#include <set>
#include <vector>

#include <wobble/geometry/lattice.hpp>

namespace wobble {
namespace {

using lattice::Point;
using lattice::precedes;
using lattice::side;

struct Edge {
    Point left, right;
};

// Orders the edges that a vertical line meets, from the bottom up. Edges that lie along each other are equivalent.
struct Below {
    bool operator()(const Edge& a, const Edge& b) const {
        return precedes(b.left, a.left) ? height(a, b) < 0 : height(b, a) > 0;
    }
    static int height(const Edge& later, const Edge& earlier) {
        const int start = side(earlier.left, earlier.right, later.left);
        return start != 0 ? start : side(earlier.left, earlier.right, later.right);
    }
};

// For edges that one vertical line meets, in an outline with no repeated point.
bool meet(const Edge& a, const Edge& b) {
    if (a.left == b.left || a.right == b.right) return false;  // neighbours in the outline
    return side(a.left, a.right, b.left) * side(a.left, a.right, b.right) <= 0 &&
           side(b.left, b.right, a.left) * side(b.left, b.right, a.right) <= 0;
}

// The sweep of Shamos and Hoey: the leftmost crossing is between edges that are next to each other just before it.
bool sweep_finds_crossing(const std::vector<Point>& points) {
    const std::size_t count = points.size();
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return precedes(points[a], points[b]); });
    for (std::size_t i = 1; i < count; ++i) {
        if (points[order[i - 1]] == points[order[i]]) return true;
    }

    std::set<Edge, Below> open;
    std::vector<std::set<Edge, Below>::iterator> place(count);  // of the edge that leaves each corner
    const auto meets_one_below = [&](auto edge) {
        return edge != open.begin() && edge != open.end() && meet(*std::prev(edge), *edge);
    };
    for (const std::size_t corner : order) {
        const std::size_t before = (corner + count - 1) % count;
        const Point here = points[corner];
        const std::pair<std::size_t, Point> edges[] = {{before, points[before]},
                                                       {corner, points[(corner + 1) % count]}};
        for (const auto& [edge, other] : edges) {
            if (precedes(other, here) && meets_one_below(open.erase(place[edge]))) return true;
        }
        for (const auto& [edge, other] : edges) {
            if (precedes(other, here)) continue;
            const auto [at, added] = open.insert({here, other});
            if (!added || meets_one_below(at) || meets_one_below(std::next(at))) return true;
            place[edge] = at;
        }
    }
    return false;
}

}  // namespace

template <class T>
bool is_convex(std::span<const Vec2<T>> polygon) {
    const T area = signed_area(polygon);
    if (!(std::abs(area) > 0)) return false;
    const Aabb<T> box = bounds(polygon);
    const T rounding =
        4 * std::numeric_limits<T>::epsilon() * std::max({-box.low.x, -box.low.y, box.high.x, box.high.y});
    const std::size_t count = polygon.size();
    const auto edge = [&](std::size_t i) { return polygon[(i + 1) % count] - polygon[i]; };

    std::size_t last = count - 1;
    while (edge(last) == Vec2<T>{}) --last;
    Vec2<T> in = edge(last);
    T turned = 0;  // the sum of the turns, in a measure that gives 4 to a whole one
    const auto quarters = [](Vec2<T> v) {
        const T across = v.x / (std::abs(v.x) + std::abs(v.y));
        return v.y >= 0 ? 1 - across : 3 + across;
    };
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2<T> out = edge(i);
        if (out == Vec2<T>{}) continue;
        const T turn = area > 0 ? cross(in, out) : cross(out, in);
        if (turn < -rounding * (length(in) + length(out)) || (turn <= 0 && dot(in, out) < 0)) return false;
        turned += std::abs(std::remainder(quarters(out) - quarters(in), T{4}));
        in = out;
    }
    return turned < 6;
}

template <class T>
bool crosses_itself(std::span<const Vec2<T>> polygon) {
    if (polygon.size() < 2) return false;
    const Aabb<T> box = bounds(polygon);
    const lattice::Snap snap({box.low.template as<double>(), box.high.template as<double>()});
    std::vector<Point> points;
    points.reserve(polygon.size());
    for (const Vec2<T> p : polygon) points.push_back(snap(p.template as<double>()));
    return sweep_finds_crossing(points);
}

template bool is_convex(std::span<const Vec2f>);
template bool is_convex(std::span<const Vec2d>);
template bool crosses_itself(std::span<const Vec2f>);
template bool crosses_itself(std::span<const Vec2d>);

}  // namespace wobble
