#pragma once

#include <wobble/session/frame_cache.hpp>
#include <wobble/session/session.hpp>

namespace wobble::session {

// A Session with a past: its frames, the user's commands, and snapshots to go back to.
//
// After a seek, stepping repeats the logged commands, and so the same bits. A new command starts a different future,
// and the old one becomes the ghost. If it is an edit, later drags and keys are still repeated, and later edits are
// brought forward so that none is lost. Anything else takes over from the later drags and keys.
class History {
public:
    static constexpr std::size_t default_cap = std::size_t{256} << 20;  // bytes, counting the ghost and the commands

    explicit History(Session session, std::size_t cap = default_cap);
    History(History&& other) noexcept;
    History& operator=(History&& other) noexcept;
    ~History();

    Status apply(const scene::Command& command) { return apply_all({&command, 1}); }
    // As Session::apply().
    Status apply_all(std::span<const scene::Command> commands);
    // Goes back to when these joints were cut, and leaves them whole. Later edits are kept, and later drags are not.
    Status uncut(std::span<const physics::JointId> joints);

    // Completes the step that was begun, or else makes one.
    Status step();
    // Starts the next step in the background. The present stays as it is until step() is called, and whatever needs the
    // session before then waits for the step and throws it away.
    void begin_step();
    bool stepping() const;
    // False if step() would still have to wait for it.
    bool wait_for_step(Clock::time_point deadline);

    // Goes to the nearest kept frame. It is cheap: the simulation catches up only when it is next needed.
    void seek(double time);
    // Begins a new run, with no commands. The old one becomes the ghost if `keep_as_ghost`; else any ghost stays.
    void restart(Session session, bool keep_as_ghost);

    // The present, with the commands that were applied to it since the last step.
    const scene::SharedFrame& frame() const;
    const FrameCache& frames() const;  // past and, after a seek, future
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

    const FrameCache& ghost() const;  // empty if there is none
    void pin_ghost();                 // this run is the ghost until clear_ghost() or the next pin
    void clear_ghost();
    bool ghost_pinned() const;

    std::size_t bytes() const;  // an estimate of the memory held

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace wobble::session
