#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/study/matrix.hpp>
#include <wobble/study/series.hpp>

// Fits a model that runs forward in time to measured series. It knows nothing of scenes.
namespace wobble::study {

struct Unknown {
    double start = 0;
    double low = -std::numeric_limits<double>::infinity(), high = std::numeric_limits<double>::infinity();
};

// Measurements of one of the model's outputs: data = scale * output + offset.
struct Channel {
    Series data;  // times count from the model's start
    bool free_offset = false, free_scale = false;
};

// One series a channel, from time 0 to at least `seconds`. It is called from several threads at once.
using Model = std::function<Task<Result<std::vector<Series>>>(const Vector& values, double seconds)>;

struct Problem {
    std::vector<Unknown> unknowns;
    std::vector<Channel> channels;
    Model model;
};

struct Estimate {
    double value = 0;
    std::optional<double> error;  // one standard error; none if the data do not determine the value
};

struct FittedChannel {
    Estimate offset{0}, scale{1};
    Vector model;  // scaled and offset, at the data's times
    Vector residuals;
};

struct Solution {
    std::vector<Estimate> unknowns;
    std::vector<FittedChannel> channels;
};

Task<Result<Solution>> solve(const Problem& problem, Progress& progress, int threads);

}  // namespace wobble::study
