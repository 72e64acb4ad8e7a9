#pragma once

#include <functional>

#include <wobble/recording/recording.hpp>

// Running a recording's scene and commands through the solver again.
namespace wobble::recording {

// Told how much of the work is done, from 0 to 1. It returns false to stop the work, which then fails.
using KeepGoing = std::function<bool(double done)>;

// A run made again from its scene and its commands, which must outlive this.
class Rerun {
public:
    Rerun(const scene::Scene& scene, std::span<const scene::TimedCommand> commands, physics::Execution execution = {})
        : session_(scene, execution), pending_(commands) {}

    // Applies the commands of the present frame, and steps.
    Status step();
    // Steps until this is the present frame.
    Status reach(std::int64_t frame_number, const KeepGoing& keep_going);

    session::Session& session() { return session_; }
    // Those of the present frame and later.
    std::span<const scene::TimedCommand> pending() const { return pending_; }

private:
    session::Session session_;
    std::span<const scene::TimedCommand> pending_;
};

// Makes a run again, as a recording of it up to `last_frame`. The file is replaced only once that is whole.
Status save_run(const std::string& path, const scene::Scene& scene, std::span<const scene::TimedCommand> commands,
                std::int64_t last_frame, const KeepGoing& keep_going);

struct Difference {
    std::int64_t frame = 0;
    double time = 0;   // s
    std::string what;  // "bob is 0.002 m from its recorded place"
};

// The first frame that the solver no longer gives to the bit; none if it gives them all.
Result<std::optional<Difference>> verify(Recording& recording, physics::Execution execution,
                                         const KeepGoing& keep_going);

// What to apply to a rerun's frame to make it the recorded one; nothing if it already is. Another version of the
// solver needs this to go on from a recording.
std::vector<scene::Command> corrections(const scene::Frame& simulated, const scene::Frame& recorded);
// For the user, when there were any.
std::string correction_warning(const Recording& recording);

}  // namespace wobble::recording
