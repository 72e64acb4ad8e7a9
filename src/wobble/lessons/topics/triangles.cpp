#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/sat.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Points b = figure.polygon("B", {{0.9, -1.5}, {1.8, 0.6}, {-0.4, 0.3}}, amber);
    const Points a = figure.polygon("A", {{-1.8, -0.9}, {0.5, -0.6}, {-0.9, 1.1}}, sky);

    const WayOut<Vec2d> way = way_out<double>(convex_hull<double>(a), convex_hull<double>(b));

    for (const Points* owner : {&a, &b}) {
        const Color color = owner == &a ? sky : amber;
        for (int i = 0; i < 3; ++i) {
            const Vec2d from = (*owner)[i], to = (*owner)[(i + 1) % 3], edge = normalized(to - from), axis = perp(edge);
            const WayOut<Vec2d> along = way_out_along<Vec2d>(a, b, axis);
            const std::string name = (owner == &a ? "A" : "B") + std::to_string(i + 1);
            const Vec2d through = edge * (owner == &a ? 2.7 : 3.1) - Vec2d{0, 0.25};
            const bool decides = std::abs(cross(axis, way.axis)) < 1e-9;
            const float strength = decides || !along.collides() ? 1 : 0.45f;
            figure.line(through - axis * 1.9, through + axis * 1.9, along.collides() ? border : teal, 1.5f);
            figure.shadow(project<Vec2d>(a, axis), axis, through - edge * 0.06, sky.faded(strength), 4);
            figure.shadow(project<Vec2d>(b, axis), axis, through + edge * 0.06, amber.faded(strength), 4);
            figure.label(name, through, along.collides() ? color : teal, edge);
            if (!along.collides()) {
                const double middle = project<Vec2d>(b, along.axis).high - along.depth / 2;
                figure.axis(along.axis * middle, edge, teal.faded(0.5f));
            }
            for (const Points* shape : {&a, &b}) {
                const auto lower = [&](Vec2d p, Vec2d q) { return dot(p - q, way.axis) * (shape == &a ? 1 : -1) < 0; };
                const Vec2d tip = *std::min_element(shape->begin(), shape->end(), lower);
                if (decides) figure.dashes(tip, tip + edge * dot(through - tip, edge), faint);
            }
            figure.show("Overlap on " + name, along.depth, along.collides() ? color : teal);
        }
    }
    figure.shape(b, amber);
    figure.shape(a, sky);
    figure.way_out_of(a, (a[0] + a[1] + a[2]) / 3, way);
}

}  // namespace

Lesson triangles() {
    return {"triangles", "Separating axes",
            "If two convex shapes are apart, a straight line fits between them, and one such line runs along an "
            "edge. So try the normal of every edge as an axis: six, for two triangles.\n\n"
            "A gap on any axis ends the test. With no gap they collide, and the least overlap is the way out.",
            "Part the triangles so that just one of the six axes sees the gap.", draw};
}

}  // namespace wobble::lessons
