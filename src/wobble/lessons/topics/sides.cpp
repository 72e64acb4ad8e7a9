#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Vec2d a = figure.handle("A", {-3, -2}, text), b = figure.handle("B", {3, 0}, text);
    const Vec2d p = figure.handle("P", {-1, 2}, amber);
    const double side = side_of_edge(a, b, p);
    const Vec2d along = normalized(b - a), normal = perp(along);
    const double height = dot(p - a, normal);
    const bool in_line = std::abs(height) < 0.02;
    const Color color = in_line ? amber : side > 0 ? sky : coral;

    figure.tint(half_plane(a, along), sky.faded(0.06f));
    figure.tint(half_plane(a, -along), coral.faded(0.06f));
    figure.axis(a, along);
    figure.tint(Points{a, b, p}, color.faded(0.25f));
    figure.dashes(p, p - normal * height, text);
    figure.arrow(a, p, amber, 2);
    figure.arrow(a, b, text);
    figure.label("A", a, text, -normal);
    figure.label("B", b, text, -normal);
    figure.label("P", p, amber, normal * side);

    figure.show("Edge, B − A", b - a);
    figure.show("P − A", p - a, amber);
    figure.show("Cross product", side, color);
    figure.show("Area of the triangle", side / 2, color);
    figure.show("Distance from the line", height, color);
    figure.verdict(in_line ? "P is on the line" : side > 0 ? "P is to the left" : "P is to the right", color);
}

}  // namespace

Lesson sides() {
    return {"sides", "Which side of an edge",
            "Walk from A to B. Is P on your left? The cross product of the edge e and the step p from A to P, e.x "
            "× p.y − e.y × p.x, is positive if it is, and negative if it is on your right. Its size is twice the "
            "area of the triangle.\n\n"
            "A point is inside a counter-clockwise convex shape when it is to the left of every edge.",
            "Slide P parallel to the edge: the cross product holds still. Then drag A past B.", draw};
}

}  // namespace wobble::lessons
