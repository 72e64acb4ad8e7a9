#include <wobble/study/trial.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/scene/approximations.hpp>
#include <wobble/session/session.hpp>

namespace wobble::study {

Status check_duration(double seconds, double rate) {
    if (!(seconds > 0)) return Error{"the run must last more than 0 seconds"};
    if (seconds * rate > most_trial_frames)
        return Error{fmt::format("a run of {:g} s is over the limit of {:.0f} frames", seconds, most_trial_frames)};
    return {};
}

Task<Result<Outcome>> run_trial(const scene::Scene& scene, const Trial& trial, Progress& progress, double share) {
    if (Status sound = check_duration(trial.seconds, scene.rate()); !sound) co_return sound.error();
    Result<std::vector<scene::Probe>> probes = scene::parse_probes(scene, trial.quantities);
    if (!probes) co_return probes.error();
    for (scene::Probe& probe : trial.is_measured ? std::span(*probes) : std::span<scene::Probe>())
        probe.add_noise(scene);
    std::optional<scene::Condition> until;
    if (!trial.until.empty()) {
        Result<scene::Condition> parsed = scene::Condition::parse(scene, trial.until);
        if (!parsed) co_return parsed.error();
        until = std::move(*parsed);
    }

    session::Session session(scene, {}, trial.refinement);
    const std::int64_t frames = session::frames_in(trial.seconds, scene.rate());
    Outcome outcome{std::vector<Series>(probes->size())};
    scene::Approximations approximations(*probes);
    scene::Frame frame;
    constexpr std::int64_t frames_between_reports = 32;
    double reported = 0;
    for (std::int64_t i = 0;; ++i) {
        session.observe(frame);
        approximations.see(frame);
        for (std::size_t k = 0; k < probes->size(); ++k) outcome.series[k].add(frame.time, (*probes)[k](frame));
        std::optional<double> part = until ? until->reached(frame) : std::nullopt;
        if (!part && trial.can_finish && session.has_ended())
            part = std::clamp(1 - (frame.time - frame.labels->ending->time) * scene.rate(), 0.0, 1.0);
        if (part) {
            for (Series& series : outcome.series) series.shorten_last(*part);
            outcome.ended_early = true;
        }
        if (i == frames || outcome.ended_early) break;
        co_await checkpoint;
        if (Status stepped = session.step(); !stepped) co_return stepped.error();
        if (share > 0 && i % frames_between_reports == 0) {
            const double done = share * static_cast<double>(i) / static_cast<double>(frames);
            progress += done - std::exchange(reported, done);
        }
    }
    progress += share - reported;
    outcome.warnings = session.take_warnings();
    if (std::optional<std::string> warning = approximations.warning()) outcome.warnings.push_back(*std::move(warning));
    co_return outcome;
}

void add_new(std::vector<std::string>& list, const std::vector<std::string>& more) {
    for (const std::string& text : more)
        if (std::ranges::find(list, text) == list.end()) list.push_back(text);
}

std::string with_unit(std::string_view name, std::string_view unit) {
    return unit.empty() ? std::string(name) : fmt::format("{} ({})", name, unit);
}

}  // namespace wobble::study
