#include <wobble/geometry/polygon.hpp>

#include <numbers>

#include <wobble/geometry/triangulate.hpp>
#include <wobble/physics/shapes/plate.hpp>
#include <wobble/physics/shapes/shapes.hpp>

namespace wobble::physics::shapes {
namespace {

// The outline with points added along each edge, which are appended to `points`.
std::vector<int> divided_outline(std::vector<Vec2d>& points, double spacing) {
    const int corners = static_cast<int>(points.size());
    std::vector<int> outline;
    for (int i = 0; i < corners; ++i) {
        const Vec2d a = points[i], b = points[(i + 1) % corners];
        const long pieces = spacing > 0 ? std::lround(distance(a, b) / spacing) : 1;
        outline.push_back(i);
        for (long k = 1; k < pieces; ++k) {
            outline.push_back(static_cast<int>(points.size()));
            points.push_back(lerp(a, b, static_cast<double>(k) / static_cast<double>(pieces)));
        }
    }
    return outline;
}

// A lattice of equilateral triangles about the polygon's middle, less the points too near its edges.
std::vector<Vec2d> inner_points(std::span<const Vec2d> corners, double spacing) {
    const auto clear_of_edges = [&](Vec2d p) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2d a = corners[i], b = corners[(i + 1) % corners.size()];
            if (distance(p, lerp(a, b, closest_on_segment(a, b, p))) < 0.55 * spacing) return false;
        }
        return true;
    };
    const Aabbd box = bounds(corners);
    const double row_height = spacing * std::numbers::sqrt3 / 2;
    const int rows = static_cast<int>(box.size().y / 2 / row_height);
    const int columns = static_cast<int>(box.size().x / 2 / spacing) + 1;
    std::vector<Vec2d> inside;
    for (int row = -rows; row <= rows; ++row) {
        for (int column = -columns; column <= columns; ++column) {
            const Vec2d p = box.centre() + Vec2d{(column + (row % 2 == 0 ? 0.5 : 0)) * spacing, row * row_height};
            if (contains(corners, p) && clear_of_edges(p)) inside.push_back(p);
        }
    }
    return inside;
}

}  // namespace

Shape polygon(std::span<const Vec2d> points, double spacing) {
    const double area = signed_area(points);
    Shape shape{.points = {points.begin(), points.end()}, .area = std::abs(area)};
    shape.outline = divided_outline(shape.points, spacing);
    if (area < 0) std::reverse(shape.outline.begin() + 1, shape.outline.end());

    const int ring_size = static_cast<int>(shape.outline.size());
    std::vector<Vec2d> ring;
    for (int i = 0; i < ring_size; ++i) {
        ring.push_back(shape.points[shape.outline[i]]);
        shape.joints.push_back({shape.outline[i], shape.outline[(i + 1) % ring_size]});
    }
    const std::vector<Vec2d> inside = spacing > 0 ? inner_points(points, spacing) : std::vector<Vec2d>{};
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
    make_uniform_plate(shape);
    return shape;
}

}  // namespace wobble::physics::shapes
