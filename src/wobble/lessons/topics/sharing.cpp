#include <wobble/geometry/polygon.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Vec2d a = figure.handle("A", {-4, 0.5}, amber), b = figure.handle("B", {4, 0.5}, amber);
    const Vec2d p = figure.handle("P", {-2, -1.5}, sky);
    const double lightness = 1 / figure.slider("Mass of P", 1, 0.2, 5, 0.1);  // each end has a mass of 1

    const Vec2d normal = perp(normalized(b - a));
    const double t = closest_on_segment(a, b, p);
    const Vec2d contact = lerp(a, b, t);
    const double depth = t > 0 && t < 1 ? std::max(0.0, dot(contact - p, normal)) : 0;
    const double push = depth / (lightness + (1 - t) * (1 - t) + t * t);
    const Vec2d new_a = a - normal * (push * (1 - t)), new_b = b - normal * (push * t),
                new_p = p + normal * (push * lightness);

    figure.tint(Points{a, a - normal * 30, b - normal * 30, b}, amber.faded(0.07f));
    figure.line(a, b, amber, 3);
    figure.dashes(p, contact, muted);
    figure.dot_at(contact, amber, 4);
    figure.label("t = " + written(t), contact, text, normal);
    figure.label("A", a, amber, normal);
    figure.label("B", b, amber, normal);
    figure.label("P", p, sky, -normal);
    if (depth > 0) {
        figure.line(new_a, new_b, teal);
        figure.arrow(a, new_a, amber, 2);
        figure.arrow(b, new_b, amber, 2);
        figure.arrow(p, new_p, sky, 2);
        for (const Vec2d point : {new_a, new_b, new_p}) figure.dot_at(point, teal, 4);
    }

    figure.show("Depth", depth);
    figure.show("A moves", distance(a, new_a), amber);
    figure.show("B moves", distance(b, new_b), amber);
    figure.show("P moves", distance(p, new_p), sky);
    figure.show("Sum of mass × move", length(new_a - a + new_b - b + (new_p - p) / lightness), teal);
    figure.verdict(depth > 0 ? "P and the edge meet on the green line" : "P is outside, so nothing moves",
                   depth > 0 ? teal : muted);
}

}  // namespace

Lesson sharing() {
    return {"sharing", "Sharing a correction",
            "When a point sinks into a soft body's edge, all three points must give way. If it is a fraction t of "
            "the way from A to B, then A takes 1 − t of the push and B takes t, like two people carrying a load "
            "on a pole.\n\n"
            "The push is just large enough to close the gap. It is equal and opposite, so momentum is kept.",
            "Put P under the middle, then close to A. Then make it heavy: who does the moving now?", draw};
}

}  // namespace wobble::lessons
