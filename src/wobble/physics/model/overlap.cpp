#include <wobble/physics/model/overlap.hpp>

#include <numbers>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>

namespace wobble::physics {
namespace {

std::array<Vec2d, 4> corners_of(const Aabbd& box) {
    return {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

bool is_near(Vec2d point, double radius, const Aabbd& box) {
    return length_squared(point - max_each(box.low, min_each(point, box.high))) <= radius * radius;
}

bool is_near(Vec2d a, Vec2d b, double radius, const Aabbd& box) {
    const Aabbd own{min_each(a, b), max_each(a, b)};
    if (!own.grown(radius).overlaps(box)) return false;
    int on_left = 0;
    for (const Vec2d corner : corners_of(box)) {
        if (distance(corner, lerp(a, b, closest_on_segment(a, b, corner))) <= radius) return true;
        on_left += side_of_edge(a, b, corner) > 0;
    }
    return (own.overlaps(box) && on_left % 4 != 0) || is_near(a, radius, box) || is_near(b, radius, box);
}

// With the origin as its third corner.
void add_triangle(Moments& sum, Vec2d a, Vec2d b) {
    const double twice = cross(a, b);
    sum.area += twice / 2;
    sum.first += (a + b) * (twice / 6);
    sum.polar += twice * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
}

// From the direction of a to that of b.
void add_sector(Moments& sum, double radius, Vec2d a, Vec2d b) {
    if (a == b) return;
    const double angle = portable::atan2(cross(a, b), dot(a, b)), squared = radius * radius;
    sum.area += squared * angle / 2;
    sum.first += perp(normalized(a) - normalized(b)) * (squared * radius / 3);
    sum.polar += squared * squared * angle / 4;
}

}  // namespace

bool overlaps(const Body& body, std::span<const Vec2d> points, const Aabbd& box) {
    thread_local std::vector<Vec2d> ring;
    ring.clear();
    for (const int corner : body.outline) ring.push_back(points[corner]);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (is_near(ring[i], ring[(i + 1) % ring.size()], 0, box)) return true;
    }
    return (!ring.empty() && contains<double>(ring, box.low)) ||
           std::ranges::any_of(body.loose, [&](int point) { return is_near(points[point], body.radius, box); }) ||
           std::ranges::any_of(body.strands, [&](std::array<int, 2> ends) {
               return is_near(points[ends[0]], points[ends[1]], body.radius, box);
           });
}

bool overlaps(const Body& body, const Aabbd& box) {
    if (!body.motion.box.overlaps(box)) return false;
    std::vector<Vec2d> points;
    for (const Point& point : body.points) points.push_back(point.at);
    return overlaps(body, points, box);
}

// Sutherland and Hodgman's clipping. What it leaves along the border between the parts of a concave polygon cancels.
Moments part_within(std::span<const Vec2d> polygon, const Aabbd& box) {
    thread_local std::vector<Vec2d> kept, next;
    kept.assign(polygon.begin(), polygon.end());
    const Aabbd own = bounds(polygon);
    if (!own.overlaps(box)) return {};
    const std::array<std::pair<Vec2d, Vec2d>, 4> sides{
        {{{1, 0}, box.low}, {{0, 1}, box.low}, {{-1, 0}, box.high}, {{0, -1}, box.high}}};
    for (const auto& [inward, on_side] : sides) {
        if (std::min(dot(own.low - on_side, inward), dot(own.high - on_side, inward)) >= 0) continue;
        next.clear();
        for (std::size_t i = 0; i < kept.size(); ++i) {
            const Vec2d a = kept[i], b = kept[(i + 1) % kept.size()];
            const double from = dot(a - on_side, inward), to = dot(b - on_side, inward);
            if (from >= 0) next.push_back(a);
            if ((from >= 0) != (to >= 0)) next.push_back(lerp(a, b, from / (from - to)));
        }
        kept.swap(next);
    }
    Moments sum;
    for (std::size_t i = 0; i < kept.size(); ++i) add_triangle(sum, kept[i], kept[(i + 1) % kept.size()]);
    return sum;
}

// Seen from the centre, each side of the box bounds a triangle where it is inside the circle, and a sector elsewhere.
Moments part_within(double radius, const Aabbd& box) {
    const Aabbd own = Aabbd{{}, {}}.grown(radius), near = own.grown(radius);
    const double area = std::numbers::pi * radius * radius;
    if (!own.overlaps(box)) return {};
    if (box.contains(own)) return {area, {}, area * radius * radius / 2};
    const std::array corners = corners_of({max_each(box.low, near.low), min_each(box.high, near.high)});
    Moments sum;
    for (int i = 0; i < 4; ++i) {
        const Vec2d a = corners[i], b = corners[(i + 1) % 4], along = normalized(b - a);
        const double off = cross(along, a), half_chord = std::sqrt(std::max(radius * radius - off * off, 0.0));
        const auto at = [&](double place) {
            return a + along * std::clamp(place - dot(a, along), 0.0, distance(a, b));
        };
        const Vec2d in = at(-half_chord), out = at(half_chord);
        add_sector(sum, radius, a, in);
        add_triangle(sum, in, out);
        add_sector(sum, radius, out, b);
    }
    return sum;
}

}  // namespace wobble::physics
