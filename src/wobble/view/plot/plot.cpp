#include <wobble/view/plot/plot.hpp>

#include <cmath>

#include <wobble/view/plot/curves.hpp>
#include <wobble/view/plot/ticks.hpp>

namespace wobble::view {
namespace {

constexpr float swatch_length = 16, gap = 6;

// The least extent that holds what it has been shown.
class Reach {
public:
    void include(double value) {
        if (!std::isfinite(value)) return;
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
    }
    Extent extent(double margin) const {
        if (low_ > high_) return {};
        const double size = high_ - low_, middle = (low_ + high_) / 2;
        // A constant, to single precision, is a level line and not a picture of its rounding.
        const bool level = size <= std::max(1e-6 * std::abs(middle), 1e-30);
        const double half = level ? (middle == 0 ? 1 : std::max(std::abs(middle) / 20, 1e-30)) : size * (0.5 + margin);
        return {middle - half, middle + half};
    }

private:
    double low_ = std::numeric_limits<double>::infinity(), high_ = -std::numeric_limits<double>::infinity();
};

Extent x_extent(const Figure& figure) {
    Reach reach;
    double margin = 0;
    for (const Plot& plot : figure.plots) {
        if (plot.x) return *plot.x;
        for (const Curve& curve : plot.curves) {
            for (const double x : curve.x) reach.include(x);
            if (plot.path || curve.look == Curve::Look::line_and_dots ||
                (curve.look == Curve::Look::dots && curve.x.size() < 100))
                margin = 0.04;
        }
    }
    return reach.extent(margin);
}

Extent y_extent(const Plot& plot, Extent x) {
    if (plot.y) return *plot.y;
    Reach reach;
    for (const Curve& curve : plot.curves) {
        // The points next to the edges count too, since their lines are in view.
        for (std::size_t i = 0; i < curve.x.size(); ++i) {
            const auto [low, high] =
                std::minmax({curve.x[i - (i > 0)], curve.x[i], curve.x[i + (i + 1 < curve.x.size())]});
            if (high >= x.low && low <= x.high) reach.include(curve.y[i]);
        }
    }
    return reach.extent(0.07);
}

// In rows above the plot, where it hides no data. Returns its height; without a list it only measures.
float legend(DrawList* list, const Plot& plot, Vec2f corner, float width, TextStyle style) {
    // The axis already names a lone curve.
    if (plot.curves.size() == 1 && plot.y_label.starts_with(plot.curves.front().label)) return 0;
    constexpr int most_rows = 4;
    const float row_height = style.size * 1.5F;
    style.valign = VAlign::middle;
    style.color = palette::text;
    int rows = 0;
    float x = 0;
    for (const Curve& curve : plot.curves) {
        if (curve.label.empty()) continue;
        // One that is too long for a row is set smaller.
        TextStyle own = style;
        own.size *=
            std::clamp((width + 2 * style.size - swatch_length - gap) / measure_text(curve.label, style).x, 0.6F, 1.0F);
        const float needed = swatch_length + gap + measure_text(curve.label, own).x;
        if (rows == 0 || x + needed > width) {
            if (rows == most_rows) break;
            ++rows;
            x = 0;
        }
        const Vec2f at = corner + Vec2f{x, (static_cast<float>(rows) - 0.55F) * row_height};
        if (list) {
            draw_swatch(*list, curve, at, swatch_length);
            list->text(curve.label, at + Vec2f{swatch_length + gap, 0}, own);
        }
        x += needed + 3 * gap;
    }
    return static_cast<float>(rows) * row_height;
}

std::vector<Tick> y_ticks(const Plot& plot, const Axes& axes, const TextStyle& style) {
    return (plot.log_y ? log_ticks : ticks)(axes.y, axes.area.size().y / (style.size * 2.4F));
}

// Widens whichever axis has the larger scale. Plots that share their x can change only their y.
void equalise(Axes& axes, bool may_change_x) {
    const auto resized = [](Extent extent, double size) {
        return Extent{(extent.low + extent.high - size) / 2, (extent.low + extent.high + size) / 2};
    };
    const Vec2d size = axes.area.size().as<double>();
    if (may_change_x && axes.y.size() / size.y > axes.x.size() / size.x)
        axes.x = resized(axes.x, axes.y.size() * size.x / size.y);
    axes.y = resized(axes.y, axes.x.size() * size.y / size.x);
}

TextStyle placed(TextStyle style, Align align, VAlign valign) {
    style.align = align;
    style.valign = valign;
    return style;
}

void draw_axes(DrawList& list, const Plot& plot, const Axes& axes, bool lowest, float left, TextStyle style) {
    const Rect& area = axes.area;
    const auto rule = [](double value) { return Stroke{value == 0 ? palette::solid_edge : palette::raised, 1}; };
    list.rect(area, theme() == Theme::light ? palette::stage : palette::background);
    for (const Tick& tick : y_ticks(plot, axes, style)) {
        const float y = std::floor(axes.to_screen({0, tick.value}).y) + 0.5F;
        list.line({area.low.x, y}, {area.high.x, y}, rule(tick.value));
        list.text(tick.label, {area.low.x - gap, y}, placed(style, Align::right, VAlign::middle));
    }
    for (const Tick& tick : (plot.log_x ? log_ticks : ticks)(axes.x, area.size().x / (style.size * 6.5F))) {
        const float x = std::floor(axes.to_screen({tick.value, 0}).x) + 0.5F;
        list.line({x, area.low.y}, {x, area.high.y}, rule(tick.value));
        if (lowest) list.text(tick.label, {x, area.high.y + gap / 2}, placed(style, Align::centre, VAlign::top));
    }
    list.rect(area.grown(0.5F), {}, 0, {palette::border, 1});

    style = placed(style, Align::centre, VAlign::top);
    style.tabular = false;
    if (lowest) list.text(plot.x_label, {area.centre().x, area.high.y + style.size * 1.45F}, style);
    // A long label is set smaller, and may reach into the room that is left for the ticks below.
    const float room = area.size().y + style.size, length = measure_text(plot.y_label, style).x;
    if (length > room) style.size *= std::max(room / length, 0.8F);
    const float overhang = std::max(measure_text(plot.y_label, style).x - area.size().y, 0.0F);
    style.vertical = true;
    list.text(plot.y_label, {left, area.centre().y + (lowest ? overhang / 2 : 0)}, style);
}

}  // namespace

Vec2f Axes::to_screen(Vec2d value) const {
    const Vec2d size = area.size().as<double>();
    const Vec2d offset{(value.x - x.low) / x.size() * size.x, (y.high - value.y) / y.size() * size.y};
    return area.low + Vec2d{std::clamp(offset.x, -1e6, 1e6), std::clamp(offset.y, -1e6, 1e6)}.as<float>();
}

Vec2d Axes::to_value(Vec2f pixel) const {
    const Vec2f offset = pixel - area.low;
    return {x.low + x.size() * offset.x / area.size().x, y.high - y.size() * offset.y / area.size().y};
}

std::vector<Axes> draw_figure(DrawList& list, const Figure& figure, Rect rect) {
    const TextStyle style{.size = figure.text_size > 0  ? figure.text_size
                                  : rect.size().y > 450 ? 14.0F
                                                        : 11.5F,
                          .color = palette::muted,
                          .tabular = true};
    if (!figure.title.empty()) {
        const TextStyle title{.size = style.size * 1.25F, .bold = true, .wrap = rect.size().x};
        list.text(figure.title, rect.low, title);
        rect.low.y += measure_text(figure.title, title).y + gap;
    }
    const float right = std::floor(rect.high.x - style.size * 1.2F), legend_width = rect.size().x - 8 * style.size;
    float free_height = rect.size().y - style.size * 2.8F, weights = 0;
    std::vector<float> headroom;
    for (const Plot& plot : figure.plots) {
        headroom.push_back(legend(nullptr, plot, {}, legend_width, style) + (headroom.empty() ? 2 : gap));
        free_height -= headroom.back();
        weights += plot.weight;
    }

    std::vector<Axes> all;
    const Extent x = x_extent(figure);
    float top = rect.low.y, label_width = 2.6F * style.size;
    for (const Plot& plot : figure.plots) {
        top = std::round(top + headroom[all.size()]);
        const float bottom = top + std::floor(std::max(free_height * plot.weight / weights, 8.0F));
        all.push_back({{{0, top}, {right, bottom}}, x, y_extent(plot, x)});
        for (const Tick& tick : y_ticks(plot, all.back(), style))
            label_width = std::max(label_width, measure_text(tick.label, style).x);
        top = bottom;
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Plot& plot = figure.plots[i];
        Rect& area = all[i].area;
        area.low.x = std::min(std::round(rect.low.x + style.size * 1.5F + label_width + gap), right - 8);
        if (plot.equal_scales) equalise(all[i], all.size() == 1);
        draw_axes(list, plot, all[i], i + 1 == all.size(), rect.low.x, style);
        legend(&list, plot, area.low - Vec2f{0, headroom[i] - (i == 0 ? 0 : gap)}, legend_width, style);
        list.push_clip(area);
        for (const Curve& curve : plot.curves) draw_curve(list, curve, all[i], plot.path);
        list.pop_clip();
    }
    return all;
}

}  // namespace wobble::view
