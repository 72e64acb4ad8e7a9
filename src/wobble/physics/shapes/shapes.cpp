#include <wobble/physics/shapes/shapes.hpp>

#include <numbers>
#include <numeric>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/shapes/plate.hpp>

namespace wobble::physics::shapes {
namespace {

// A strand is drawn and met as a line this thick, in lengths of its joints.
constexpr double strand_radius = 0.1;

// Keeping second neighbours this far apart stops a ring from folding into a loop.
constexpr double least_fold = 0.5;

void set_outline(Shape& shape, std::vector<int> outline) {
    std::vector<Vec2d> corners;
    for (const int i : outline) corners.push_back(shape.points[i]);
    const double area = signed_area<double>(corners);
    if (area < 0) std::reverse(outline.begin() + 1, outline.end());
    if (outline.size() == 3) shape.triangles.push_back({outline[0], outline[1], outline[2]});
    shape.outline = std::move(outline);
    shape.area = std::abs(area);
}

void add_centre_point(Shape& shape, Vec2d at) {
    const int centre = static_cast<int>(shape.points.size());
    shape.points.push_back(at);
    shape.triangles.clear();
    for (std::size_t i = 0; i < shape.outline.size(); ++i) {
        const int a = shape.outline[i], b = shape.outline[(i + 1) % shape.outline.size()];
        shape.joints.push_back({centre, a, JointRole::brace});
        if (side_of_edge(shape.points[a], shape.points[b], at) > 0) shape.triangles.push_back({centre, a, b});
    }
}

}  // namespace

Shape point(double radius) { return {.points = {{0, 0}}, .radius = radius}; }

Shape disc(double radius, double inertia) {
    return {.points = {{0, 0}, {radius, 0}, {-radius, 0}},
            .radius = radius,
            .area = std::numbers::pi * radius * radius,
            .gyration = radius * std::sqrt(inertia),
            .is_disc = true};
}

std::vector<int> points_within(const Shape& shape, const Aabbd& box) {
    const Aabbd within = box.grown(1e-9 * length(bounds<double>(shape.points).size()));
    std::vector<int> found;
    for (int i = 0; i < std::ssize(shape.points); ++i)
        if (within.contains(shape.points[i])) found.push_back(i);
    return found;
}

Shape triangle(double side) {
    const double height = side * std::numbers::sqrt3 / 2;
    const std::array<Vec2d, 3> corners{{{-side / 2, -height / 3}, {side / 2, -height / 3}, {0, 2 * height / 3}}};
    return polygon(corners);
}

Shape box(Vec2d size, double spacing) {
    const Vec2d half = size / 2.0;
    const std::array<Vec2d, 4> corners{{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
    if (spacing > 0) return polygon(corners, spacing);
    return {.points = {corners.begin(), corners.end()},
            .joints = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2, JointRole::brace}, {1, 3, JointRole::brace}},
            .outline = {0, 1, 2, 3},
            .triangles = {{0, 1, 2}, {0, 2, 3}},
            .area = size.x * size.y,
            .gyration = length(size) / std::sqrt(12.0)};
}

Shape blob(std::span<const Vec2d> points, bool hub) {
    Shape shape{.points = {points.begin(), points.end()}};
    const int count = static_cast<int>(points.size());
    std::vector<int> ring(count);
    std::iota(ring.begin(), ring.end(), 0);
    set_outline(shape, ring);
    for (int i = 0; i < count; ++i) shape.joints.push_back({i, (i + 1) % count});
    for (int i = 0; i < (count > 4 ? count : count == 4 ? 2 : 0); ++i) {
        shape.joints.push_back({i, (i + 2) % count, JointRole::limit, least_fold});
    }
    make_uniform_plate(shape);
    if (hub) add_centre_point(shape, centroid(points));
    if (hub && !shape.mass_shares.empty()) shape.mass_shares.push_back(1.0 / count);
    return shape;
}

Shape blob(double radius, int segments, bool hub) {
    std::vector<Vec2d> ring;
    for (int i = 0; i < segments; ++i)
        ring.push_back(radius * portable::direction(2 * std::numbers::pi * i / segments));
    return blob(ring, hub);
}

Shape rope(Vec2d from, Vec2d to, int segments) {
    Shape shape{.radius = strand_radius * std::min(distance(from, to) / segments, 0.2)};
    shape.meets_itself = segments > 2;
    for (int i = 0; i <= segments; ++i) shape.points.push_back(lerp(from, to, static_cast<double>(i) / segments));
    for (int i = 0; i < segments; ++i) shape.joints.push_back({i, i + 1});
    return shape;
}

Shape sheet(Vec2d size, int columns, int rows, bool shear) {
    const Vec2d step{size.x / std::max(columns - 1, 1), size.y / std::max(rows - 1, 1)};
    Shape shape{.radius = strand_radius * std::min({step.x, step.y, 0.2}), .area = size.x * size.y};
    const int count = columns * rows;
    for (int i = 0; i < count; ++i) {
        const int column = i % columns, row = i / columns;
        shape.points.push_back({(column - (columns - 1) / 2.0) * step.x, ((rows - 1) / 2.0 - row) * step.y});
    }
    // Joints of one direction come together, so that the solver finds runs of them side by side in memory.
    const auto join = [&](int from, int to, int last, JointRole role) {
        for (int i = 0; i < last; ++i) {
            if (i % columns + 1 < columns) shape.joints.push_back({i + from, i + to, role});
        }
    };
    for (int i = 0; i + columns < count; ++i) shape.joints.push_back({i, i + columns});
    join(0, 1, count, JointRole::edge);
    if (shear) {
        join(0, columns + 1, count - columns, JointRole::brace);
        join(1, columns, count - columns, JointRole::brace);
    }
    return shape;
}

Shape ragdoll(double height) {
    Shape shape{.points = {{0, 0.46},
                           {0, 0.32},
                           {0, 0},
                           {-0.13, 0.19},
                           {-0.2, 0.02},
                           {0.13, 0.19},
                           {0.2, 0.02},
                           {-0.07, -0.23},
                           {-0.1, -0.46},
                           {0.07, -0.23},
                           {0.1, -0.46}},
                .mass_shares = {8, 22, 26, 4, 3, 4, 3, 9, 6, 9, 6},
                .joints = {{0, 1}, {1, 2}, {1, 3}, {3, 4}, {1, 5}, {5, 6}, {2, 7}, {7, 8}, {2, 9}, {9, 10}},
                .radius = 0.04 * height,
                .area = 0.16 * height * height};
    for (Vec2d& p : shape.points) p *= height;
    // A strut across a hinge limits its angle: the neck, the elbows, the hips, the knees, and the spread of the legs.
    constexpr JointRole limit = JointRole::limit;
    shape.joints.insert(shape.joints.end(), {{0, 2, limit, 0.95},
                                             {1, 4, limit, 0.45},
                                             {1, 6, limit, 0.45},
                                             {1, 7, limit, 0.7},
                                             {1, 9, limit, 0.7},
                                             {2, 8, limit, 0.55},
                                             {2, 10, limit, 0.55},
                                             {7, 9, limit, 0, 2.8}});
    return shape;
}

Shape mesh(std::span<const Vec2d> points, std::span<const std::array<int, 2>> joints, std::span<const double> masses,
           std::span<const int> outline) {
    Shape shape{.points = {points.begin(), points.end()}, .mass_shares = {masses.begin(), masses.end()}};
    if (!outline.empty()) set_outline(shape, {outline.begin(), outline.end()});
    std::vector<int> next(points.size(), -1);
    for (std::size_t i = 0; i < outline.size(); ++i) next[outline[i]] = outline[(i + 1) % outline.size()];
    double total = 0;
    for (const auto [a, b] : joints) {
        const bool met = outline.empty() || next[a] == b || next[b] == a;
        shape.joints.push_back({a, b, met ? JointRole::edge : JointRole::brace});
        total += distance(points[a], points[b]);
    }
    if (!outline.empty() && masses.empty()) make_uniform_plate(shape);
    if (outline.empty()) {
        shape.radius = strand_radius * (total > 0 ? std::min(total / static_cast<double>(joints.size()), 0.2) : 0.2);
    }
    return shape;
}

Shape with_corner_inertia(Shape shape) {
    shape.mass_shares.clear();
    shape.gyration = 0;
    return shape;
}

// Equal masses at the corners have 4 times a triangular plate's inertia, and 3 times a rectangle's.
Shape with_solid_inertia(Shape shape) {
    const auto corners = static_cast<double>(shape.points.size());
    const double corner_share = shape.points.size() == 3 ? 1.0 / 4 : 1.0 / 3;
    shape.mass_shares.assign(shape.points.size(), corner_share / corners);
    shape.mass_shares.push_back(1 - corner_share);
    add_centre_point(shape, std::accumulate(shape.points.begin(), shape.points.end(), Vec2d{}) / corners);
    return shape;
}

}  // namespace wobble::physics::shapes
