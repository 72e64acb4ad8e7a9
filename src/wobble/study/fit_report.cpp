#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/formats/table_writer.hpp>
#include <wobble/study/fit.hpp>
#include <wobble/study/trial.hpp>

namespace wobble::study {
namespace {

std::string spaced(const std::string& unit) { return unit.empty() ? unit : " " + unit; }

std::string estimate_text(const Estimate& estimate) {
    if (!estimate.error) return fmt::format("{:.4g}", estimate.value);
    const double error = std::max(*estimate.error, 1e-12);
    const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(error))), 0, 12);
    return fmt::format("{:.{}f} ± {:.{}f}", estimate.value, decimals, error, decimals);
}

}  // namespace

std::string to_text(const FittedValue& value) {
    return fmt::format("{} = {}{}{}", value.name, estimate_text(value.estimate), spaced(value.unit),
                       value.estimate.error ? "" : " (not determined)");
}

std::string report(const FitResult& result) {
    std::string text;
    for (const FittedValue& value : result.values) text += to_text(value) + "\n";
    for (const FittedCurve& curve : result.curves)
        text += fmt::format("rms residual of {}: {:.3g}{}{}\n", curve.quantity, curve.rms, spaced(curve.unit),
                            curve.poor ? " (a poor fit)" : "");
    return text;
}

std::string to_csv(const FitResult& result) {
    formats::CsvWriter csv;
    for (const char* heading : {"quantity", "time (s)", "data", "model", "residual"}) csv.text(heading);
    csv.end_row();
    for (const FittedCurve& curve : result.curves) {
        for (std::size_t i = 0; i < curve.data.size(); ++i) {
            const double data = curve.data.value[i], residual = curve.residuals.value[i];
            csv.text(with_unit(curve.quantity, curve.unit));
            for (const double number : {curve.data.time[i], data, data - residual, residual}) csv.number(number);
            csv.end_row();
        }
    }
    return csv.take();
}

}  // namespace wobble::study
