#pragma once

#include <chrono>
#include <deque>

#include <wobble/session/session.hpp>

namespace wobble::session {

using SharedFrame = std::shared_ptr<const scene::Frame>;
// In order of time. A large scene's are thinned to fit the memory cap, so their numbers may skip.
using Frames = std::deque<SharedFrame>;

// The last of `frames` at or before `time`; null if they do not cover it.
SharedFrame frame_at(const Frames& frames, double time);

// A Session with a past: its frames, the user's commands, and snapshots to go back to.
//
// After a seek, stepping repeats the logged commands, and so the same bits. A new command starts a different future,
// and the old one becomes the ghost. If it is an edit, later drags and keys are still repeated, and later edits are
// brought forward so that none is lost. Anything else takes over from the later drags and keys.
class History {
public:
    static constexpr std::size_t default_cap = std::size_t{256} << 20;  // bytes, counting the ghost and the commands
    static constexpr double least_seconds = 30;                         // that are kept however large the scene

    explicit History(Session session, std::size_t cap = default_cap);
    History(History&& other) noexcept;
    History& operator=(History&& other) noexcept;
    ~History();

    Status apply(const scene::Command& command) { return apply_all({&command, 1}); }
    // Passes over those that are refused, and gives the first refusal.
    Status apply_all(CommandSpan commands);
    // Goes back to when these joints were cut, and leaves them whole. Later edits are kept, and later drags are not.
    Status uncut(std::span<const physics::JointId> joints);

    // Completes the step that was begun, or else makes one.
    Status step();
    // Starts the next step on another thread. The present stays as it is until step() is called, and whatever needs the
    // session before then waits for the step and throws it away.
    void begin_step();
    bool stepping() const;
    // False if step() would still have to wait for it.
    bool wait_for_step(std::chrono::steady_clock::time_point deadline) const;

    // Goes to the nearest kept frame. It is cheap: the simulation catches up only when it is next needed.
    void seek(std::int64_t frame_number);
    // Begins a new run, with no commands. The old one becomes the ghost if `keep_as_ghost`; else any ghost stays.
    void restart(Session session, bool keep_as_ghost);

    // The present, with the commands that were applied to it since the last step.
    const SharedFrame& frame() const;
    const Frames& frames() const;  // past and, after a seek, future
    bool rewound() const;
    std::uint64_t rewrites() const;  // how many times a future has been given up for another
    Session& session();              // at the present; give commands and steps to the History, not to this
    std::vector<std::string> take_warnings();
    void set_details(bool wanted);  // whether frame() carries what overlays need

    // All that is needed to make the run again from frame 0, while it is whole(). When the commands outgrow their share
    // of the cap, the oldest are forgotten along with their frames.
    const scene::Scene& first_scene() const;
    std::span<const scene::TimedCommand> commands() const;
    bool whole() const;

    const Frames& ghost() const;  // empty if there is none
    void pin_ghost();             // this run is the ghost until clear_ghost() or the next pin
    void clear_ghost();
    bool ghost_pinned() const;

    std::size_t bytes() const;  // an estimate of the memory held

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace wobble::session
