#include <wobble/geometry/closest.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Points wall = outline_of(figure.box("wall", {{-0.5, -0.5}, {4, 1}}, muted));
    const Vec2d before = figure.handle("before", {-4, 2.5}, amber), now = figure.handle("now", {2, -1}, sky);
    const ClosestFeature<double> nearest = closest_feature<double>(wall, now);
    const std::optional<Hit<double>> entry = cast<double>(Ray<double>{before, now - before}, wall);

    figure.scenery(wall);
    figure.arrow(before, now, amber, 2);
    figure.label("last step", before, amber);
    figure.label("now", now, sky, {1, 0});
    figure.show("Depth below the nearest side", -nearest.distance, sky);
    if (!entry) return figure.verdict("The point has not reached the wall", teal);
    if (entry->time == 0) return figure.verdict("It started inside, so nothing says where it came in", amber);

    const Vec2d entered = lerp(before, now, entry->time);
    const double depth = dot(entered - now, entry->normal);
    const bool inside = nearest.distance < 0, right = inside && dot(nearest.normal, entry->normal) > 0.5;
    figure.dot_at(entered, amber);
    figure.arrow(now, now + entry->normal * depth, teal);
    figure.label("way it came", now + entry->normal * depth, teal, entry->normal);
    if (inside && !right) {
        figure.arrow(now, nearest.point, coral);
        figure.label("shortest way", nearest.point, coral, nearest.normal);
    }
    figure.show("Depth below the side it entered", depth, teal);
    figure.verdict(right    ? "The shortest way out is the right one"
                   : inside ? "It leaves by the wrong side"
                            : "It went right through",
                   right ? teal : coral);
}

}  // namespace

Lesson too_deep() {
    return {"too-deep", "Too deep",
            "The shortest way out knows nothing of the past. Once a point is more than half way through a wall, "
            "the shortest way is out of the far side, and the wall helps it through.\n\n"
            "The cure is to remember where the point was. The side that its path crossed is the side to push it "
            "back to.",
            "Pull the point back until both ways agree. Then make the wall thinner, or go in near a corner.", draw};
}

}  // namespace wobble::lessons
