#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/sat.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

// About the y axis, then the x axis.
Vec3d turned(Vec3d p, double yaw, double pitch) {
    const Vec2d level = rotated(Vec2d{p.z, p.x}, portable::direction(yaw));
    const Vec2d upright = rotated(Vec2d{p.y, level.x}, portable::direction(pitch));
    return {level.y, upright.x, upright.y};
}

Polytope block(Vec3d centre, Vec3d half, double yaw, double pitch) {
    std::vector<Vec3d> corners;
    for (int i = 0; i < 8; ++i)
        corners.push_back(
            centre +
            turned({i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z}, yaw, pitch));
    return *convex_hull(corners);
}

// Draws the edges, with those at the back dashed, and returns the silhouette.
Points draw_solid(Figure& figure, const Polytope& shape, Vec3d view, Color color) {
    Points seen;
    for (const Vec3d corner : shape.corners) {
        const Vec3d p = turned(corner, view.x, view.y);
        seen.push_back({p.x, p.y});
    }
    const auto normal = [&](int face) { return turned(shape.faces[face].normal, view.x, view.y); };
    const Points silhouette = convex_hull<double>(seen);
    figure.tint(silhouette, color.faded(0.18f));
    for (const Polytope::Edge& edge : shape.edges) {
        if (dot(normal(edge.left), normal(edge.right)) > 0.999) continue;  // across a side, by rounding
        if (std::max(normal(edge.left).z, normal(edge.right).z) > 0)
            figure.line(seen[edge.from], seen[edge.to], color);
        else
            figure.dashes(seen[edge.from], seen[edge.to], color.faded(0.4f));
    }
    return silhouette;
}

void draw(Figure& figure) {
    const double yaw = figure.slider("Turn", 2.2, 0, 3.1), pitch = figure.slider("Tilt", 0.8, 0, 3.1);
    Vec3d &view = figure.kept("view", {0.3, 0.4}), &at = figure.kept("A", {0.9, 0.5, 0});
    const Vec2d spin = figure.grip("view", outline_of(Box<double>{{0, -2}, {40, 40}})) * 0.5;
    view = {view.x + spin.x, std::clamp(view.y - spin.y, -1.5, 1.5)};
    const auto on_paper = [&](Vec3d p) { return Vec2d{turned(p, view.x, view.y).x, turned(p, view.x, view.y).y}; };
    const Vec2d slide = figure.grip("A", {});
    at = at + turned(turned({slide.x, slide.y, 0}, 0, -view.y), -view.x, 0);

    const Polytope a = block(at, {2, 0.7, 0.7}, yaw, pitch), b = block({-0.8, -1.3, 0}, {1.4, 1.4, 1.4}, 0, 0);
    const WayOut<Vec3d> way = way_out(a, b);
    draw_solid(figure, b, view, amber);
    const Points silhouette = draw_solid(figure, a, view, sky);
    figure.grip("A", silhouette);

    double of_a = 1e9, of_b = 1e9;
    for (const Polytope::Face& face : a.faces)
        of_a = std::min(of_a, way_out_along<Vec3d>(a.corners, b.corners, face.normal).depth);
    for (const Polytope::Face& face : b.faces)
        of_b = std::min(of_b, way_out_along<Vec3d>(a.corners, b.corners, face.normal).depth);
    const bool by_edges = way.depth < std::min(of_a, of_b) - 1e-6;
    figure.show("Least overlap, blue faces", of_a, sky);
    figure.show("Least overlap, yellow faces", of_b, amber);
    figure.show("With pairs of edges too", way.depth, by_edges ? violet : text);
    figure.show("The best axis comes from", by_edges ? "two edges" : "a face", by_edges ? violet : text);
    if (way.collides()) {
        figure.ghost(shifted(silhouette, on_paper(way.mtv())), sky);
        figure.arrow(on_paper(at), on_paper(at + way.mtv()), highlight);
        figure.verdict("They collide, " + written(way.depth) + " deep", coral);
    } else {
        figure.verdict(std::min(of_a, of_b) >= 0 ? "Apart, and only an edge axis can tell" : "Apart", teal);
    }
}

}  // namespace

Lesson solids() {
    return {"3d", "Separating axes in 3D",
            "In 3D the normals of the faces are not enough. Two solids can pass edge to edge, like crossed "
            "sticks, while their shadows overlap on every one of them.\n\n"
            "So also try the cross product of each edge of one with each edge of the other. That makes 15 axes "
            "for two boxes.",
            "Drag the paper to turn the view. Ease the blue block out until only an edge axis sees the gap.", draw};
}

}  // namespace wobble::lessons
