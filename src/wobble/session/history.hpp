#pragma once

#include <wobble/session/command_log.hpp>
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

    // As Session::apply().
    Status apply(const scene::Command& command) { return apply({&command, 1}); }
    Status apply(std::span<const scene::Command> commands);
    // Goes back to when these joints were cut, and leaves them whole. Later edits are kept, and later drags are not.
    Status uncut(std::span<const physics::JointId> joints);

    // Completes the step that was begun, or else makes one.
    Status step();
    // Starts the next step in the background. The present stays as it is until step() is called, and whatever needs
    // the session before then waits for the step and throws it away.
    void begin_step();
    bool stepping() const { return stepping_.running() || stepped_; }
    // False if step() would still have to wait for it.
    bool wait_for_step(Clock::time_point deadline);

    // Goes to the nearest kept frame. It is cheap: the simulation catches up only when it is next needed.
    void seek(double time);

    // The present, with the commands that were applied to it since the last step.
    const scene::SharedFrame& frame() const { return present_ ? present_ : present_ = look(details_); }
    const FrameCache& frames() const { return frames_; }  // past and, after a seek, future
    bool rewound() const { return frame()->frame < newest(); }
    std::uint64_t rewrites() const { return rewrites_; }  // how many times a future has been given up for another
    Session& session();  // at the present; give commands and steps to the History, not to this
    std::vector<std::string> take_warnings() {
        return stepping() ? std::vector<std::string>() : session_.take_warnings();
    }
    void set_details(bool wanted);  // whether frame() carries what overlays need

    // All that is needed to make the run again from frame 0, while it is whole(). When the commands outgrow their share
    // of the cap, the oldest are forgotten along with their frames.
    const scene::Scene& first_scene() const { return first_scene_; }
    std::span<const scene::TimedCommand> commands() const { return log_.all(); }
    bool whole() const { return log_.whole(); }

    // An estimate of the memory held.
    std::size_t bytes() const { return frames_.bytes() + ghost.frames.bytes() + snapshot_bytes() + log_.bytes(); }

    // Another run to compare with. One that is pinned is not replaced by a future that is given up.
    struct Ghost {
        FrameCache frames;
        bool pinned = false;
    } ghost;

private:
    // A Session as a step left it, before that frame's commands.
    struct Snapshot {
        Session session;
        std::size_t bytes = 0;
        std::int64_t frame() const { return session.frame_number(); }
    };

    std::size_t share(std::size_t hundredths) const { return cap_ / 100 * hundredths; }
    std::int64_t newest() const { return frames_.list().back()->frame; }
    scene::SharedFrame look(bool details) const { return std::make_shared<scene::Frame>(session_.frame(details)); }
    std::size_t snapshot_bytes() const;
    void keep();
    void shorten_log();
    void take_snapshot();
    bool repeat_commands();
    Task<> resimulate(std::int64_t frame, bool trusted = true);
    Task<Result<scene::SharedFrame>> simulate(std::int64_t from, bool catching_up, bool details);
    void abandon_step();
    void forget_future_frames(bool as_ghost);
    Status give(std::span<const scene::Command> commands);
    void clear_later(bool edits);

    std::size_t cap_;
    Session session_;  // has had the commands before the log's mark
    scene::Scene first_scene_;
    CommandLog log_;
    mutable scene::SharedFrame present_;  // null until it is next wanted, after a command
    bool behind_ = false;                 // the session is not at the present
    bool details_ = false;
    FrameCache frames_;
    std::deque<Snapshot> snapshots_;  // the first is at or before the first frame
    std::int64_t snapshot_spacing_;   // frames
    std::uint64_t rewrites_ = 0;
    std::optional<Result<scene::SharedFrame>> stepped_;
    Job<Result<scene::SharedFrame>> stepping_;  // last, so that the rest outlives it
};

}  // namespace wobble::session
