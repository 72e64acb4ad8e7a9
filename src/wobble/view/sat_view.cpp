#include <wobble/view/sat_view.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/sat.hpp>

namespace wobble::view {
namespace {

// The deciding axis, and as many others as can be told apart: a blob has dozens.
std::vector<Vec2d> axes_to_show(Vec2d deciding, const std::vector<Vec2d>& a, const std::vector<Vec2d>& b) {
    const double least_sine = a.size() + b.size() <= 8 ? 0.02 : 0.4;
    std::vector<Vec2d> axes{deciding};
    for (const auto* hull : {&a, &b}) {
        for (std::size_t i = 0; i < hull->size(); ++i) {
            const Vec2d axis = normalized(perp((*hull)[(i + 1) % hull->size()] - (*hull)[i]));
            const auto alike = [&](Vec2d other) { return std::abs(cross(axis, other)) < least_sine; };
            if (std::ranges::none_of(axes, alike)) axes.push_back(axis);
        }
    }
    return axes;
}

}  // namespace

std::string draw_sat(DrawList& list, const Camera& camera, std::span<const Vec2d> a, Color a_color,
                     std::span<const Vec2d> b, Color b_color) {
    const std::vector<Vec2d> hulls[] = {convex_hull(a), convex_hull(b)};
    if (hulls[0].size() < 3 || hulls[1].size() < 3) return "A body with no area has no axes";
    const Color colors[] = {a_color, b_color};
    const auto verdict = way_out<double>(hulls[0], hulls[1]);
    Aabbd box = bounds<double>(hulls[0]);
    box.include(bounds<double>(hulls[1]));
    const double pixel = 1 / camera.scale, reach = length(box.size()) / 2 + 16 * pixel;

    const std::vector<Vec2d> axes = axes_to_show(verdict.axis, hulls[0], hulls[1]);
    for (const Vec2d& axis : axes) {
        const bool deciding = &axis == axes.data();
        // Each axis is drawn to one side of the pair, above it where there is a choice.
        const Vec2d side = perp(axis) * (axis.x >= 0 ? 1.0 : -1.0), middle = box.centre() + side * reach;
        const auto on_axis = [&](double along, double aside) {
            return camera.to_screen(middle + axis * (along - dot(middle, axis)) + side * (aside * pixel));
        };
        list.line(camera.to_screen(middle - axis * reach), camera.to_screen(middle + axis * reach),
                  {deciding ? palette::text : palette::faint});
        Interval<double> shadows[2];
        for (const int i : {0, 1}) {
            shadows[i] = project<Vec2d>(hulls[i], axis);
            list.line(on_axis(shadows[i].low, 10 * i - 5), on_axis(shadows[i].high, 10 * i - 5),
                      {colors[i].faded(deciding ? 1 : 0.6F), 4});
            for (const Vec2d corner : hulls[i]) {
                const double along = dot(corner, axis);
                if (!deciding || (along > shadows[i].low && along < shadows[i].high)) continue;
                list.line(camera.to_screen(corner), on_axis(along, 0), {colors[i].faded(0.6F), 1, 4});
            }
        }
        const double from = std::max(shadows[0].low, shadows[1].low), to = std::min(shadows[0].high, shadows[1].high);
        list.line(on_axis(from, 0), on_axis(to, 0),
                  {from > to ? palette::good : palette::danger, deciding ? 4.0F : 2.0F});
    }
    for (const int i : {0, 1}) list.polygon(camera.to_screen(hulls[i]), {}, {colors[i], 1});
    const Vec2f centre = camera.to_screen(centroid<double>(hulls[0]));
    if (!verdict.collides()) return fmt::format("Apart: an axis shows a gap of {:.1f} mm", -1000 * verdict.depth);
    list.arrow(centre, centre + Vec2d{verdict.axis.x, -verdict.axis.y}.as<float>() * 40, {palette::highlight, 2});
    return fmt::format("Colliding: no axis shows a gap. The shortest way out is {:.1f} mm", 1000 * verdict.depth);
}

}  // namespace wobble::view
