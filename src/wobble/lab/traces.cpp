#include <wobble/lab/traces.hpp>

#include <cmath>

#include <wobble/formats/table_writer.hpp>
#include <wobble/study/spectrum.hpp>
#include <wobble/study/trial.hpp>

namespace wobble::lab {
namespace {

using namespace view;

Curve curve_of(const Traces& traces, std::size_t probe, PlotKind kind) {
    Curve curve{traces.probes()[probe].text(), traces.times(), traces.values(probe), palette::series(probe)};
    if (kind == PlotKind::against_last) curve.x = traces.values(traces.probes().size() - 1);
    if (kind == PlotKind::spectrum) {
        study::Series series;
        for (std::size_t i = 0; i < curve.x.size(); ++i)
            if (std::isfinite(curve.y[i])) series.add(curve.x[i], curve.y[i]);
        study::Spectrum spectrum = study::spectrum_of(series);
        curve.x = std::move(spectrum.frequency);
        curve.y = std::move(spectrum.amplitude);
    }
    return curve;
}

// From 0 to a little past the last peak worth seeing.
std::optional<Extent> lively_band(const Figure& figure) {
    double last = 0, most = 0;
    for (const Plot& plot : figure.plots) {
        for (const Curve& curve : plot.curves) {
            if (curve.y.empty()) continue;
            const double faint = std::ranges::max(curve.y) / 50;
            for (std::size_t i = 0; i < curve.y.size(); ++i)
                if (curve.y[i] > faint) last = std::max(last, curve.x[i]);
            most = std::max(most, curve.x.back());
        }
    }
    if (last <= 0) return {};
    return Extent{0, std::min(std::exp2(std::ceil(std::log2(1.3 * last))), most)};
}

}  // namespace

void Traces::add(const scene::Frame& frame) {
    times_.push_back(frame.time);
    for (std::size_t i = 0; i < probes_.size(); ++i) values_[i].push_back(probes_[i](frame));
}

void Traces::shorten_last(double share) {
    if (times_.size() < 2) return;
    const auto shorten = [&](std::vector<double>& v) { v.back() = std::lerp(v[v.size() - 2], v.back(), share); };
    shorten(times_);
    std::ranges::for_each(values_, shorten);
}

void Traces::forget_before(double time) {
    const auto count = std::ranges::lower_bound(times_, time) - times_.begin();
    times_.erase(times_.begin(), times_.begin() + count);
    for (std::vector<double>& values : values_) values.erase(values.begin(), values.begin() + count);
}

Traces Traces::around(double from, double to) const {
    const auto first = std::max(std::ranges::lower_bound(times_, from) - times_.begin() - 1, 0L);
    const auto end = std::clamp(std::ranges::upper_bound(times_, to) - times_.begin() + 1, first, std::ssize(times_));
    Traces part(probes_);
    part.times_.assign(times_.begin() + first, times_.begin() + end);
    for (std::size_t i = 0; i < values_.size(); ++i)
        part.values_[i].assign(values_[i].begin() + first, values_[i].begin() + end);
    return part;
}

Figure figure_of(const Traces& traces, PlotKind kind, const Traces* ghost) {
    std::span<const scene::Probe> probes = traces.probes();
    std::string x_label = kind == PlotKind::spectrum ? "frequency (Hz)" : "time (s)";
    if (kind == PlotKind::against_last) {
        x_label = probes.back().label();
        probes = probes.first(probes.size() - 1);
    }
    Figure figure;
    std::vector<std::string_view> units;  // of each plot
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const std::string_view unit = probes[i].unit();
        const auto place = static_cast<std::size_t>(std::ranges::find(units, unit) - units.begin());
        if (place == units.size()) {
            units.push_back(unit);
            figure.plots.push_back(
                {.x_label = x_label, .y_label = probes[i].label(), .path = kind == PlotKind::against_last});
        } else {
            figure.plots[place].y_label = unit;
        }
        Plot& plot = figure.plots[place];
        if (kind == PlotKind::spectrum) plot.y_label = study::with_unit("amplitude", unit);
        if (ghost && !ghost->times().empty()) {
            Curve& before = plot.curves.emplace_back(curve_of(*ghost, i, kind));
            before.label += " before";
            before.color = before.color.faded(0.7F);
            before.look = Curve::Look::dashed;
        }
        plot.curves.push_back(curve_of(traces, i, kind));
    }
    if (kind == PlotKind::spectrum && !figure.plots.empty()) figure.plots.front().x = lively_band(figure);
    return figure;
}

std::string to_csv(const Traces& traces, double origin) {
    formats::CsvWriter csv;
    csv.text("time (s)");
    for (const scene::Probe& probe : traces.probes()) csv.text(probe.label());
    csv.end_row();
    for (std::size_t row = 0; row < traces.times().size(); ++row) {
        csv.number(since(origin, traces.times()[row]));
        for (std::size_t i = 0; i < traces.probes().size(); ++i) csv.number(traces.values(i)[row]);
        csv.end_row();
    }
    return csv.take();
}

}  // namespace wobble::lab
