#include <wobble/lab/findings.hpp>

#include <cmath>
#include <map>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/study/trial.hpp>
#include <wobble/view/plot/ticks.hpp>

namespace wobble::lab {
namespace {

using namespace view;
using study::with_unit;

Curve curve_of(std::string label, const study::Series& series, Color color, Curve::Look look = Curve::Look::line) {
    return {std::move(label), series.time, series.value, color, look};
}

std::vector<std::string> lines_in(const std::string& text) {
    std::vector<std::string> lines;
    for (const std::string_view line : lines_of(text))
        if (!line.empty()) lines.emplace_back(line);
    return lines;
}

// In many pieces, so that it is still right on log axes.
void add_trend(const study::SweepResult& sweep, Plot& plot) {
    constexpr int pieces = 64;
    std::vector<double> all = sweep.column(*sweep.across);
    std::erase_if(all, [](double x) { return std::isnan(x); });
    const auto [low, high] = std::ranges::minmax(all);
    const std::vector<study::FittedValue> values = sweep.trend_values();
    Curve line{to_text(values[0]) + ",  " + to_text(values[1]), {}, {}, palette::coral};
    for (int i = 0; i <= pieces; ++i)
        line.y.push_back(
            sweep.trend->line.at(line.x.emplace_back(std::lerp(low, high, static_cast<double>(i) / pieces))));
    for (Curve& curve : plot.curves) curve.look = Curve::Look::dots;
    plot.curves.insert(plot.curves.begin(), std::move(line));
}

Figure figure_of(const study::SweepResult& sweep) {
    // The first path of the last axis that is all numbers; failing that, rows go by their number.
    std::optional<std::size_t> across;
    for (std::size_t i = 0; i < sweep.varied.size(); ++i) {
        const auto is_number = [&](const study::SweepRow& row) { return row.values[i].is_number(); };
        const auto differs = [&](const study::SweepRow& row) { return row.values[i] != sweep.rows.front().values[i]; };
        if (across && (sweep.axis_of[i] == sweep.axis_of[*across] || std::ranges::none_of(sweep.rows, differs)))
            continue;
        if (std::ranges::all_of(sweep.rows, is_number)) across = i;
    }
    const std::optional<std::size_t> shown = sweep.across ? sweep.across : across;
    if (shown < sweep.varied.size() && shown) across = shown;
    const std::vector<double> xs = shown ? sweep.column(*shown) : std::vector<double>();
    const auto label_of = [&](std::size_t column) {
        return with_unit(sweep.heading(column).name, sweep.heading(column).unit);
    };
    Figure figure;
    for (std::size_t column = 0; column < sweep.columns(); ++column) {
        if (sweep.trend ? column != sweep.trend->column : column < sweep.varied.size() || column == shown) continue;
        const std::vector<double> ys = sweep.column(column);
        Plot& plot = figure.plots.emplace_back(Plot{shown ? label_of(*shown) : "row", label_of(column)});
        std::map<std::string, std::size_t> curve_by_label;
        for (std::size_t r = 0; r < sweep.rows.size(); ++r) {
            const study::SweepRow& row = sweep.rows[r];
            std::string label;
            for (std::size_t i = 0; i < row.values.size(); ++i) {
                if (across && sweep.axis_of[i] == sweep.axis_of[*across]) continue;
                label += fmt::format("{}{} = {}", label.empty() ? "" : ", ", sweep.varied[i].name,
                                     study::value_text(row.values[i]));
            }
            const auto [place, added] = curve_by_label.emplace(label, plot.curves.size());
            if (added)
                plot.curves.push_back({label, {}, {}, palette::series(place->second), Curve::Look::line_and_dots});
            Curve& curve = plot.curves[place->second];
            const double x = shown ? xs[r] : static_cast<double>(r + 1);
            if (std::isnan(x)) continue;
            const auto before = std::ranges::upper_bound(curve.x, x) - curve.x.begin();
            curve.x.insert(curve.x.begin() + before, x);
            curve.y.insert(curve.y.begin() + before, ys[r]);
        }
        if (sweep.trend) add_trend(sweep, plot);
    }
    return figure;
}

Figure figure_of(const study::FitResult& fit) {
    Figure figure;
    for (const study::FittedCurve& curve : fit.curves) {
        figure.plots.push_back({.x_label = "time (s)",
                                .y_label = with_unit(curve.quantity, curve.unit),
                                .curves{curve_of("data", curve.data, palette::amber, Curve::Look::dots),
                                        curve_of("model", curve.model, palette::sky)},
                                .weight = 2});
        figure.plots.push_back({.x_label = "time (s)",
                                .y_label = with_unit("residual", curve.unit),
                                .curves{curve_of({}, curve.residuals, palette::coral, Curve::Look::dots)}});
    }
    return figure;
}

Figure figure_of(const study::CheckResult& check) {
    Figure figure;
    for (const study::CheckedProbe& probe : check.probes)
        figure.plots.push_back({.x_label = "time (s)",
                                .y_label = with_unit(probe.quantity, probe.unit),
                                .curves{curve_of("usual steps", probe.usual, palette::sky),
                                        curve_of("finer steps", probe.fine, palette::amber, Curve::Look::dashed)}});
    return figure;
}

}  // namespace

Finding finding_of(const study::SweepResult& sweep) {
    constexpr std::size_t most_rows = 200;
    Finding finding{"Sweep", figure_of(sweep), {}, sweep.warnings, TextTable(1), to_csv(sweep)};
    for (const study::FittedValue& value : sweep.trend_values()) finding.results.push_back(to_text(value));
    for (std::size_t i = 0; i < sweep.columns(); ++i)
        finding.table[0].push_back(with_unit(sweep.heading(i).name, sweep.heading(i).unit));
    for (const study::SweepRow& row : std::span(sweep.rows).first(std::min(sweep.rows.size(), most_rows))) {
        std::vector<std::string>& cells = finding.table.emplace_back();
        for (const scene::Value& value : row.values)
            cells.push_back(value.is_number() ? number_text(value.number()) : study::value_text(value));
        for (const std::optional<double>& value : row.measures)
            cells.push_back(number_text(value.value_or(std::nan("")), 6));
    }
    return finding;
}

Finding finding_of(const study::FitResult& fit) {
    Finding finding{"Fit to the measurements", figure_of(fit), lines_in(report(fit)), fit.warnings, {}, to_csv(fit)};
    const study::FittedCurve& curve = fit.curves.front();
    finding.quantity = curve.quantity;
    for (std::size_t i = 0; curve.scale != 0 && i < curve.data.size(); ++i)
        finding.measured.add(curve.data.time[i] - curve.data.time.front(),
                             (curve.data.value[i] - curve.offset) / curve.scale);
    for (const study::FittedValue& value : fit.values) {
        finding.figure.title += (finding.figure.title.empty() ? "" : ",  ") + to_text(value);
        if (const Result<scene::Path> path = scene::parse_path(fit.scene, value.name))
            finding.edits.emplace_back(scene::Edit{path->name, path->key, (*fit.scene.find(path->name))[path->key]});
    }
    return finding;
}

Finding finding_of(const study::CheckResult& check) {
    return {"Check with finer steps", figure_of(check), lines_in(report(check)), check.warnings};
}

}  // namespace wobble::lab
