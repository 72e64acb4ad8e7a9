#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Vec2d contact{0, -1.5};
    const Vec2d along = figure.dial("slope", {4.5, 0}, muted, contact), normal = perp(along);
    const auto above_ground = [&](Vec2d p) { return p - normal * std::min(0.0, dot(p, normal)); };
    const Vec2d before = -figure.handle("ball", {-4, 3}, amber, contact, above_ground);
    const double restitution = figure.slider("Bounce", 0.6, 0, 1), friction = figure.slider("Friction", 0.2, 0, 1);

    const double approach = std::max(0.0, -dot(before, normal)), slide = dot(before, along);
    const double push = (1 + restitution) * approach;
    const double rub = std::clamp(slide, -friction * push, friction * push);
    const Vec2d after = before + normal * push - along * rub;

    figure.scenery(half_plane(contact, -along));
    figure.dashes(contact, contact + normal * 4.5, faint);
    for (const auto& [from, velocity] : {std::pair{contact - before, before}, {contact, after}}) {
        const Vec2d elbow =
            from == contact ? from + along * dot(velocity, along) : from + normal * dot(velocity, normal);
        figure.arrow(from, elbow, from == contact ? teal : violet, 2);
        figure.arrow(elbow, from + velocity, from == contact ? violet : teal, 2);
    }
    figure.arrow(contact - before, contact, amber);
    figure.arrow(contact, contact + after, sky);
    figure.label("before", contact - before, amber);
    figure.label("after", contact + after, sky);

    figure.show("Normal part, before", dot(before, normal), violet);
    figure.show("Normal part, after", dot(after, normal), violet);
    figure.show("Sliding part, before", slide, teal);
    figure.show("Sliding part, after", slide - rub, teal);
    figure.show("Share of energy kept", length(before) > 0 ? length_squared(after) / length_squared(before) : 1);
    figure.verdict(approach == 0  ? "It does not hit the surface"
                   : rub == slide ? "Friction stops the slide"
                                  : "It skids on",
                   rub == slide ? amber : teal);
}

}  // namespace

Lesson bounce() {
    return {"bounce", "Friction and bounce",
            "Split a velocity in two: the part along the surface's normal, and the part that slides. Bounce "
            "reverses the first and keeps a fraction of it.\n\n"
            "Friction takes from the second, by at most the coefficient times the change in the first. It can "
            "stop a slide, but never reverse one.",
            "Bring the ball in more steeply until friction stops the slide. Then tilt the ground.", draw};
}

}  // namespace wobble::lessons
