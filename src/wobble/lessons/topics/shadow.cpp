#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Vec2d pivot{0, -2.5};
    const Vec2d axis = figure.dial("axis", {4.5, 0.6}, text, pivot);
    Box<double> box{figure.handle("box", {0, 1}, text)};
    const Vec2d across = figure.handle("width", {2, 1}, amber, box.centre);
    box.turn = normalized(across);
    box.half = {length(across), figure.slider("Half height", 1.2, 0.2, 2.5)};
    const Vec2d up = perp(box.turn) * box.half.y;
    const Interval<double> whole = project(box, axis);

    figure.grip("box", outline_of(box));
    figure.axis(pivot, axis);
    for (const Vec2d corner : box.corners()) {
        const double at = dot(corner, axis);
        if (at < whole.low + 1e-6 || at > whole.high - 1e-6)
            figure.dashes(corner, pivot + axis * dot(corner - pivot, axis), muted);
    }
    figure.dashes(box.centre, pivot + axis * dot(box.centre - pivot, axis), faint);
    figure.shape(outline_of(box), sky);
    figure.arrow(box.centre, box.centre + across, amber);
    figure.arrow(box.centre, box.centre + up, teal);
    const double middle = dot(box.centre, axis), of_width = std::abs(dot(across, axis));
    figure.shadow(whole, axis, pivot, sky);
    figure.shadow({middle, middle + of_width}, axis, pivot - perp(axis) * 0.2, amber);
    figure.shadow({middle + of_width, whole.high}, axis, pivot - perp(axis) * 0.2, teal);

    figure.show("Axis", axis);
    figure.show("Shadow of the half width", of_width, amber);
    figure.show("Shadow of the half height", std::abs(dot(up, axis)), teal);
    figure.show("Their sum", box.reach(axis));
    figure.show("Length of the shadow", whole.high - whole.low, sky);
}

}  // namespace

Lesson shadow() {
    return {"shadow", "A box's shadow",
            "Shine a light straight at an axis, and a shape casts a shadow on it: from its least projection to "
            "its greatest.\n\n"
            "A box needs no corners for this. Project its half width and its half height, drop the signs and add. "
            "The shadow reaches that far on each side of the centre.",
            "Turn the box until its shadow is longest. Which line in the box is then parallel to the axis?", draw};
}

}  // namespace wobble::lessons
