#pragma once

#include <cstddef>
#include <vector>

namespace wobble::study {

// Values against time. Times never fall, and need not be evenly spaced.
struct Series {
    std::vector<double> time, value;

    void add(double at, double sample) {
        time.push_back(at);
        value.push_back(sample);
    }
    std::size_t size() const { return time.size(); }
    double duration() const { return time.empty() ? 0 : time.back() - time.front(); }

    // Moves the last sample back to this share of the way from the one before.
    void shorten_last(double share);
    // The samples from `from` to `to`, both included.
    Series between(double from, double to) const;
    // A cubic through the four nearest samples. It holds its end values outside the series, which must not be empty.
    double at(double when) const;
};

// Values at even steps.
struct Samples {
    double step = 0;  // s
    std::vector<double> value;
};

// The series at its usual step, interpolated wherever it left that. Empty if it spans no time.
Samples evenly(const Series& series);

double mean_of(const std::vector<double>& values);
// The root mean square about the mean.
double spread_of(const std::vector<double>& values);

// Of the least-squares line through the points; 0 if x does not vary.
double slope_through(const std::vector<double>& x, const std::vector<double>& y);

}  // namespace wobble::study
