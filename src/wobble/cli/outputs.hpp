#pragma once

#include <span>

#include <wobble/cli/subcommand.hpp>
#include <wobble/session/session.hpp>

// The outputs of `run`, which `replay` shares.
namespace wobble::cli {

struct OutputOptions {
    std::vector<std::string> probes;
    std::string until, csv, state, record, image, plot, plot_x, video;
    int state_every = 0;
    bool json = false;

    std::vector<Option> options();
    bool any() const { return json || !(csv + state + record + image + plot + video).empty(); }
};

class Outputs {
public:
    // Checks the options and opens the files. `scene` is the scene at frame 0, and `input` the file it came from.
    // Probes may also name what `recorded` does.
    static Result<Outputs> open(const OutputOptions& options, const scene::Scene& scene, const std::string& input,
                                const scene::Labels& recorded = {});
    Outputs(Outputs&& other) noexcept;
    ~Outputs();

    // Takes frames in order. False once --until is met, after which no more are wanted.
    Result<bool> write(const scene::Frame& frame);
    // A command that follows the frame last written, for --record.
    Status write(const scene::TimedCommand& command);

    // Writes the session's present frame and `count` more, with a progress bar, applying `commands` as their frames
    // come. Ctrl-C makes it fail.
    Status simulate(session::Session& session, std::int64_t count, std::span<const scene::TimedCommand> commands = {});

    // Completes every file and prints the summary. Without this call, nothing but a recording is left behind.
    Status finish();

private:
    struct Parts;
    explicit Outputs(std::unique_ptr<Parts> parts);
    std::unique_ptr<Parts> parts_;
};

}  // namespace wobble::cli
