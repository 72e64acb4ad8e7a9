#pragma once

#include <map>

#include <wobble/cli/sinks.hpp>
#include <wobble/scene/approximations.hpp>
#include <wobble/session/session.hpp>

// The outputs of `run`, which `replay` shares.
namespace wobble::cli {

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

class Outputs {
public:
    explicit Outputs(OutputOptions options) : options_(std::move(options)) {}
    Outputs(const Outputs&) = delete;

    // Checks the options and opens the files. `scene` is the scene at frame 0, and `input` the file it came from.
    // Probes may also name what `recorded` does.
    Status open(const scene::Scene& scene, const std::string& input, const scene::Labels& recorded = {});
    // Takes frames in order. False once --until is met, after which no more are wanted.
    Result<bool> write(const scene::Frame& frame);
    // Writes the session's present frame and `count` more, with a progress bar, applying the commands as their frames
    // come. Ctrl-C makes it fail.
    Status simulate(session::Session& session, std::int64_t count);
    // Completes every file and prints the summary. Without this call, nothing but a recording is left behind.
    Status finish();

    std::vector<scene::TimedCommand> commands;  // of the whole run

private:
    Result<bool> publish();

    OutputOptions options_;
    std::vector<std::unique_ptr<Sink>> sinks_;
    std::optional<scene::Condition> until_;  // while it is not met
    scene::Approximations approximations_{{}};
    bool details_ = false;
    scene::Frame last_;
    StepTimes times_;
    std::string simd_ = "off";
    int threads_ = 1;
};

}  // namespace wobble::cli
