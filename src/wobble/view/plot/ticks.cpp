#include <wobble/view/plot/ticks.hpp>

#include <cmath>

#include <fmt/format.h>

namespace wobble::view {
namespace {

std::string with_true_minus(const std::string& text) { return text.starts_with('-') ? "−" + text.substr(1) : text; }

int exponent_of(double value) { return static_cast<int>(std::floor(std::log10(value) + 1e-9)); }

}  // namespace

std::string number_text(double value, int digits) {
    if (!std::isfinite(value)) return "none";
    return with_true_minus(fmt::format("{:.{}g}", value + 0.0, digits));
}

std::vector<Tick> ticks(Extent extent, float most) {
    const double largest = std::max(std::abs(extent.low), std::abs(extent.high));
    if (!std::isfinite(extent.size()) || !(extent.size() > std::max(1e-13 * largest, 1e-200))) return {};
    const double least_step = extent.size() / std::max(most, 2.5F), decade = std::pow(10, exponent_of(least_step));
    double step = 10 * decade;
    // One tick alone would give no scale.
    const auto too_few = [&] { return std::floor(extent.high / step) - std::ceil(extent.low / step) < 1; };
    for (const double multiple : {5.0, 2.0, 1.0, 0.5})
        if (multiple * decade >= least_step * (1 - 1e-9) || too_few()) step = multiple * decade;

    const bool plain = largest >= 1e-3 && largest < 1e6;
    const int decimals = std::max((plain ? 0 : exponent_of(largest)) - exponent_of(step), 0);
    std::vector<Tick> result;
    for (auto i = std::llround(std::ceil(extent.low / step - 1e-6));
         static_cast<double>(i) <= extent.high / step + 1e-6; ++i) {
        const double value = static_cast<double>(i) * step;
        const std::string label =
            plain ? fmt::format("{:.{}f}", value, decimals) : fmt::format("{:.{}e}", value, decimals);
        result.push_back({value, i == 0 ? "0" : with_true_minus(label)});
    }
    return result;
}

std::vector<Tick> log_ticks(Extent extent, float most) {
    if (!(std::abs(extent.low) < 300 && std::abs(extent.high) < 300)) return {};
    std::vector<Tick> result;
    if (extent.size() < 0.8) {
        result = ticks({std::pow(10, extent.low), std::pow(10, extent.high)}, most * 0.7F);
        for (Tick& tick : result) tick.value = std::log10(tick.value);
        return result;
    }
    const int stride = static_cast<int>(std::ceil(extent.size() / std::max(most, 2.5F)));
    for (int decade = static_cast<int>(std::floor(extent.low / stride)) * stride; decade <= extent.high;
         decade += stride)
        for (const double multiple :
             3 * extent.size() <= std::max(most, 6.0F) ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0})
            if (const double value = decade + std::log10(multiple); value >= extent.low && value <= extent.high)
                result.push_back({value, number_text(multiple * std::pow(10, decade), 5)});
    return result;
}

}  // namespace wobble::view
