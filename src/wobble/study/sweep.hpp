#pragma once

#include <optional>

#include <wobble/platform/job.hpp>
#include <wobble/scene/scene.hpp>

// Runs a scene once for each combination of some values, and measures each run.
namespace wobble::study {

// In the words of the command line.
struct SweepRequest {
    std::vector<std::string> vary;      // PATH=A,B,C, PATH=FROM:TO:COUNT or PATH+PATH=A/B,C/D
    std::vector<std::string> measures;  // STATISTIC:QUANTITY
    double seconds = 0;
    double skip = 0;  // s at the start that are not measured
    std::string until;
    std::string shard;  // I/N
};

inline constexpr std::size_t most_combinations = 1'000'000;

struct Heading {
    std::string name, unit;
};

struct SweepRow {
    std::vector<scene::Value> values;             // one a varied path
    std::vector<std::optional<double>> measures;  // none where it could not be measured
    std::string error;                            // why not
};

struct SweepResult {
    std::vector<Heading> varied, measured;
    std::vector<std::size_t> axis_of;  // for each varied path, which `vary` it came from
    std::vector<SweepRow> rows;
    std::vector<std::string> warnings;
};

// The same rows whatever the number of threads.
Task<Result<SweepResult>> sweep(scene::Scene scene, SweepRequest request, Progress& progress, int threads);

std::string to_csv(const SweepResult& result);

// A varied value as the user would type it.
std::string value_text(const scene::Value& value);

}  // namespace wobble::study
