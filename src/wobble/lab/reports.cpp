#include <wobble/lab/reports.hpp>

#include <cmath>
#include <map>

#include <fmt/format.h>

#include <wobble/study/trial.hpp>

namespace wobble::lab {
namespace {

using namespace view;
using study::with_unit;

Curve curve_of(std::string label, const study::Series& series, Color color, Curve::Look look = Curve::Look::line) {
    return {std::move(label), series.time, series.value, color, look};
}

}  // namespace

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
    Figure figure;
    for (std::size_t m = 0; m < sweep.measured.size(); ++m) {
        Plot& plot = figure.plots.emplace_back();
        plot.x_label = across ? with_unit(sweep.varied[*across].name, sweep.varied[*across].unit) : "row";
        plot.y_label = with_unit(sweep.measured[m].name, sweep.measured[m].unit);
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
            const double x = across ? row.values[*across].number() : static_cast<double>(r + 1);
            const auto before = std::ranges::upper_bound(curve.x, x) - curve.x.begin();
            curve.x.insert(curve.x.begin() + before, x);
            curve.y.insert(curve.y.begin() + before, row.measures[m].value_or(std::nan("")));
        }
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

std::string title_of(const study::FitResult& fit) {
    std::string title;
    for (const study::FittedValue& value : fit.values) title += (title.empty() ? "" : ",  ") + to_text(value);
    return title;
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

}  // namespace wobble::lab
