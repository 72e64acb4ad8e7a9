#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <wobble/base/result.hpp>
#include <wobble/study/series.hpp>

namespace wobble::study {

// One number that sums up a series.
enum class Statistic { final, min, max, mean, rms, slope, amplitude, phase, period, damping_ratio, settle_time };

struct StatisticInfo {
    Statistic statistic;
    std::string_view name, help;
};

std::span<const StatisticInfo> statistics();
Result<Statistic> statistic_named(std::string_view name);
std::string_view name_of(Statistic statistic);

// The unit of the statistic of a quantity that is in `unit`.
std::string unit_of(Statistic statistic, std::string_view unit);

// sin(2 pi frequency t + phase): what `phase` is measured against.
struct Sine {
    double frequency = 0;  // Hz
    double phase = 0;      // degrees
};

// The statistic, or why the series does not have it.
Result<double> measure(Statistic statistic, const Series& series, std::optional<Sine> drive = {});

}  // namespace wobble::study
