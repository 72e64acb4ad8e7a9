#include <wobble/study/series.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wobble::study {

void Series::shorten_last(double share) {
    if (size() < 2) return;
    for (std::vector<double>* list : {&time, &value}) list->back() = std::lerp(list->end()[-2], list->back(), share);
}

Series Series::between(double from, double to) const {
    // Times are sums and quotients, so one that is meant to equal a bound may miss it in the last place.
    constexpr double slack = 1e-9;
    Series part;
    for (std::size_t i = 0; i < size(); ++i)
        if (time[i] >= from - slack && time[i] <= to + slack) part.add(time[i], value[i]);
    return part;
}

double Series::at(double when) const {
    if (when <= time.front()) return value.front();
    if (when >= time.back()) return value.back();
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(time, when) - time.begin());
    const double gap = time[next] - time[next - 1];
    const double linear = std::lerp(value[next - 1], value[next], (when - time[next - 1]) / gap);
    if (size() < 4) return linear;

    const std::size_t first = std::clamp<std::size_t>(next, 2, size() - 2) - 2;
    double sum = 0;
    for (std::size_t i = first; i < first + 4; ++i) {
        double weight = 1;
        for (std::size_t k = first; k < first + 4; ++k) {
            if (k == i) continue;
            // A cubic through two samples that nearly coincide would swing wildly.
            if (std::abs(time[i] - time[k]) < gap / 4) return linear;
            weight *= (when - time[k]) / (time[i] - time[k]);
        }
        sum += weight * (value[i] - value[next]);
    }
    return value[next] + sum;
}

Samples evenly(const Series& series) {
    if (series.duration() <= 0) return {};
    std::vector<double> gaps(series.size() - 1);
    for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = series.time[i + 1] - series.time[i];
    const auto median = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, median);

    Samples samples;
    samples.step = std::max(*median, series.duration() / (4.0 * static_cast<double>(gaps.size())));
    samples.value.resize(static_cast<std::size_t>(series.duration() / samples.step + 1e-4) + 1);
    for (std::size_t i = 0; i < samples.value.size(); ++i)
        samples.value[i] = series.at(series.time.front() + static_cast<double>(i) * samples.step);
    return samples;
}

double mean_of(const std::vector<double>& values) {
    if (values.empty()) return 0;
    // Summing about the first value makes the mean of a constant exact.
    const double first = values.front();
    const double sum =
        std::accumulate(values.begin(), values.end(), 0.0, [&](double total, double v) { return total + (v - first); });
    return first + sum / static_cast<double>(values.size());
}

double spread_of(const std::vector<double>& values) {
    const double mean = mean_of(values);
    double sum = 0;
    for (const double v : values) sum += (v - mean) * (v - mean);
    return values.empty() ? 0 : std::sqrt(sum / static_cast<double>(values.size()));
}

double slope_through(const std::vector<double>& x, const std::vector<double>& y) {
    const double x_mean = mean_of(x), y_mean = mean_of(y);
    double xx = 0, xy = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        xx += (x[i] - x_mean) * (x[i] - x_mean);
        xy += (x[i] - x_mean) * (y[i] - y_mean);
    }
    return xx > 0 ? xy / xx : 0;
}

}  // namespace wobble::study
