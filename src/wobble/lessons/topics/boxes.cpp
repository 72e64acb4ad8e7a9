#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Box<double> b = figure.box("B", {{1.5, -0.5}, {2, 1.5}}, amber);
    const Box<double> a = figure.box("A", {{-1, 1.2}, {1.5, 1}}, sky);
    const WayOut<Vec2d> way = way_out(a, b);

    for (const Vec2d axis : {Vec2d{1, 0}, Vec2d{0, 1}}) {
        const Vec2d through{-5.3, -3.4}, aside{axis.y * 0.14, axis.x * 0.14};
        const Interval<double> of_a = project(a, axis), of_b = project(b, axis);
        const WayOut<Vec2d> along = way_out(of_a, of_b, axis);
        figure.axis(through, axis, border);
        figure.shadow(of_a, axis, through + aside, sky);
        figure.shadow(of_b, axis, through - aside, amber);
        const Interval<double> shared{std::max(of_a.low, of_b.low), std::min(of_a.high, of_b.high)};
        figure.shadow(shared, axis, through, along.collides() ? coral : teal, 4);
        figure.show(axis.x > 0 ? "Overlap across" : "Overlap up", along.depth, along.collides() ? coral : teal);
    }
    figure.shape(outline_of(b), amber);
    figure.shape(outline_of(a), sky);
    figure.way_out_of(outline_of(a), a.centre, way);
}

}  // namespace

Lesson boxes() {
    return {"boxes", "The shortest way out",
            "Two upright boxes overlap only if their shadows overlap both across and up. One gap is enough to "
            "prove that they are apart.\n\n"
            "If there is no gap, each axis offers a way out, as long as its overlap. The shorter is the minimum "
            "translation vector: the least move that parts them.",
            "Find where the way out flips from up to sideways. Then shrink the blue box and put it inside the "
            "other.",
            draw};
}

}  // namespace wobble::lessons
