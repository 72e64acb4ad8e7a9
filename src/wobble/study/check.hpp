#pragma once

#include <optional>

#include <wobble/platform/job.hpp>
#include <wobble/scene/scene.hpp>
#include <wobble/study/series.hpp>

// Is this physics or the solver? Physics stays the same when the steps are finer.
namespace wobble::study {

inline constexpr int check_refinement = 4;
inline constexpr double check_tolerance = 0.01;  // of a probe's range

struct CheckedProbe {
    std::string quantity, unit;
    Series usual, fine;
    double error = 0;                // the largest difference between the two
    double range = 0;                // of the fine run
    std::optional<double> parts_at;  // s: when the difference first passes the tolerance
};

struct CheckResult {
    std::vector<CheckedProbe> probes;
    std::vector<std::string> warnings;

    bool converged() const;
    std::string verdict() const;  // a sentence or two
};

// With no quantities, it checks the scene's own probes.
Task<Result<CheckResult>> check(scene::Scene scene, std::vector<std::string> quantities, double seconds,
                                Progress& progress, int threads);

// A line for each probe, and the verdict.
std::string report(const CheckResult& result);

}  // namespace wobble::study
