#include <wobble/geometry/closest.hpp>
#include <wobble/geometry/hull.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Points hull = convex_hull<double>(figure.polygon("shape", {{-3, -2}, {1, -2}, {1, 0}, {-2, 1.2}}, muted));
    const Vec2d centre = figure.handle("circle", {1.8, 0.6}, sky);
    const Circle<double> circle{centre, figure.slider("Radius", 1.4, 0.2, 2.5)};
    const ClosestFeature<double> closest = closest_feature<double>(hull, centre);

    const int count = static_cast<int>(hull.size());
    const auto normal = [&](int edge) { return normalized(perp(hull[edge % count] - hull[(edge + 1) % count])); };
    for (int i = 0; i < count; ++i) {
        const auto strength = [&](bool corner) {
            return closest.distance > 0 && closest.is_corner == corner && closest.index == i ? 0.2f : 0.05f;
        };
        const Vec2d p = hull[i], q = hull[(i + 1) % count], out = normal(i) * 30, before = normal(i + count - 1) * 30;
        figure.tint(Points{p, p + out, q + out, q}, amber.faded(strength(false)));
        figure.tint(Points{p, p + before, p + normalized(before + out) * 30, p + out}, violet.faded(strength(true)));
        figure.line(p, p + out, border, 1);
        figure.line(q, q + out, border, 1);
    }
    const Color color = closest.is_corner ? violet : amber;
    const Points outline = circle_outline(centre, circle.radius);
    figure.grip("circle", outline);
    figure.scenery(hull);
    figure.shape(outline, sky);
    figure.line(centre, closest.point, color);
    figure.dot_at(closest.point, color);

    figure.show("Nearest feature", closest.is_corner ? "a corner" : "an edge", color);
    figure.show("Distance to it", closest.distance, color);
    figure.way_out_of(outline, centre, way_out<double>(circle, hull));
}

}  // namespace

Lesson voronoi() {
    return {"voronoi", "Circles and Voronoi regions",
            "A circle has no edges to take axes from. Instead, ask which part of the polygon is nearest to its "
            "centre. The places nearest to one edge or corner make up its Voronoi region.\n\n"
            "In an edge's strip the axis is that edge's normal. In a corner's wedge it runs from the corner to "
            "the centre.",
            "Roll the circle round a corner. The way out turns smoothly, with no jump at the borders.", draw};
}

}  // namespace wobble::lessons
