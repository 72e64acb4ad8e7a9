#include <cmath>

#include <fmt/format.h>

#include <wobble/view/plot/plot.hpp>
#include <wobble/view/plot/ticks.hpp>

namespace wobble::view {
namespace {

struct Reading {
    const Curve* curve = nullptr;
    Vec2d value;
    float gap = std::numeric_limits<float>::infinity();  // px from the pointer
};

// On a path, the nearest point; otherwise the nearest in x.
Reading read(const Curve& curve, const Axes& axes, Vec2f pointer, bool path) {
    Reading nearest{&curve};
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
        const Vec2d value{curve.x[i], curve.y[i]};
        const Vec2f offset = axes.to_screen(value) - pointer;
        const float gap = path ? length(offset) : std::abs(offset.x);
        if (gap < nearest.gap && std::isfinite(value.y)) nearest = {&curve, value, gap};
    }
    return nearest;
}

// Enough to tell apart values a thousandth of the axis from each other.
std::string reading_text(double value, Extent extent, bool is_log) {
    if (is_log) return number_text(std::pow(10, value));
    const double ratio = std::max(std::abs(value) / extent.size(), 1.0);
    return number_text(value, std::min(4 + static_cast<int>(std::log10(ratio)), 9));
}

}  // namespace

void draw_cursor(DrawList& list, const Plot& plot, const Axes& axes, Vec2f pointer) {
    std::vector<Reading> readings;
    for (const Curve& curve : plot.curves)
        if (!curve.label.empty() || plot.curves.size() == 1) readings.push_back(read(curve, axes, pointer, plot.path));
    if (readings.empty()) return;
    const Reading nearest = std::ranges::min(readings, {}, &Reading::gap);
    if (!std::isfinite(nearest.gap)) return;
    // A curve that has ended by here has nothing to say.
    std::erase_if(readings, [&](const Reading& reading) { return reading.gap > nearest.gap + 12; });

    const float x = axes.to_screen(nearest.value).x;
    list.push_clip(axes.area);
    list.line({x, axes.area.low.y}, {x, axes.area.high.y}, {palette::muted.faded(0.7F), 1});
    for (const Reading& reading : readings)
        list.circle(axes.to_screen(reading.value), 3.5F, reading.curve->color, {palette::background, 1.5F});
    list.pop_clip();

    std::vector<std::pair<std::string, Color>> lines{
        {fmt::format("{}  {}", plot.x_label, reading_text(nearest.value.x, axes.x, plot.log_x)), palette::text}};
    for (const Reading& reading : readings) {
        const std::string& name = reading.curve->label.empty() ? plot.y_label : reading.curve->label;
        lines.emplace_back(fmt::format("{}  {}", name, reading_text(reading.value.y, axes.y, plot.log_y)),
                           reading.curve->color);
    }
    TextStyle style{.size = 12, .tabular = true};
    constexpr float line_height = 16, padding = 6, offset = 12;
    Vec2f size{0, line_height * static_cast<float>(lines.size()) + 2 * padding};
    for (const auto& line : lines) size.x = std::max(size.x, measure_text(line.first, style).x + 2 * padding);
    Vec2f corner{pointer.x + offset + size.x < axes.area.high.x ? pointer.x + offset : pointer.x - offset - size.x,
                 std::min(axes.area.low.y + padding, axes.area.high.y - size.y)};
    list.rect(rect_at(corner, size), palette::raised.faded(0.94F), 5, {palette::border, 1});
    for (const auto& [text, color] : lines) {
        style.color = color;
        list.text(text, corner + Vec2f{padding, padding}, style);
        corner.y += line_height;
    }
}

}  // namespace wobble::view
