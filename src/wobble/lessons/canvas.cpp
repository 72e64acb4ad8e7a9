#include <wobble/lessons/canvas.hpp>

#include <numbers>

#include <wobble/geometry/portable_math.hpp>

namespace wobble::lessons {
namespace {

constexpr double out_of_sight = 40;

}  // namespace

Canvas::Canvas(view::DrawList& list, view::Rect area) : list_(list), camera_{area} {
    camera_.fit({{-6, -4}, {6, 4}}, 0);
}

std::vector<Vec2f> Canvas::on_screen(std::span<const Vec2d> points) const {
    std::vector<Vec2f> pixels;
    for (const Vec2d p : points) pixels.push_back(camera_.to_screen(p));
    return pixels;
}

void Canvas::paper() {
    const Aabbd seen = camera_.visible();
    for (double x = std::ceil(seen.low.x); x < seen.high.x; ++x) line({x, seen.low.y}, {x, seen.high.y}, grid, 1);
    for (double y = std::ceil(seen.low.y); y < seen.high.y; ++y) line({seen.low.x, y}, {seen.high.x, y}, grid, 1);
}

void Canvas::line(Vec2d from, Vec2d to, Color color, float width) {
    list_.line(camera_.to_screen(from), camera_.to_screen(to), {color, width});
}

void Canvas::dashes(Vec2d from, Vec2d to, Color color) {
    list_.line(camera_.to_screen(from), camera_.to_screen(to), {color, 1.25f, 5});
}

void Canvas::axis(Vec2d through, Vec2d along, Color color) {
    line(through - normalized(along) * out_of_sight, through + normalized(along) * out_of_sight, color, 1.25f);
}

void Canvas::arrow(Vec2d from, Vec2d to, Color color, float width) {
    list_.arrow(camera_.to_screen(from), camera_.to_screen(to), {color, width});
}

void Canvas::dot_at(Vec2d at, Color color, float pixels) { list_.circle(camera_.to_screen(at), pixels, color); }

void Canvas::shape(std::span<const Vec2d> outline, Color color) {
    list_.polygon(on_screen(outline), color.faded(0.2f), {color, 2});
}

void Canvas::tint(std::span<const Vec2d> outline, Color color) { list_.polygon(on_screen(outline), color); }

void Canvas::ghost(std::span<const Vec2d> outline, Color color) {
    list_.polygon(on_screen(outline), {}, {color, 1.5f, 5});
}

void Canvas::scenery(std::span<const Vec2d> outline) { list_.polygon(on_screen(outline), solid, {solid_edge, 2}); }

void Canvas::shadow(Interval<double> interval, Vec2d along, Vec2d through, Color color, float width) {
    const Vec2d zero = through - along * dot(through, along);
    line(zero + along * interval.low, zero + along * interval.high, color, width);
}

void Canvas::label(const std::string& words, Vec2d at, Color color, Vec2d away) {
    const Vec2f out = normalized(Vec2d{away.x, -away.y}).as<float>();
    const view::Align align = out.x > 0.5f    ? view::Align::left
                              : out.x < -0.5f ? view::Align::right
                                              : view::Align::centre;
    list_.text(words, camera_.to_screen(at) + Vec2f{out.x * 16, out.y * 22},
               {14, color, align, view::VAlign::middle, true, true});
}

Points outline_of(const Box<double>& box) {
    const auto corners = box.corners();
    return {corners.begin(), corners.end()};
}

Points outline_of(const Aabbd& box) { return outline_of(Box<double>{box.centre(), box.size() / 2}); }

Points circle_outline(Vec2d centre, double radius) {
    Points points;
    for (int i = 0; i < 64; ++i) points.push_back(centre + portable::direction(i * std::numbers::pi / 32) * radius);
    return points;
}

Points shifted(Points points, Vec2d by) {
    for (Vec2d& p : points) p += by;
    return points;
}

Points half_plane(Vec2d through, Vec2d along) {
    const Vec2d turn = normalized(along);
    return outline_of(Box<double>{through + perp(turn) * out_of_sight, {out_of_sight, out_of_sight}, turn});
}

}  // namespace wobble::lessons
