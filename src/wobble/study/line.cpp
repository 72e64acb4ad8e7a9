#include <wobble/study/line.hpp>

#include <algorithm>

#include <cmath>

#include <wobble/study/series.hpp>

namespace wobble::study {

std::optional<Line> line_through(std::span<const double> all_x, std::span<const double> all_y) {
    std::vector<double> x, y;
    for (std::size_t i = 0; i < all_x.size(); ++i)
        if (std::isfinite(all_x[i] + all_y[i])) x.push_back(all_x[i]), y.push_back(all_y[i]);
    if (std::ranges::adjacent_find(x, std::not_equal_to()) == x.end()) return std::nullopt;
    const double count = static_cast<double>(x.size()), mean = mean_of(x), spread = spread_of(x);
    Line line{{slope_through(x, y)}};
    line.intercept.value = mean_of(y) - line.slope.value * mean;
    if (x.size() == 2) return line;
    double squares = 0;
    for (std::size_t i = 0; i < x.size(); ++i) squares += (y[i] - line.at(x[i])) * (y[i] - line.at(x[i]));
    line.slope.error = std::sqrt(squares / (count - 2) / count) / spread;
    line.intercept.error = *line.slope.error * std::hypot(spread, mean);
    return line;
}

}  // namespace wobble::study
