#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/cli/outputs.hpp>
#include <wobble/recording/alterations.hpp>
#include <wobble/recording/resimulate.hpp>

namespace wobble::cli {
namespace {

using recording::Recording;

struct ReplayOptions {
    std::string file;
    bool verify = false, zero = false;
    std::optional<double> from, seconds;
    OutputOptions outputs;
    ExecutionOptions execution;
};

Result<bool> verified(Recording& recording, physics::Execution execution) {
    const auto difference = TRY(run_watched(
        "verifying", [&](Progress& progress) { return recording::verify(recording, execution, progress); }));
    if (!difference) {
        fmt::print(stderr, "{}: all {} frames are repeated exactly\n", recording.path(), recording.size());
        return true;
    }
    const auto& [frame, time, what] = *difference;
    fmt::print(stderr, "{}: frame {} ({:.3f} s) differs: {}\n", recording.path(), frame, time, what);
    if (recording.solver_version() != physics::solver_version)
        warn(fmt::format("it was recorded by solver version {}, and this is {}", recording.solver_version(),
                         physics::solver_version));
    return false;
}

Status play(Recording& recording, std::size_t first, double end, Outputs& outputs) {
    ProgressBar bar("replaying");

    for (std::size_t i = first; i < recording.size(); ++i) {
        const scene::SharedFrame frame = TRY(recording.frame(i));
        if (frame->time > end) break;

        const bool goes_on = TRY(outputs.write(*frame));
        if (!goes_on) break;
        bar.show(static_cast<double>(i - first) / static_cast<double>(recording.size() - first));
    }
    return {};
}

Status resume(Recording& recording, std::size_t index, double seconds, physics::Execution execution, Outputs& outputs) {
    const scene::SharedFrame recorded = TRY(recording.frame(index));
    const std::int64_t start = recorded->frame;
    recording::Rerun rerun(recording.scene(), recording.commands(), execution);
    TRY(run_watched("catching up", [&](Progress& progress) { return rerun.reach(start, progress); }));

    session::Session& session = rerun.session();
    const std::vector<scene::Command> corrections = recording::corrections(session.frame(), *recorded);
    if (!corrections.empty()) warn(correction_warning(recording));
    // They only set places and velocities, so it does no harm that simulate() gives them again.
    TRY(session.apply(corrections));
    auto place = outputs.commands.begin() + std::ssize(between(outputs.commands, 0, start));
    for (const scene::Command& command : corrections) place = outputs.commands.insert(place, {start, command}) + 1;
    const std::int64_t frames = TRY(frame_count(seconds, session.world().settings().rate));
    return outputs.simulate(session, frames);
}

// The frames can name more than the scene does: what the user drew, or all of a scene that cannot be read.
Result<scene::Labels> labels_at_ends(Recording& recording, std::size_t first) {
    scene::Labels labels;
    for (const std::size_t index : {recording.size() - 1, first}) {
        const scene::SharedFrame frame = TRY(recording.frame(index));
        std::ranges::copy(frame->labels->bodies, std::back_inserter(labels.bodies));
        std::ranges::copy(frame->labels->joints, std::back_inserter(labels.joints));
    }
    return labels;
}

Status write_outputs(Recording& recording, const ReplayOptions& options, physics::Execution execution) {
    const double from = options.from.value_or(recording.start_time()), half_frame = 0.5 / recording.scene().rate();
    if (!(from >= recording.start_time() - half_frame && from <= recording.end_time() + half_frame))
        return Error{fmt::format("--from {} is outside the recording, which runs from {:.6g} to {:.6g} s", from,
                                 recording.start_time(), recording.end_time()),
                     recording.path()};
    TRY(frame_count(options.seconds.value_or(0), recording.scene().rate()));
    const std::size_t index = TRY(recording.index_at(from));
    const bool simulates = options.from && options.seconds;
    if (!recording.repeatable() && (simulates || !options.outputs.record.empty())) return recording.repeatable();
    const scene::Labels labels = TRY(labels_at_ends(recording, index));
    OutputOptions chosen = options.outputs;
    if (options.zero) chosen.origin = TRY(recording.frame(index))->time;
    Outputs outputs(chosen);
    outputs.commands.assign(recording.commands().begin(), recording.commands().end());
    TRY(outputs.open(recording.scene(), options.file, labels));

    const double end = from + options.seconds.value_or(recording.end_time()) + half_frame;
    const Status written = simulates ? resume(recording, index, *options.seconds, execution, outputs)
                                     : play(recording, index, end, outputs);
    return written ? outputs.finish() : written;
}

Result<int> replay(const ReplayOptions& options) {
    const physics::Execution execution = TRY(options.execution.execution());
    Recording recording = TRY(Recording::open(options.file));
    if (!recording.warning().empty()) warn(recording.warning());

    const bool exact = TRY(options.verify ? verified(recording, execution) : true);
    if (options.outputs.any() || !options.outputs.probes.empty()) {
        TRY(write_outputs(recording, options, execution));
    } else if (!options.verify) {
        if (!recording.repeatable()) warn(recording.repeatable().error().message());
        TRY(print(fmt::format("{}: {} frames from {:.6g} to {:.6g} s, {} commands, solver version {}\n",
                              recording.scene().title(), recording.size(), recording.start_time(), recording.end_time(),
                              recording.commands().size(), recording.solver_version())));
        if (const std::string& student = student_of(recording.scene()); !student.empty())
            TRY(print("Dealt to " + printable(student) + "\n"));
        for (const auto& [time, what] : alterations(recording))
            TRY(print(fmt::format("{:8.2f} s  {}\n", time, printable(what))));
    }
    return exact ? 0 : 1;
}

}  // namespace

Subcommand replay_command() {
    const auto options = std::make_shared<ReplayOptions>();
    Subcommand command{"replay",
                       "Write numbers or pictures from a recording, verify it, or simulate on from it",
                       {"wobble replay run.wobble --probe bob.vy --csv -", "wobble replay run.wobble --verify",
                        "wobble replay run.wobble --from 2 --seconds 10 --video later.gif"},
                       {{"FILE", "", "A recording (.wobble)", &options->file, true},
                        {"--verify", "", "Simulate it again, and name the first frame that differs", &options->verify},
                        {"--zero", "", "Start the clock of --csv and --plot at 0", &options->zero},
                        {"--from", "T", "Start at this time", &options->from},
                        {"--seconds", "S", "How long; with --from, this is simulated, and may pass the recording's end",
                         &options->seconds}},
                       [options] { return replay(*options); }};
    command.add(options->outputs.options());
    command.add(options->execution.options());
    return command;
}

}  // namespace wobble::cli
