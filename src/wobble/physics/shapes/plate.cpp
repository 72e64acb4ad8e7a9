#include <wobble/physics/shapes/plate.hpp>

#include <numeric>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/triangulate.hpp>

namespace wobble::physics::shapes {
namespace {

// Each edge's triangle with the centroid gives half its area to each end. That keeps the outline's symmetry, which a
// triangulation would not. Empty unless the centroid sees every edge well.
std::vector<double> areas_by_fan(const Shape& shape, Vec2d centre) {
    std::vector<double> areas(shape.points.size());
    for (std::size_t i = 0; i < shape.outline.size(); ++i) {
        const int a = shape.outline[i], b = shape.outline[(i + 1) % shape.outline.size()];
        const double twice = side_of_edge(centre, shape.points[a], shape.points[b]);
        if (twice * static_cast<double>(areas.size()) < 0.02 * shape.area) return {};
        areas[a] += twice;
        areas[b] += twice;
    }
    return areas;
}

// Each triangle gives a third of its area to each corner. Empty if that leaves a point with none.
std::vector<double> areas_by_cell(const Shape& shape, std::span<const Vec2d> ring) {
    std::vector<int> point_of = shape.outline;
    std::vector<bool> on_outline(shape.points.size());
    for (const int point : shape.outline) on_outline[point] = true;
    std::vector<Vec2d> inside;
    for (int point = 0; point < std::ssize(shape.points); ++point) {
        if (on_outline[point]) continue;
        point_of.push_back(point);
        inside.push_back(shape.points[point]);
    }
    std::vector<std::array<int, 3>> cells = shape.triangles;
    if (cells.size() < 2) {
        cells = triangulate(ring, inside);
        for (std::array<int, 3>& cell : cells) cell = {point_of[cell[0]], point_of[cell[1]], point_of[cell[2]]};
    }
    std::vector<double> areas(shape.points.size());
    for (const auto [a, b, c] : cells) {
        for (const int corner : {a, b, c})
            areas[corner] += side_of_edge(shape.points[a], shape.points[b], shape.points[c]);
    }
    return std::ranges::min(areas) > 1e-9 * shape.area ? areas : std::vector<double>{};
}

}  // namespace

void make_uniform_plate(Shape& shape) {
    if (!(shape.area > 0)) return;
    std::vector<Vec2d> ring;
    for (const int point : shape.outline) ring.push_back(shape.points[point]);
    const Vec2d centre = centroid<double>(ring);

    std::vector<double> areas =
        ring.size() == shape.points.size() ? areas_by_fan(shape, centre) : std::vector<double>{};
    if (areas.empty()) areas = areas_by_cell(shape, ring);
    if (areas.empty()) return;
    const double total = std::accumulate(areas.begin(), areas.end(), 0.0);
    for (double& area : areas) area /= total;
    const auto [least, most] = std::ranges::minmax(areas);
    if (most - least > 1e-9 * most) shape.mass_shares = std::move(areas);

    // I / M = Σ (a × b)(a·a + a·b + b·b) / (12 A), over the edges a -> b as seen from the centroid.
    double moment = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2d a = ring[i] - centre, b = ring[(i + 1) % ring.size()] - centre;
        moment += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b));
    }
    shape.gyration = std::sqrt(std::max(moment, 0.0) / (12 * shape.area));
}

}  // namespace wobble::physics::shapes
