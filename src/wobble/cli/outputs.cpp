#include <wobble/cli/outputs.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::cli {
namespace {

struct FileOutput {
    std::string OutputOptions::*path;
    MadeSink (*make)(const SinkSetup&);
};

constexpr FileOutput file_outputs[] = {{&OutputOptions::csv, csv_sink},     {&OutputOptions::state, state_sink},
                                       {&OutputOptions::image, image_sink}, {&OutputOptions::plot, plot_sink},
                                       {&OutputOptions::video, video_sink}, {&OutputOptions::record, record_sink}};

Result<std::vector<scene::Probe>> probes_for(const OutputOptions& options, const scene::Scene& scene,
                                             const scene::ProbeParser& parse) {
    std::vector<std::string> texts = options.probes.empty() ? scene.probes() : options.probes;
    if (texts.empty()) texts = {"world.kinetic", "world.potential", "world.elastic", "world.energy"};
    std::vector<scene::Probe> probes;
    for (const std::string& text : texts) probes.push_back(TRY(prefixed("--probe: ", parse(text))));
    return probes;
}

}  // namespace

std::vector<Option> OutputOptions::options() {
    std::vector<Option> all{
        {"--probe", "QUANTITY", "What --csv and --plot show, instead of the scene's probes; repeatable", &probes},
        {"--until", "CONDITION", "Stop when this comes true, such as \"ball.y<0.05\"", &until},
        {"--csv", "FILE", "Write the probes, a row for each frame; - is standard output", &csv},
        {"--state", "FILE", "Write every point of the last frame, as a line of JSON", &state},
        {"--state-every", "N", "With --state, also write frame 0 and every Nth", &state_every},
        {"--json", "", "Print a summary: frames, the final state's hash and the time a step took", &json},
        {"--record", "FILE", "Write a recording (.wobble)", &record},
        {"--image", "FILE", "Draw the last frame (.png, .svg, .pdf)", &image},
        {"--plot", "FILE", "Plot the probes (.png, .svg, .pdf)", &plot},
        {"--plot-x", "QUANTITY", "Plot against this instead of time; `frequency` gives a spectrum", &plot_x},
        {"--video", "FILE", "Write an animation (.gif, or .mp4 if ffmpeg is installed)", &video},
        {"--trend", "", "Draw a straight line through each curve of the plot, with its slope and intercept", &trend},
    };
    std::ranges::copy(picture.options(), std::back_inserter(all));
    return all;
}

Status Outputs::open(const scene::Scene& scene, const std::string& input, const scene::Labels& recorded) {
    OutputOptions& options = options_;
    TRY(options.picture.apply());
    if (options.state_every < 0) return Error{"--state-every must be 1 or more"};
    if (options.state_every > 0 && options.state.empty()) return Error{"--state-every needs --state"};
    if (!options.plot_x.empty() && options.plot.empty()) return Error{"--plot-x needs --plot"};
    if (options.trend && options.plot.empty()) return Error{"--trend needs --plot"};
    if (!options.probes.empty() && !options.any()) options.csv = "-";

    const scene::Names names(scene);
    const scene::ProbeParser parse = [&](std::string_view text) {
        Result<scene::Probe> probe = scene::Probe::parse(names, text);
        return probe || recorded.bodies.empty() ? probe : scene::Probe::parse(recorded, text);
    };
    const scene::ProbeParser measure = [&](std::string_view text) -> Result<scene::Probe> {
        scene::Probe probe = TRY(parse(text));
        TRY(probe.check_visible(scene));
        probe.add_noise(scene);
        return probe;
    };
    std::vector<scene::Probe> probes = TRY(probes_for(options, scene, measure));
    if (!options.csv.empty() || !options.plot.empty()) approximations_ = scene::Approximations(probes);
    if (!options.until.empty()) until_ = TRY(prefixed("--until: ", scene::Condition::parse(parse, options.until)));
    if (until_) TRY(until_->check_visible(scene));

    std::vector<std::string> paths{options.json ? "-" : ""};
    for (const FileOutput& output : file_outputs) paths.push_back(options.*output.path);
    TRY(check_outputs({&input, 1}, paths));
    for (const FileOutput& output : file_outputs) {
        if ((options.*output.path).empty()) continue;
        auto sink = TRY(output.make({options, scene, probes, measure, commands}));
        details_ = details_ || sink->wants_details();
        sinks_.push_back(std::move(sink));
    }
    return {};
}

Result<bool> Outputs::write(const scene::Frame& frame) {
    if (interrupted()) return Error{"interrupted"};
    last_ = frame;
    return publish();
}

// Passes the last frame to the sinks. False if it ends the run.
Result<bool> Outputs::publish() {
    approximations_.see(last_);
    const std::optional<double> reached = until_ ? until_->reached(last_) : std::nullopt;
    for (const std::unique_ptr<Sink>& sink : sinks_)
        if (sink->wants(last_.frame)) TRY(sink->write(last_, reached.value_or(1)));
    if (reached) until_.reset();
    return !reached;
}

Status Outputs::simulate(session::Session& session, std::int64_t count) {
    ProgressBar progress("simulating");
    for (std::int64_t done = 0;; ++done) {
        for (const std::string& warning : session.take_warnings()) warn(warning);
        if (interrupted()) return Error{"interrupted"};
        const std::int64_t frame = session.frame_number();
        if (done == count || until_ || session.has_ended() ||
            std::ranges::any_of(sinks_, [&](const auto& sink) { return sink->wants(frame); })) {
            session.observe(last_, details_);
            const bool goes_on = TRY(publish());
            if (!goes_on || done == count || session.has_ended()) break;
        }
        for (const scene::TimedCommand& timed : between(commands, frame, frame + 1))
            if (Status applied = session.apply(timed.command); !applied) warn(applied.error().message());
        const Clock::time_point start = options_.json ? Clock::now() : Clock::time_point{};
        TRY(session.step());
        if (options_.json) times_.add(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        progress.show(static_cast<double>(done + 1) / static_cast<double>(count));
    }
    simd_ = session.world().simd();
    threads_ = session.world().threads();
    return {};
}

Status Outputs::finish() {
    if (!last_.topology) return Error{"there are no frames to write"};
    const std::optional<scene::Ending>& ending = last_.labels->ending;
    if (ending) tell(fmt::format("{} at {:.4f} s", printable(ending->text), ending->time));
    if (until_ && !ending) warn(fmt::format("--until {} did not come true in {:.6g} s", options_.until, last_.time));
    if (const std::optional<std::string> warning = approximations_.warning()) warn(*warning);
    for (const std::unique_ptr<Sink>& sink : sinks_) TRY(sink->finish(last_));
    if (!options_.json) return {};
    return print(fmt::format(
        R"({{"frames": {}, "time": {}, "hash": "{:016x}", "step_ms": {:.6g}, "step_ms_p99": {:.3g}, "simd": "{}", "threads": {}{}}})"
        "\n",
        last_.frame, last_.time, state_hash(last_), times_.mean(), times_.quantile(0.99), simd_, threads_,
        ending ? fmt::format(R"(, "finish": {{"text": {}, "time": {}}})", scene::to_text(ending->text), ending->time)
               : ""));
}

}  // namespace wobble::cli
