#include <wobble/lab/plot_options.hpp>

#include <cmath>

#include <wobble/base/units.hpp>
#include <wobble/study/fit.hpp>
#include <wobble/study/line.hpp>
#include <wobble/study/measures.hpp>
#include <wobble/study/trial.hpp>

namespace wobble::lab {
namespace {

using view::Curve;
using view::Plot;

// A label is "bob.y (m)", or only a unit where curves share an axis.
study::Heading split_label(const std::string& label) {
    const std::size_t open = label.rfind(" (");
    const std::string inside =
        open != label.npos && label.ends_with(')') ? label.substr(open + 2, label.size() - open - 3) : "";
    return is_unit(inside)                                  ? study::Heading{label.substr(0, open), inside}
           : is_unit(label) && label != "h" && label != "g" ? study::Heading{"", label}
                                                            : study::Heading{label};
}

template <class Change>
void change_axis(Plot& plot, std::vector<double> Curve::*axis, Change change) {
    for (Curve& curve : plot.curves) std::ranges::transform(curve.*axis, (curve.*axis).begin(), change);
}

void add_trends(Plot& plot) {
    const std::string unit = plot.log_y ? "" : split_label(plot.y_label).unit,
                      slope_unit = plot.log_x ? "" : study::quotient(unit, split_label(plot.x_label).unit);
    for (std::size_t i = 0, count = plot.curves.size(); i < count; ++i) {
        const Curve& curve = plot.curves[i];
        const std::optional<study::Line> line =
            curve.look != Curve::Look::dashed ? study::line_through(curve.x, curve.y) : std::nullopt;
        if (!line) continue;
        std::vector<double> finite = curve.x;
        std::erase_if(finite, [](double x) { return !std::isfinite(x); });
        const auto [low, high] = std::ranges::minmax(finite);
        plot.curves.push_back({to_text(study::FittedValue{"slope", slope_unit, line->slope}) + ",  " +
                                   to_text(study::FittedValue{"intercept", unit, line->intercept}),
                               {low, high},
                               {line->at(low), line->at(high)},
                               mix(curve.color, palette::text, 0.6F),
                               Curve::Look::dashed});
    }
}

view::Figure in_units(view::Figure figure, std::span<const std::string> preferred) {
    for (Plot& plot : preferred.empty() ? std::span<Plot>() : figure.plots) {
        for (const auto& [label, axis] : {std::pair{&plot.x_label, &Curve::x}, {&plot.y_label, &Curve::y}}) {
            const auto [name, unit] = split_label(*label);
            const ShownUnit shown = shown_unit(unit, preferred);
            if (shown.factor == 1) continue;
            change_axis(plot, axis, [&](double value) { return value * shown.factor; });
            *label = name.empty() ? shown.name : study::with_unit(name, shown.name);
        }
    }
    return figure;
}

}  // namespace

view::Figure restyled(view::Figure figure, const scene::Scene& scene, PlotOptions options) {
    figure = in_units(std::move(figure), scene.single(scene::Kind::view)[key::units].texts());
    const auto logarithm = [](double value) { return value > 0 ? std::log10(value) : std::nan(""); };
    for (Plot& plot : figure.plots) {
        if ((plot.log_x = options.log_x)) change_axis(plot, &Curve::x, logarithm), plot.x.reset();
        if ((plot.log_y = options.log_y)) change_axis(plot, &Curve::y, logarithm), plot.y.reset();
        plot.equal_scales = options.equal_scales;
        if (options.trend) add_trends(plot);
    }
    return figure;
}

view::Figure counted_from(view::Figure figure, double time) {
    for (Plot& plot : figure.plots) {
        change_axis(plot, &Curve::x, [&](double x) { return x - time; });
        if (plot.x) plot.x = {plot.x->low - time, plot.x->high - time};
    }
    return figure;
}

}  // namespace wobble::lab
