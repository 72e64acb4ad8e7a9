#include <wobble/study/check.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include <wobble/scene/quantities.hpp>
#include <wobble/study/trial.hpp>

namespace wobble::study {
namespace {

void compare(CheckedProbe& probe) {
    double low = std::numeric_limits<double>::infinity(), high = -low;
    for (const double value : probe.fine.value) {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    if (low <= high) probe.range = high - low;
    // A probe that stays still has no range, and may differ by the rounding of single precision.
    const double rounding = 1e-9 + (low <= high ? 1e-6 * std::max(std::abs(low), std::abs(high)) : 0);
    const double allowed = std::max(check_tolerance * probe.range, rounding);
    for (std::size_t i = 0; i < probe.usual.size(); ++i) {
        const double usual = probe.usual.value[i], fine = probe.fine.value[i];
        if (std::isnan(usual) && std::isnan(fine)) continue;
        // A joint that has torn in only one of the runs is as wrong as it can be.
        const double difference = std::isnan(usual - fine) ? std::max(probe.range, allowed) : std::abs(usual - fine);
        probe.error = std::max(probe.error, difference);
        if (difference >= allowed && !probe.parts_at) probe.parts_at = probe.usual.time[i];
    }
}

}  // namespace

bool CheckResult::converged() const {
    return std::ranges::none_of(probes, [](const CheckedProbe& probe) { return probe.parts_at.has_value(); });
}

std::string CheckResult::verdict() const {
    if (converged())
        return fmt::format("Converged: steps {} times finer give the same result, so this is the physics.",
                           check_refinement);
    double first = std::numeric_limits<double>::infinity();
    for (const CheckedProbe& probe : probes) first = std::min(first, probe.parts_at.value_or(first));
    return fmt::format(
        "Not converged: from {:.3g} s on, the result depends on the solver's step. Raise world.substeps; if that "
        "only delays the parting, the motion is chaotic.",
        first);
}

Task<Result<CheckResult>> check(scene::Scene scene, std::vector<std::string> quantities, double seconds,
                                Progress& progress, int threads) {
    const Result<std::vector<scene::Probe>> probes = scene::parse_probes(scene, quantities);
    if (!probes) co_return probes.error();
    if (probes->empty()) co_return Error{"the scene has no probes; name a quantity to check"};

    std::array<Result<Outcome>, 2> runs{Error{}, Error{}};
    const auto simulate = [&](std::size_t i) -> Task<> {
        const Trial trial{quantities, seconds, {}, i == 0 ? 1 : check_refinement, false};
        runs[i] = co_await run_trial(scene, trial, progress, trial.refinement / (1.0 + check_refinement));
        co_return {};
    };
    co_await for_each_index(runs.size(), threads, simulate);
    for (const Result<Outcome>& run : runs)
        if (!run) co_return run.error();

    CheckResult result{{}, runs[0]->warnings};
    for (std::size_t i = 0; i < probes->size(); ++i) {
        const scene::Probe& probe = (*probes)[i];
        result.probes.push_back(
            {probe.text(), std::string(probe.unit()), std::move(runs[0]->series[i]), std::move(runs[1]->series[i])});
        compare(result.probes.back());
    }
    co_return result;
}

std::string report(const CheckResult& result) {
    std::string text;
    for (const CheckedProbe& probe : result.probes) {
        text +=
            fmt::format("{}: error {:.2g}{}{}", probe.quantity, probe.error, probe.unit.empty() ? "" : " ", probe.unit);
        text += probe.range > 0 ? fmt::format(", {:.3f}% of its range\n", 100 * probe.error / probe.range) : "\n";
    }
    return text + result.verdict() + "\n";
}

}  // namespace wobble::study
