#include <wobble/geometry/polygon.hpp>

#include <numbers>

#include <wobble/geometry/ray.hpp>
#include <wobble/geometry/triangulate.hpp>
#include <wobble/physics/shapes/meshing.hpp>
#include <wobble/physics/shapes/plate.hpp>
#include <wobble/physics/shapes/shapes.hpp>

namespace wobble::physics::shapes {
namespace {

using Segment = std::array<Vec2d, 2>;

std::vector<Segment> sides_of(const Aabbd& box) {
    if (box.empty()) return {};
    const Vec2d right{box.high.x, box.low.y}, left{box.low.x, box.high.y};
    return {{box.low, right}, {right, box.high}, {box.high, left}, {left, box.low}};
}

// The shares of the way along a segment at which others cross it, with 0 and 1. None is within `least` metres of
// another.
std::vector<double> crossings(Segment own, std::span<const Segment> others, double least) {
    std::vector<double> found, kept{0};
    for (const auto [a, b] : others)
        if (const auto hit = cast(Ray<double>{own[0], own[1] - own[0]}, a, b)) found.push_back(hit->time);
    std::ranges::sort(found);
    const double gap = least / distance(own[0], own[1]);
    for (const double share : found)
        if (share > kept.back() + gap && share < 1 - gap) kept.push_back(share);
    kept.push_back(1);
    return kept;
}

// Calls visit(point) at each crossing, and evenly between them, but not at the segment's ends.
template <class Visit>
void divide(Segment own, std::span<const Segment> others, double spacing, Visit visit) {
    const std::vector<double> stops = crossings(own, others, 0.02 * spacing);
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const Vec2d a = lerp(own[0], own[1], stops[i - 1]),
                    b = i + 1 < stops.size() ? lerp(own[0], own[1], stops[i]) : own[1];
        const long pieces = spacing > 0 ? std::lround(distance(a, b) / spacing) : 1;
        if (i > 1) visit(a);
        for (long k = 1; k < pieces; ++k) visit(lerp(a, b, static_cast<double>(k) / static_cast<double>(pieces)));
    }
}

// The outline with points added along each edge, which are appended to `points`.
std::vector<int> divided_outline(std::vector<Vec2d>& points, double spacing, std::span<const Segment> seams) {
    const int corners = static_cast<int>(points.size());
    std::vector<int> outline;
    for (int i = 0; i < corners; ++i) {
        outline.push_back(i);
        divide({points[i], points[(i + 1) % corners]}, seams, spacing, [&](Vec2d point) {
            outline.push_back(static_cast<int>(points.size()));
            points.push_back(point);
        });
    }
    return outline;
}

// Points along the seams, and a lattice of equilateral triangles about the polygon's middle, less any too near an edge.
std::vector<Vec2d> inner_points(std::span<const Vec2d> corners, double spacing, const Aabbd& seam) {
    std::vector<Segment> edges;
    for (std::size_t i = 0; i < corners.size(); ++i) edges.push_back({corners[i], corners[(i + 1) % corners.size()]});
    const auto is_clear = [&](Vec2d p) {
        const auto is_near = [&](Segment edge) {
            return distance(p, lerp(edge[0], edge[1], closest_on_segment(edge[0], edge[1], p))) < 0.55 * spacing;
        };
        return contains(corners, p) && std::ranges::none_of(edges, is_near);
    };
    std::vector<Vec2d> inside;
    const std::vector<Segment> seams = sides_of(seam);
    for (const Segment& side : seams) {
        if (is_clear(side[0])) inside.push_back(side[0]);
        divide(side, edges, spacing, [&](Vec2d p) {
            if (is_clear(p)) inside.push_back(p);
        });
    }
    edges.insert(edges.end(), seams.begin(), seams.end());

    const Aabbd box = bounds(corners);
    const double row_height = spacing * std::numbers::sqrt3 / 2;
    const int rows = static_cast<int>(box.size().y / 2 / row_height);
    const int columns = static_cast<int>(box.size().x / 2 / spacing) + 1;
    for (int row = -rows; row <= rows; ++row) {
        for (int column = -columns; column <= columns; ++column) {
            const Vec2d p = box.centre() + Vec2d{(column + (row % 2 == 0 ? 0.5 : 0)) * spacing, row * row_height};
            if (is_clear(p)) inside.push_back(p);
        }
    }
    return inside;
}

}  // namespace

Shape triangulated(std::span<const Vec2d> points, double spacing, const Aabbd& given_seam) {
    const Aabbd about = bounds(points).grown(spacing);
    const Aabbd seam = about.overlaps(given_seam)
                           ? Aabbd{max_each(given_seam.low, about.low), min_each(given_seam.high, about.high)}
                           : Aabbd{};
    const double area = signed_area(points);
    Shape shape{.points = {points.begin(), points.end()}, .area = std::abs(area)};
    shape.outline = divided_outline(shape.points, spacing, sides_of(seam));
    if (area < 0) std::reverse(shape.outline.begin() + 1, shape.outline.end());

    const int ring_size = static_cast<int>(shape.outline.size());
    std::vector<Vec2d> ring;
    for (int i = 0; i < ring_size; ++i) {
        ring.push_back(shape.points[shape.outline[i]]);
        shape.joints.push_back({shape.outline[i], shape.outline[(i + 1) % ring_size]});
    }
    const std::vector<Vec2d> inside = spacing > 0 ? inner_points(points, spacing, seam) : std::vector<Vec2d>{};
    shape.points.insert(shape.points.end(), inside.begin(), inside.end());

    const auto point_of = [&](int i) { return i < ring_size ? shape.outline[i] : i; };
    for (const std::array<int, 3>& cell : triangulate(ring, inside)) {
        shape.triangles.push_back({point_of(cell[0]), point_of(cell[1]), point_of(cell[2])});
        for (int k = 0; k < 3; ++k) {
            // An inner edge belongs to two triangles, once each way round.
            const int a = cell[k], b = cell[(k + 1) % 3];
            const bool on_outline = b < ring_size && b == a + 1;
            if (a < b && !on_outline) shape.joints.push_back({point_of(a), point_of(b), JointRole::brace});
        }
    }
    return shape;
}

Shape polygon(std::span<const Vec2d> points, double spacing) {
    Shape shape = triangulated(points, spacing);
    make_uniform_plate(shape);
    return shape;
}

}  // namespace wobble::physics::shapes
