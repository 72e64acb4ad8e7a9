#include <wobble/physics/model/overlap.hpp>

#include <wobble/geometry/polygon.hpp>

namespace wobble::physics {
namespace {

// Negative inside.
double signed_distance(std::span<const Vec2d> outline, Vec2d p) {
    double nearest = std::numeric_limits<double>::max();
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const Vec2d a = outline[before], b = outline[i];
        nearest = std::min(nearest, length_squared(lerp(a, b, closest_on_segment(a, b, p)) - p));
    }
    return contains(outline, p) ? -std::sqrt(nearest) : std::sqrt(nearest);
}

// Whether a corner of `outline`, or a point just inside one of its edges, lies deep in `other`.
bool reaches_into(std::span<const Vec2d> outline, std::span<const Vec2d> other, double depth) {
    const Aabbd box = bounds(other);
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const Vec2d a = outline[before], b = outline[i];
        const Vec2d under_edge = lerp(a, b, 0.5) + perp(normalized(b - a)) * (2 * depth);
        for (const Vec2d p : {b, under_edge}) {
            if (box.contains(p) && signed_distance(other, p) < -depth) return true;
        }
    }
    return false;
}

bool straddles(Vec2d a, Vec2d b, Vec2d c, Vec2d d, double depth) {
    const double one = side_of_edge(a, b, c), two = side_of_edge(a, b, d);
    return one * two < 0 && std::min(std::abs(one), std::abs(two)) > depth * distance(a, b);
}

bool edges_cross(std::span<const Vec2d> first, std::span<const Vec2d> second, double depth) {
    for (std::size_t i = 0, h = first.size() - 1; i < first.size(); h = i++) {
        for (std::size_t j = 0, k = second.size() - 1; j < second.size(); k = j++) {
            if (straddles(first[h], first[i], second[k], second[j], depth) &&
                straddles(second[k], second[j], first[h], first[i], depth)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

bool overlap_deeper_than(double grains, const Body& a, const Body& b) {
    if (!a.motion.box.overlaps(b.motion.box)) return false;
    const double depth = grains * std::min(a.grain, b.grain);
    const bool a_round = a.points.size() == 1, b_round = b.points.size() == 1;
    if (a_round && b_round) return distance(a.points[0].at, b.points[0].at) < a.radius + b.radius - depth;
    if (b_round) return overlap_deeper_than(grains, b, a);
    if (b.outline.empty()) return !a.outline.empty() && overlap_deeper_than(grains, b, a);
    const std::vector<Vec2d> second = outline_points(b);
    if (a_round) return signed_distance(second, a.points[0].at) < a.radius - depth;
    if (a.outline.empty()) {
        // What hangs from pins is there to catch things, and must not let go of them.
        const auto is_inside = [&](const Point& point) { return signed_distance(second, point.at) < -depth; };
        return a.pins == 0 && std::any_of(a.points.begin(), a.points.end(), is_inside);
    }
    const std::vector<Vec2d> first = outline_points(a);
    return reaches_into(first, second, depth) || reaches_into(second, first, depth) ||
           edges_cross(first, second, depth);
}

void keep_within(const Walls& walls, Body& body) {
    if (body.pins > 0 || body.properties.collides == Collides::nothing) return;
    const Aabbd& box = body.motion.box;
    const auto [low, high] = open_space(walls);
    const Vec2d shift = max_each(low - box.low, {}) + min_each(high - box.high, {});
    for (Point& point : body.points) point.at += shift;
    update_motion(body);
}

}  // namespace wobble::physics
