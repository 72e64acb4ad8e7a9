#include <wobble/geometry/sweep.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

void draw(Figure& figure) {
    const Box<double> wall{figure.handle("wall", {1, 0}, muted, {0, -3.2},
                                         [](Vec2d p) {
                                             return Vec2d{p.x, 0};
                                         }) +
                               Vec2d{0, -0.2},
                           {0.1, 3}};
    const Vec2d start{-5, 0}, half{0.3, 0.3};
    const auto level = [](Vec2d p) { return Vec2d{std::max(p.x, 0.0), 0}; };
    const Vec2d travel = figure.handle("end", {10, 0}, sky, start, level);
    const int samples = static_cast<int>(figure.slider("Samples", 4, 2, 24, 1));
    const auto box_at = [&](double time, double lane) {
        return Box<double>{start + travel * time + Vec2d{0, lane}, half};
    };
    const auto collides = [&](double time) { return way_out(box_at(time, 0), wall).collides(); };
    const std::optional<Hit<double>> swept = sweep<double>(box_at(0, 0).corners(), travel, wall.corners());

    figure.grip("wall", outline_of(wall));
    figure.scenery(outline_of(wall));
    const auto lane = [&](const std::string& name, double y, int tests, std::optional<double> time) {
        const Color color = time ? teal : swept ? coral : muted;
        figure.label(name, start + Vec2d{-0.55, y + 0.7}, text, {1, 0});
        figure.dashes(box_at(0, y).centre, box_at(1, y).centre, faint);
        for (int i = 1; i <= tests; ++i) figure.ghost(outline_of(box_at(static_cast<double>(i) / tests, y)), faint);
        if (tests == 0)
            figure.tint(outline_of(Aabbd{box_at(0, y).centre - half, box_at(time.value_or(1), y).centre + half}),
                        sky.faded(0.12f));
        figure.shape(outline_of(box_at(0, y)), sky);
        figure.shape(outline_of(box_at(time.value_or(1), y)), color);
        figure.show(name, time ? "hit at time " + written(*time) : swept ? "missed it" : "no hit", color);
    };
    figure.show("Travel in one step", travel.x, sky);
    figure.show("Gap between samples", travel.x / samples);
    figure.show("Box and wall together", 2 * (half.x + wall.half.x));
    lane("One test", 2, 1, multisample<double>(1, collides));
    lane("Samples", 0, samples, multisample<double>(samples, collides));
    lane("Sweep", -2, 0, swept ? std::optional(swept->time) : std::nullopt);
}

}  // namespace

Lesson fast() {
    return {"fast", "Fast objects",
            "A test at the end of each step misses whatever the object jumped over. Testing at samples along the "
            "way helps, until the gap between them is wider than the object and the wall together.\n\n"
            "A sweep works out when the shadows meet on each axis. It cannot miss, and it gives the time of "
            "impact.",
            "How many samples catch the wall wherever you put it? Work it out from the numbers first.", draw};
}

}  // namespace wobble::lessons
