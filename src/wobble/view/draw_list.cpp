#include <wobble/view/draw_list.hpp>

#include <array>
#include <numbers>

namespace wobble::view {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Rect unclipped{{-1e4F, -1e4F}, {2e4F, 2e4F}};

// Chords short enough to stay within about a tenth of a pixel of the arc.
void append_arc(std::vector<Vec2f>& points, Vec2f centre, float radius, float from, float to) {
    const float chords = std::ceil(std::abs(to - from) * std::sqrt(std::abs(radius)) * 1.2F);
    const int steps = chords < 512 ? std::max(2, static_cast<int>(chords)) : 512;
    for (int i = 0; i <= steps; ++i) {
        const float angle = from + (to - from) * static_cast<float>(i) / static_cast<float>(steps);
        points.push_back(centre + Vec2f{std::cos(angle), std::sin(angle)} * radius);
    }
}

bool visible(Stroke stroke) { return stroke.color.a > 0 && stroke.width > 0; }

}  // namespace

void DrawList::add(Item item, std::span<const Vec2f> points) {
    float sum = item.radius;
    for (const Vec2f p : points) sum += p.x + p.y;
    if (!std::isfinite(sum)) return;  // Cairo would refuse the rest of the picture
    item.first = static_cast<std::uint32_t>(points_.size());
    item.count = static_cast<std::uint32_t>(points.size());
    points_.insert(points_.end(), points.begin(), points.end());
    items_.push_back(item);
}

void DrawList::add_dashes(std::span<const Vec2f> points, bool closed, Stroke stroke) {
    constexpr float most_dashes = 4000;  // on one segment: zoomed far in, it can be millions of pixels long
    const Item dash{Kind::polyline, {}, stroke.color, stroke.width};
    std::vector<Vec2f> run{points[0]};
    bool inked = true;
    float left = stroke.dash;
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        const Vec2f a = points[i - 1], b = points[i % points.size()];
        const float span = distance(a, b);
        if (!std::isfinite(span)) return;
        float along = 0;
        while (span - along > left) {
            along += left;
            run.push_back(lerp(a, b, along / span));
            if (inked) add(dash, run);
            run = {run.back()};
            inked = !inked;
            left = std::max(stroke.dash, span / most_dashes);
        }
        left -= span - along;
        run.push_back(b);
    }
    if (inked) add(dash, run);
}

void DrawList::polygon(std::span<const Vec2f> outline, Color fill, Stroke stroke) {
    if (outline.size() < 3) return;
    const bool solid_line = visible(stroke) && stroke.dash <= 0;
    if (solid_line) {
        add({Kind::polygon, fill, stroke.color, stroke.width}, outline);
        return;
    }
    if (fill.a > 0) add({Kind::polygon, fill}, outline);
    if (visible(stroke)) add_dashes(outline, true, stroke);
}

void DrawList::polygon(std::initializer_list<Vec2f> outline, Color fill, Stroke stroke) {
    polygon(std::span(outline.begin(), outline.size()), fill, stroke);
}

void DrawList::circle(Vec2f centre, float radius, Color fill, Stroke stroke) {
    if (!(radius > 0)) return;
    const bool solid_line = visible(stroke) && stroke.dash <= 0;
    add({Kind::circle, fill, solid_line ? stroke.color : Color{}, solid_line ? stroke.width : 0, radius}, {&centre, 1});
    if (visible(stroke) && !solid_line) arc(centre, radius, 0, 2 * pi, stroke);
}

void DrawList::rect(Rect rect, Color fill, float corner_radius, Stroke stroke) {
    const float radius = std::min({corner_radius, rect.size().x / 2, rect.size().y / 2});
    const bool round = radius > 0;
    const auto [low, high] = rect.grown(round ? -radius : 0);
    const std::array<Vec2f, 4> corners{high, Vec2f{low.x, high.y}, low, Vec2f{high.x, low.y}};
    if (!round) return polygon(corners, fill, stroke);
    std::vector<Vec2f> outline;
    float angle = 0;
    for (const Vec2f corner : corners) {
        append_arc(outline, corner, radius, angle, angle + pi / 2);
        angle += pi / 2;
    }
    polygon(outline, fill, stroke);
}

void DrawList::polyline(std::span<const Vec2f> points, Stroke stroke) {
    if (points.size() < 2 || !visible(stroke)) return;
    if (stroke.dash > 0) return add_dashes(points, false, stroke);
    add({Kind::polyline, {}, stroke.color, stroke.width}, points);
}

void DrawList::line(Vec2f from, Vec2f to, Stroke stroke) { polyline(std::array{from, to}, stroke); }

void DrawList::arc(Vec2f centre, float radius, float from, float to, Stroke stroke) {
    std::vector<Vec2f> points;
    append_arc(points, centre, radius, from, to);
    polyline(points, stroke);
}

void DrawList::arrow(Vec2f from, Vec2f to, Stroke stroke) {
    const float span = distance(from, to);
    if (!(span > 1)) return;
    const Vec2f along = (to - from) / span;
    const float head = std::min(5 + 2.5F * stroke.width, 0.7F * span);
    const Vec2f base = to - along * head, wing = perp(along) * (0.42F * head);
    line(from, base, stroke);
    polygon({to, base + wing, base - wing}, stroke.color);
}

void DrawList::text(std::string string, Vec2f anchor, const TextStyle& style) {
    if (string.empty() || style.color.a == 0 || !(style.size > 0) || !std::isfinite(anchor.x + anchor.y)) return;
    items_.push_back({.kind = Kind::text, .first = static_cast<std::uint32_t>(texts_.size())});
    texts_.push_back({std::move(string), anchor, style});
}

Rect DrawList::clip() const { return clips_.empty() ? unclipped : clips_.back(); }

void DrawList::add_clip() { add({Kind::clip}, std::array{clip().low, clip().high}); }

void DrawList::push_clip(Rect rect) {
    const Vec2f low = max_each(rect.low, clip().low);
    clips_.push_back({low, max_each(low, min_each(rect.high, clip().high))});
    add_clip();
}

void DrawList::pop_clip() {
    clips_.pop_back();
    add_clip();
}

void DrawList::clear() {
    background = palette::background;
    items_.clear();
    points_.clear();
    texts_.clear();
    clips_.clear();
}

}  // namespace wobble::view
