#include <numbers>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Vec2d origin{-2, -2};
    const Vec2d a = figure.handle("a", {3, 4}, sky, origin), b = figure.handle("b", {6, 1}, amber, origin);
    const Vec2d along = normalized(b), normal = perp(along), projection = along * dot(a, along);

    figure.axis(origin, along, border);
    figure.axis(origin, normal, border);
    figure.dashes(origin + a, origin + projection, muted);
    figure.dashes(origin + a, origin + a - projection, faint);
    figure.line(origin, origin + projection, teal.faded(0.6f), 10);
    figure.arrow(origin, origin + normal, violet);
    figure.arrow(origin, origin + b, amber);
    figure.arrow(origin, origin + a, sky);
    figure.dot_at(origin, text);
    figure.label("a", origin + a, sky, a);
    figure.label("b", origin + b, amber, b);
    figure.label("normal", origin + normal, violet, -along);
    figure.label("projection", origin + projection / 2, teal, normal * -dot(a, normal));

    figure.show("a", a, sky);
    figure.show("b", b, amber);
    figure.show("Length of a", length(a), sky);
    figure.show("Dot product", dot(a, b));
    figure.show("Angle between",
                written(portable::atan2(std::abs(cross(a, b)), dot(a, b)) * 180 / std::numbers::pi) + "°");
    figure.show("Projection of a on b", dot(a, along), teal);
    figure.show("Unit normal of b", normal, violet);
}

}  // namespace

Lesson vectors() {
    return {"vectors", "Vectors",
            "A vector is a step: so far across, so far up. The dot product, a.x × b.x + a.y × b.y, says how much "
            "two steps agree. Divide it by the length of b and you have the projection: how far a goes in b's "
            "direction.\n\n"
            "Swap b's parts and negate one, and you have its normal, at a right angle to it.",
            "Make the dot product zero, then negative. What is the angle each time?", draw};
}

}  // namespace wobble::lessons
