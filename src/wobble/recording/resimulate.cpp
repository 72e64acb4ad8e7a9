#include <wobble/recording/resimulate.hpp>

#include <unordered_map>

#include <fmt/format.h>

#include <wobble/recording/codec.hpp>
#include <wobble/recording/recorder.hpp>

namespace wobble::recording {
namespace {

std::string describe(const scene::Frame& simulated, const scene::Frame& recorded) {
    if (simulated.topology->point_ids != recorded.topology->point_ids) return "the bodies are not the same ones";
    std::string what = "the places agree, but a velocity, a force or the ledger does not";
    float furthest = 0;
    for (const physics::BodyInfo& body : recorded.topology->bodies) {
        const scene::BodyLabel* label = recorded.labels->find(body);
        for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
            const float gap = distance(simulated.positions[i], recorded.positions[i]);
            if (gap <= furthest) continue;
            furthest = gap;
            what = fmt::format("{} is {:.3g} m from its recorded place", label ? label->name : "a body", gap);
        }
    }
    return what;
}

}  // namespace

Status Rerun::step() {
    session_.repeat(between(commands_, session_.frame_number(), session_.frame_number() + 1));
    return session_.step();
}

Task<Status> Rerun::reach(std::int64_t frame_number, Progress& progress) {
    while (session_.frame_number() < frame_number) {
        progress = static_cast<double>(session_.frame_number()) / static_cast<double>(frame_number);
        co_await checkpoint;
        if (Status stepped = step(); !stepped) co_return stepped;
    }
    co_return {};
}

Task<Status> save_run(std::string path, scene::Scene scene, std::vector<scene::TimedCommand> commands,
                      std::int64_t last_frame, Progress& progress) {
    const Result<std::unique_ptr<Recorder>> recorder = Recorder::create(path, scene, Replace::when_whole);
    if (!recorder) co_return recorder.error();
    Rerun rerun(scene, commands, session::on_all_cores());
    for (std::int64_t frame = 0; frame <= last_frame; ++frame) {
        progress = static_cast<double>(frame) / static_cast<double>(last_frame + 1);
        co_await checkpoint;
        if (Status stepped = frame > 0 ? rerun.step() : Status{}; !stepped)
            co_return Error{stepped.error().cause, path};
        if (Status written = (*recorder)->write(rerun.session().frame(), commands); !written) co_return written;
    }
    co_return (*recorder)->finish();
}

Task<Result<std::optional<Difference>>> verify(const Recording& recording, physics::Execution execution,
                                               Progress& progress) {
    if (!recording.repeatable()) co_return recording.repeatable().error();
    Rerun rerun(recording.scene(), recording.commands(), execution);
    scene::Frame simulated;
    for (std::size_t i = 0; i < recording.size(); ++i) {
        const Result<scene::SharedFrame> stored = recording.frame(i);
        if (!stored) co_return stored.error();
        const scene::Frame& recorded = **stored;
        while (rerun.session().frame_number() < recorded.frame) {
            progress = rerun.session().time() / recording.end_time();
            co_await checkpoint;
            if (Status stepped = rerun.step(); !stepped)
                co_return std::optional(Difference{recorded.frame, recorded.time, stepped.error().cause});
        }
        rerun.session().observe(simulated);
        if (!same_motion(simulated, recorded))
            co_return std::optional(Difference{recorded.frame, recorded.time, describe(simulated, recorded)});
    }
    co_return std::optional<Difference>();
}

std::vector<scene::Command> corrections(const scene::Frame& simulated, const scene::Frame& recorded) {
    std::vector<scene::Command> commands;
    if (scene::state_hash(simulated) == scene::state_hash(recorded)) return commands;
    // By points, since the two runs may have torn into different pieces.
    std::unordered_map<physics::PointId, std::size_t> recorded_index;
    for (const physics::PointId id : recorded.topology->point_ids) recorded_index.emplace(id, recorded_index.size());
    for (const physics::BodyInfo& body : simulated.topology->bodies) {
        scene::Place place{body.id};
        for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
            const auto found = recorded_index.find(simulated.topology->point_ids[i]);
            const bool known = found != recorded_index.end();
            place.positions.push_back(
                (known ? recorded.positions[found->second] : simulated.positions[i]).as<double>());
            place.velocities.push_back(
                (known ? recorded.velocities[found->second] : simulated.velocities[i]).as<double>());
        }
        commands.emplace_back(std::move(place));
    }
    return commands;
}

std::string correction_warning(const Recording& recording) {
    return fmt::format(
        "this solver (version {}) does not repeat the recording (version {}) exactly, so the run goes on from the "
        "recorded places and velocities",
        physics::solver_version, recording.solver_version());
}

}  // namespace wobble::recording
