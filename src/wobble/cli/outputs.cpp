#include <wobble/cli/outputs.hpp>

#include <map>

#include <fmt/format.h>

#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/cli/sinks.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/scene/approximations.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::cli {
namespace {

// The times that steps took, counted in bins 1% wide so that a long run needs no more memory than a short one.
class StepTimes {
public:
    void add(double ms) {
        ++bins_[static_cast<int>(std::lround(bins_per_e * std::log(std::max(ms, 1e-6))))];
        total_ += ms;
        ++count_;
    }
    double mean() const { return count_ > 0 ? total_ / count_ : 0; }
    double quantile(double share) const {
        double seen = 0;
        for (const auto& [bin, count] : bins_)
            if ((seen += count) >= share * count_) return std::exp(bin / bins_per_e);
        return 0;
    }

private:
    static constexpr double bins_per_e = 100;
    std::map<int, double> bins_;
    double total_ = 0, count_ = 0;
};

struct FileOutput {
    std::string OutputOptions::*path;
    MadeSink (*make)(const SinkSetup&);
};

// The recording is last: it replaces its file at once, so every other output must have been accepted first.
constexpr FileOutput file_outputs[] = {{&OutputOptions::csv, csv_sink},     {&OutputOptions::state, state_sink},
                                       {&OutputOptions::image, image_sink}, {&OutputOptions::plot, plot_sink},
                                       {&OutputOptions::video, video_sink}, {&OutputOptions::record, record_sink}};

Result<std::vector<scene::Probe>> probes_for(const OutputOptions& options, const scene::Scene& scene,
                                             const scene::ProbeParser& parse) {
    std::vector<std::string> texts = options.probes.empty() ? scene.probes() : options.probes;
    if (texts.empty()) texts = {"world.kinetic", "world.potential", "world.elastic", "world.energy"};
    std::vector<scene::Probe> probes;
    for (const std::string& text : texts) {
        Result<scene::Probe> probe = parse(text);
        if (!probe) return Error{"--probe: " + probe.error().cause};
        probes.push_back(*std::move(probe));
    }
    return probes;
}

}  // namespace

std::vector<Option> OutputOptions::options() {
    return {
        {"--probe", "QUANTITY", "What --csv and --plot show, instead of the scene's probes; repeatable", &probes},
        {"--until", "CONDITION", "Stop when this comes true, such as \"ball.y<0.05\"", &until},
        {"--csv", "FILE", "Write the probes, a row for each frame; - is standard output", &csv},
        {"--state", "FILE", "Write every point of the last frame, as a line of JSON", &state},
        {"--state-every", "N", "With --state, also write frame 0 and every Nth", &state_every},
        {"--json", "", "Print a summary: frames, the final state's hash and the time a step took", &json},
        {"--record", "FILE", "Write a recording (.wobble)", &record},
        {"--image", "FILE", "Draw the last frame (.png, .svg)", &image},
        {"--plot", "FILE", "Plot the probes (.png, .svg)", &plot},
        {"--plot-x", "QUANTITY", "Plot against this instead of time; `frequency` gives a spectrum", &plot_x},
        {"--video", "FILE", "Write an animation (.gif, or .mp4 if ffmpeg is installed)", &video},
    };
}

struct Outputs::Parts {
    bool wants(std::int64_t frame) const {
        return until || std::any_of(sinks.begin(), sinks.end(), [&](const auto& sink) { return sink->wants(frame); });
    }

    // Passes `last` to the sinks. False if it ends the run.
    Result<bool> publish() {
        approximations.see(last);
        const std::optional<double> reached = until ? until->reached(last) : std::nullopt;
        for (const std::unique_ptr<Sink>& sink : sinks)
            if (sink->wants(last.frame))
                if (Status written = sink->write(last, reached.value_or(1)); !written) return written.error();
        if (reached) until.reset();
        return !reached;
    }

    Status step(session::Session& session) {
        using Clock = std::chrono::steady_clock;
        const Clock::time_point start = options.json ? Clock::now() : Clock::time_point{};
        Status stepped = session.step();
        if (options.json) times.add(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        return stepped;
    }

    OutputOptions options;
    std::vector<std::unique_ptr<Sink>> sinks;
    std::optional<scene::Condition> until;  // while it is not met
    scene::Approximations approximations{{}};
    bool details = false;
    scene::Frame last;
    StepTimes times;
    std::string simd = "off";
    int threads = 1;
};

Outputs::Outputs(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Outputs::Outputs(Outputs&& other) noexcept = default;
Outputs::~Outputs() = default;

Result<Outputs> Outputs::open(const OutputOptions& given, const scene::Scene& scene, const std::string& input,
                              const scene::Labels& recorded) {
    auto parts = std::make_unique<Parts>();
    OutputOptions& options = parts->options = given;
    if (options.state_every < 0) return Error{"--state-every must be 1 or more"};
    if (options.state_every > 0 && options.state.empty()) return Error{"--state-every needs --state"};
    if (!options.plot_x.empty() && options.plot.empty()) return Error{"--plot-x needs --plot"};
    if (!options.probes.empty() && !options.any()) options.csv = "-";

    const scene::Names names(scene);
    const scene::ProbeParser parse = [&](std::string_view text) {
        Result<scene::Probe> probe = scene::Probe::parse(names, text);
        return probe || recorded.bodies.empty() ? probe : scene::Probe::parse(recorded, text);
    };
    Result<std::vector<scene::Probe>> probes = probes_for(options, scene, parse);
    if (!probes) return probes.error();
    if (!options.csv.empty() || !options.plot.empty()) parts->approximations = scene::Approximations(*probes);
    if (!options.until.empty()) {
        Result<scene::Condition> until = scene::Condition::parse(parse, options.until);
        if (!until) return Error{"--until: " + until.error().cause};
        parts->until = *std::move(until);
    }

    std::vector<std::string> paths{options.json ? "-" : ""};
    for (const FileOutput& output : file_outputs) paths.push_back(options.*output.path);
    if (Status distinct = check_outputs({&input, 1}, paths); !distinct) return distinct.error();
    for (const FileOutput& output : file_outputs) {
        if ((options.*output.path).empty()) continue;
        MadeSink sink = output.make({options, scene, *probes, parse});
        if (!sink) return sink.error();
        parts->details = parts->details || (*sink)->wants_details();
        parts->sinks.push_back(*std::move(sink));
    }
    return Outputs(std::move(parts));
}

Result<bool> Outputs::write(const scene::Frame& frame) {
    if (interrupted()) return Error{"interrupted"};
    parts_->last = frame;
    return parts_->publish();
}

Status Outputs::write(const scene::TimedCommand& command) {
    for (const std::unique_ptr<Sink>& sink : parts_->sinks)
        if (Status written = sink->write(command); !written) return written;
    return {};
}

Status Outputs::simulate(session::Session& session, std::int64_t count, std::span<const scene::TimedCommand> commands) {
    ProgressBar progress("simulating");
    for (std::int64_t done = 0;; ++done) {
        for (const std::string& warning : session.take_warnings()) warn(warning);
        if (interrupted()) return Error{"interrupted"};
        if (done == count || parts_->wants(session.frame_number())) {
            session.observe(parts_->last, parts_->details);
            const Result<bool> goes_on = parts_->publish();
            if (!goes_on) return goes_on.error();
            if (!*goes_on || done == count) break;
        }
        for (; !commands.empty() && commands.front().frame <= session.frame_number(); commands = commands.subspan(1)) {
            if (commands.front().frame < session.frame_number()) continue;
            if (Status applied = session.apply(commands.front().command); !applied) warn(applied.error().message());
            if (Status written = write(commands.front()); !written) return written;
        }
        if (Status stepped = parts_->step(session); !stepped) return stepped;
        progress.show(static_cast<double>(done + 1) / static_cast<double>(count));
    }
    parts_->simd = session.world().simd();
    parts_->threads = session.world().threads();
    return {};
}

Status Outputs::finish() {
    Parts& p = *parts_;
    if (!p.last.topology) return Error{"there are no frames to write"};
    if (p.until) warn(fmt::format("--until {} did not come true in {:.6g} s", p.options.until, p.last.time));
    if (const std::optional<std::string> warning = p.approximations.warning()) warn(*warning);
    for (const std::unique_ptr<Sink>& sink : p.sinks)
        if (Status finished = sink->finish(p.last); !finished) return finished;
    if (!p.options.json) return {};
    return print(fmt::format(
        R"({{"frames": {}, "time": {}, "hash": "{:016x}", "step_ms": {:.6g}, "step_ms_p99": {:.3g}, "simd": "{}", "threads": {}}})"
        "\n",
        p.last.frame, p.last.time, state_hash(p.last), p.times.mean(), p.times.quantile(0.99), p.simd, p.threads));
}

}  // namespace wobble::cli
