#include <wobble/study/statistic.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/study/matrix.hpp>
#include <wobble/study/oscillation.hpp>
#include <wobble/study/spectrum.hpp>

namespace wobble::study {
namespace {

constexpr double degree = std::numbers::pi / 180;

using Drive = std::optional<Sine>;

// The mean over time of the values to this power, by the trapezium rule.
double time_average(const Series& series, int power) {
    const auto term = [&](std::size_t i) { return std::pow(series.value[i], power); };
    if (series.duration() <= 0) return term(0);
    double sum = 0;
    for (std::size_t i = 1; i < series.size(); ++i)
        sum += (term(i - 1) + term(i)) / 2 * (series.time[i] - series.time[i - 1]);
    return sum / series.duration();
}

// The greatest of sign * value. A smooth peak usually falls between samples, and a parabola finds its top.
double highest_peak(const Vector& values, double sign) {
    const auto x = [&](std::size_t i) { return sign * values[i]; };
    const auto bend = [&](std::size_t i) { return 2 * x(i) - x(i - 1) - x(i + 1); };
    double highest = x(0);
    for (std::size_t i = 1; i < values.size(); ++i) {
        highest = std::max(highest, x(i));
        if (i < 2 || i + 2 >= values.size() || x(i) <= x(i - 1) || x(i) < x(i + 1)) continue;
        if (std::min(bend(i - 1), bend(i + 1)) < bend(i) / 4) continue;
        highest = std::max(highest, x(i) + std::pow(x(i + 1) - x(i - 1), 2) / (8 * bend(i)));
    }
    return highest;
}

Result<double> phase_lag(const Series& series, Drive drive) {
    if (!drive) return Error{"the scene has no drive to measure it against"};
    if (series.duration() * drive->frequency < 1) return Error{"it lasts less than one cycle of the drive"};
    // The window keeps what is left of the free swing from leaking into the driven one.
    Matrix columns(3);
    Vector target;
    const double mean = mean_of(series.value);
    for (std::size_t i = 0; i < series.size(); ++i) {
        const double weight = std::sqrt(hann((series.time[i] - series.time.front()) / series.duration()));
        const double angle = (360 * drive->frequency * series.time[i] + drive->phase) * degree;
        columns[0].push_back(weight * std::sin(angle));
        columns[1].push_back(weight * -std::cos(angle));
        columns[2].push_back(weight);
        target.push_back(weight * (series.value[i] - mean));
    }
    const Vector parts = regress(columns, target);
    if (std::hypot(parts[0], parts[1]) <= 0.02 * spread_of(series.value) + 2e-7 * std::abs(mean))
        return Error{"it does not move at the drive's frequency"};
    const double lag = std::atan2(parts[1], parts[0]) / degree;
    return lag < -90 ? lag + 360 : lag;
}

Result<double> settle_time(const Series& series, Drive) {
    const auto distance = [&](std::size_t i) { return std::abs(series.value[i] - series.value.back()); };
    double band = 0;
    for (std::size_t i = 0; i < series.size(); ++i) band = std::max(band, 0.02 * distance(i));
    if (band <= 0) return series.time.front();
    std::size_t outside = series.size() - 1;
    while (distance(outside) <= band) --outside;
    const double share = (distance(outside) - band) / (distance(outside) - distance(outside + 1));
    const double when = std::lerp(series.time[outside], series.time[outside + 1], share);
    // Any series ends at its own last value; only a long stay there shows that it has settled.
    if (series.time.back() - when < 0.2 * series.duration()) return Error{"it has not settled; run for longer"};
    return when;
}

Result<double> period(const Series& series, Drive) {
    if (const auto swing = oscillation_of(series)) return swing->period;
    return Error{"it does not repeat a swing at least twice"};
}

Result<double> damping_ratio(const Series& series, Drive) {
    if (const auto swing = oscillation_of(series)) return swing->damping_ratio;
    if (const auto ratio = damping_ratio_of_decay(series)) return *ratio;
    return Error{"it neither swings nor dies away as a damped spring does"};
}

Result<double> slope(const Series& series, Drive) {
    if (series.duration() <= 0) return Error{"one instant has no slope"};
    return slope_through(series.time, series.value);
}

using S = const Series&;
using R = Result<double>;
// clang-format off
constexpr Statistic table[] = {
    {"final", "the last value", [](S s, Drive) -> R { return s.value.back(); }},
    {"min", "the lowest value", [](S s, Drive) -> R { return std::ranges::min(s.value); }},
    {"max", "the highest value", [](S s, Drive) -> R { return std::ranges::max(s.value); }},
    {"mean", "the average over time", [](S s, Drive) -> R { return time_average(s, 1); }},
    {"rms", "the root mean square over time, about zero", [](S s, Drive) -> R { return std::sqrt(time_average(s, 2)); }},
    {"slope", "the slope of the least-squares line against time", slope, "/s"},
    {"amplitude", "half the distance from the lowest trough to the highest peak",
     [](S s, Drive) -> R { return (highest_peak(s.value, 1) + highest_peak(s.value, -1)) / 2; }},
    {"phase", "how far it lags the drive's sine, from -90 to 270 degrees", phase_lag, "deg"},
    {"period", "the time after which its swing repeats", period, "s"},
    {"damping_ratio", "0 for a swing that lasts, 1 for critical damping", damping_ratio, ""},
    {"settle_time", "when it comes to stay within 2% of its largest distance from its end", settle_time, "s"},
};
// clang-format on

}  // namespace

std::span<const Statistic> statistics() { return table; }

Result<Statistic> statistic_named(std::string_view name) {
    std::string known;
    for (const Statistic& each : table) {
        if (lower_case(name) == each.name) return each;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", each.name);
    }
    return Error{fmt::format("'{}' is not a statistic; use one of {}", name, known)};
}

std::string unit_of(const Statistic& statistic, std::string_view unit) {
    if (statistic.unit != "/s") return std::string(statistic.unit.value_or(unit));
    if (unit == "s") return "";
    return unit.ends_with("/s") ? fmt::format("{}²", unit) : fmt::format("{}/s", unit.empty() ? "1" : unit);
}

Result<double> measure(const Statistic& statistic, const Series& series, Drive drive) {
    if (series.size() == 0) return Error{"there is nothing left to measure"};
    const std::span used = std::span(series.value).last(statistic.name == "final" ? 1 : series.size());
    if (!std::ranges::all_of(used, [](double v) { return std::isfinite(v); }))
        return Error{"it has no value in part of the run"};
    return statistic.of(series, drive);
}

}  // namespace wobble::study
