#include <wobble/view/plot/curves.hpp>

#include <cmath>
#include <unordered_set>

namespace wobble::view {
namespace {

Stroke stroke_of(const Curve& curve) {
    return curve.look == Curve::Look::dashed ? Stroke{legible(curve.color), 1.3F, 4}
                                             : Stroke{legible(curve.color), 1.6F};
}

// Cuts the segment to the box (Liang and Barsky). False if none of it is inside.
bool clip_segment(Vec2d& a, Vec2d& b, const Aabbd& box) {
    double enter = 0, leave = 1;
    const auto slab = [&](double from, double change, double low, double high) {
        if (change == 0) return from >= low && from <= high;
        enter = std::max(enter, std::min((low - from) / change, (high - from) / change));
        leave = std::min(leave, std::max((low - from) / change, (high - from) / change));
        return enter <= leave;
    };
    const Vec2d start = a, change = b - a;
    if (!slab(a.x, change.x, box.low.x, box.high.x) || !slab(a.y, change.y, box.low.y, box.high.y)) return false;
    if (enter > 0) a = start + change * enter;
    if (leave < 1) b = start + change * leave;
    return true;
}

// Keeps the highest and lowest point in each half pixel of x, so that no peak is lost.
std::vector<Vec2f> envelope(const std::vector<Vec2f>& points) {
    std::vector<Vec2f> kept{points.front()};
    for (std::size_t first = 1, end = 1; first < points.size(); first = end) {
        std::size_t top = first, bottom = first;
        for (; end < points.size() && (end == first || std::abs(points[end].x - points[first].x) < 0.5F); ++end) {
            if (points[end].y < points[top].y) top = end;
            if (points[end].y >= points[bottom].y) bottom = end;
        }
        kept.push_back(points[std::min(top, bottom)]);
        if (top != bottom) kept.push_back(points[std::max(top, bottom)]);
    }
    if (kept.back() != points.back()) kept.push_back(points.back());
    return kept;
}

void draw_line(DrawList& list, const Curve& curve, const Axes& axes, bool path) {
    const Vec2d margin{axes.x.size() / 50, axes.y.size() / 10};
    const Aabbd box{Vec2d{axes.x.low, axes.y.low} - margin, Vec2d{axes.x.high, axes.y.high} + margin};
    std::vector<Vec2f> run;
    const auto flush = [&] {
        if (run.size() > 1) list.polyline(path ? run : envelope(run), stroke_of(curve));
        run.clear();
    };
    for (std::size_t i = 1; i < curve.x.size(); ++i) {
        const Vec2d end{curve.x[i], curve.y[i]};
        Vec2d a{curve.x[i - 1], curve.y[i - 1]}, b = end;
        if (!std::isfinite(a.x + a.y + b.x + b.y) || !clip_segment(a, b, box)) {
            flush();
            continue;
        }
        if (run.empty()) run.push_back(axes.to_screen(a));
        const Vec2f next = axes.to_screen(b);
        if (!path || length_squared(next - run.back()) > 1 || i + 1 == curve.x.size()) run.push_back(next);
        if (b != end) flush();
    }
    flush();
}

void draw_dots(DrawList& list, const Curve& curve, const Axes& axes) {
    std::vector<Vec2f> dots;
    std::unordered_set<long> cells;  // of 2 px: a second dot in one would not show
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
        const Vec2f at = axes.to_screen({curve.x[i], curve.y[i]});
        if (axes.area.grown(3).contains(at) &&
            cells.insert(std::lround(at.x / 2) * 65536 + std::lround(at.y / 2)).second)
            dots.push_back(at);
    }
    const float radius = dots.size() > 400 ? 1.3F : dots.size() > 60 ? 2 : 3;
    for (const Vec2f at : dots) list.circle(at, radius, legible(curve.color));
}

bool has_dots(const Curve& curve) {
    return curve.look == Curve::Look::dots || curve.look == Curve::Look::line_and_dots;
}

}  // namespace

void draw_curve(DrawList& list, const Curve& curve, const Axes& axes, bool path) {
    if (curve.look != Curve::Look::dots) draw_line(list, curve, axes, path);
    if (has_dots(curve)) draw_dots(list, curve, axes);
}

void draw_swatch(DrawList& list, const Curve& curve, Vec2f from, float length) {
    if (curve.look != Curve::Look::dots) list.line(from, from + Vec2f{length, 0}, stroke_of(curve));
    if (has_dots(curve)) list.circle(from + Vec2f{length / 2, 0}, 2.5F, legible(curve.color));
}

}  // namespace wobble::view
