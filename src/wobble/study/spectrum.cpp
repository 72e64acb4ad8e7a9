#include <wobble/study/spectrum.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

#include <unsupported/Eigen/FFT>

namespace wobble::study {
namespace {

using Complex = std::complex<double>;

// The discrete Fourier transform of the values, padded with zeros to `size`, which is a power of two.
std::vector<Complex> transform(std::vector<double> values, std::size_t size) {
    values.resize(std::max<std::size_t>(size, 2));
    std::vector<Complex> bins;
    Eigen::FFT<double>().fwd(bins, values);
    return bins;
}

}  // namespace

double hann(double share) { return (1 - std::cos(2 * std::numbers::pi * share)) / 2; }

double Spectrum::strongest() const {
    if (amplitude.empty()) return 0;
    return frequency[static_cast<std::size_t>(std::ranges::max_element(amplitude) - amplitude.begin())];
}

Spectrum spectrum_of(const Series& series) {
    Samples samples = evenly(series);
    const std::size_t count = samples.value.size();
    if (count < 4) return {};
    const double mean = mean_of(samples.value);
    for (std::size_t i = 0; i < count; ++i)
        samples.value[i] = (samples.value[i] - mean) * hann(static_cast<double>(i) / static_cast<double>(count));

    // Padding puts a bin near enough to each peak for its height to be right within 1%.
    const std::size_t size = std::bit_ceil(4 * count);
    const std::vector<Complex> bins = transform(samples.value, size);
    Spectrum spectrum;
    for (std::size_t k = 0; k <= size / 2; ++k) {
        spectrum.frequency.push_back(static_cast<double>(k) / (static_cast<double>(size) * samples.step));
        spectrum.amplitude.push_back(4 * std::sqrt(std::norm(bins[k])) / static_cast<double>(count));
    }
    return spectrum;
}

std::vector<double> lagged_products(const std::vector<double>& values) {
    // Wiener-Khinchin. The power is real and even, so a second forward transform inverts the first.
    const std::size_t size = std::bit_ceil(2 * values.size());
    std::vector<double> power;
    for (const Complex bin : transform(values, size)) power.push_back(std::norm(bin));
    const std::vector<Complex> sums = transform(power, size);
    std::vector<double> products(values.size());
    for (std::size_t k = 0; k < products.size(); ++k) products[k] = sums[k].real() / static_cast<double>(size);
    return products;
}

}  // namespace wobble::study
