#pragma once

#include <wobble/recording/recording.hpp>
#include <wobble/session/session.hpp>

// Running a recording's scene and commands through the solver again.
namespace wobble::recording {

// A run made again from its scene and its commands, which must outlive this.
class Rerun {
public:
    Rerun(const scene::Scene& scene, std::span<const scene::TimedCommand> commands, physics::Execution execution = {})
        : session_(scene, execution), commands_(commands) {}

    // Applies the commands of the present frame, and steps.
    Status step();
    // Steps until this is the present frame.
    Task<Status> reach(std::int64_t frame_number, Progress& progress);

    session::Session& session() { return session_; }

private:
    session::Session session_;
    std::span<const scene::TimedCommand> commands_;
};

// Makes a run again, as a recording of it up to `last_frame`. The file is replaced only once that is whole.
Task<Status> save_run(std::string path, scene::Scene scene, std::vector<scene::TimedCommand> commands,
                      std::int64_t last_frame, Progress& progress);

struct Difference {
    std::int64_t frame = 0;
    double time = 0;   // s
    std::string what;  // "bob is 0.002 m from its recorded place"
};

// The first frame that the solver no longer gives to the bit; none if it gives them all.
Task<Result<std::optional<Difference>>> verify(const Recording& recording, physics::Execution execution,
                                               Progress& progress);

// What to apply to a rerun's frame to make it the recorded one; nothing if it already is. Another version of the
// solver needs this to go on from a recording.
std::vector<scene::Command> corrections(const scene::Frame& simulated, const scene::Frame& recorded);
// For the user, when there were any.
std::string correction_warning(const Recording& recording);

}  // namespace wobble::recording
