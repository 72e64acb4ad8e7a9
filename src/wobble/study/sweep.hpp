#pragma once

#include <optional>

#include <wobble/platform/job.hpp>
#include <wobble/study/fit.hpp>
#include <wobble/study/line.hpp>
#include <wobble/study/measures.hpp>

// Runs a scene once for each combination of some values, and measures each run.
namespace wobble::study {

// In the words of the command line.
struct SweepRequest {
    std::vector<std::string> vary;      // PATH=A,B,C, PATH=FROM:TO:COUNT or PATH+PATH=A/B,C/D
    std::vector<std::string> measures;  // [NAME=]STATISTIC:QUANTITY
    double seconds = 0;
    double skip = 0;  // s at the start that are not measured
    std::string until;
    std::string shard;                 // I/N
    std::vector<std::string> derived;  // NAME=FORMULA
    std::string trend, against;        // columns; a trend is against the last varied path unless another is named
};

inline constexpr std::size_t most_combinations = 1'000'000;

struct SweepRow {
    std::vector<scene::Value> values;             // one a varied path
    std::vector<std::optional<double>> measures;  // none where it could not be measured
    std::string error;                            // why not
};

struct Trend {
    std::size_t column = 0;
    Line line;
    std::string slope_unit;
};

// Its columns are the varied paths, the measures, and what is derived from them.
struct SweepResult {
    std::size_t columns() const { return varied.size() + measured.size(); }
    const Heading& heading(std::size_t column) const;
    std::vector<double> column(std::size_t column) const;  // NaN where there is no number
    Result<std::size_t> column_named(const std::string& name) const;
    std::vector<FittedValue> trend_values() const;

    std::vector<Heading> varied, measured;
    std::vector<std::size_t> axis_of;  // for each varied path, which `vary` it came from
    std::vector<SweepRow> rows;
    std::vector<std::string> warnings;
    std::optional<std::size_t> across;  // the column to plot against, if one was named or has a trend against it
    std::optional<Trend> trend;
};

// The same rows whatever the number of threads.
Task<Result<SweepResult>> sweep(scene::Scene scene, SweepRequest request, Progress& progress, int threads);

std::string to_csv(const SweepResult& result);

// A varied value as the user would type it.
std::string value_text(const scene::Value& value);

}  // namespace wobble::study
