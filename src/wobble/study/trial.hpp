#pragma once

#include <string>
#include <vector>

#include <wobble/platform/job.hpp>
#include <wobble/scene/scene.hpp>
#include <wobble/study/series.hpp>

namespace wobble::study {

// One run of a scene, on one thread.
struct Trial {
    std::vector<std::string> quantities;
    double seconds = 0;
    std::string until;         // a condition that ends it sooner, or empty
    int refinement = 1;        // multiplies every count of substeps
    bool can_finish = true;    // or else it goes on past a `finish`
    bool is_measured = false;  // so that a student's readings have their noise
};

// A trial keeps every value in memory.
inline constexpr double most_trial_frames = 1e7;

struct Outcome {
    std::vector<Series> series;  // one a quantity
    bool ended_early = false;    // by `until` or a `finish`, and then the last values are those of that moment
    std::vector<std::string> warnings;
};

// Fails unless a trial can last this long.
Status check_duration(double seconds, double rate);

// Adds `share` to the progress as it goes.
Task<Result<Outcome>> run_trial(const scene::Scene& scene, const Trial& trial, Progress& progress, double share = 0);

// Appends those that are not there yet.
void add_new(std::vector<std::string>& list, const std::vector<std::string>& more);

// "bob.y (m)", or the name alone if there is no unit.
std::string with_unit(std::string_view name, std::string_view unit);

}  // namespace wobble::study
