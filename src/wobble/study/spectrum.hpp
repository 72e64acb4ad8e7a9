#pragma once

#include <vector>

#include <wobble/study/series.hpp>

namespace wobble::study {

struct Spectrum {
    std::vector<double> frequency;  // Hz, from 0 to half the sampling rate
    std::vector<double> amplitude;  // a steady sine peaks at its own amplitude

    // The frequency of the highest peak; 0 if there is none.
    double strongest() const;
};

// Of the series less its mean, under a Hann window.
Spectrum spectrum_of(const Series& series);

// Element k is the sum of values[i] * values[i + k].
std::vector<double> lagged_products(const std::vector<double>& values);

// The Hann window: 0 where `share` is 0 or 1, and 1 half way.
double hann(double share);

}  // namespace wobble::study
