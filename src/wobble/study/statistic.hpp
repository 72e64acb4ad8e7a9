#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <wobble/base/result.hpp>
#include <wobble/study/series.hpp>

namespace wobble::study {

// sin(2 pi frequency t + phase): what `phase` is measured against.
struct Sine {
    double frequency = 0;  // Hz
    double phase = 0;      // degrees
};

// One number that sums up a series.
struct Statistic {
    std::string_view name, help;
    Result<double> (*of)(const Series& series, std::optional<Sine> drive);
    std::optional<std::string_view> unit;  // none for the quantity's own; "/s" for its rate
};

std::span<const Statistic> statistics();
Result<Statistic> statistic_named(std::string_view name);

// The unit of the statistic of a quantity that is in `unit`.
std::string unit_of(const Statistic& statistic, std::string_view unit);
// The statistic, or why the series does not have it.
Result<double> measure(const Statistic& statistic, const Series& series, std::optional<Sine> drive = {});

}  // namespace wobble::study
