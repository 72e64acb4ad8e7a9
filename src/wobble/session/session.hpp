#pragma once

#include <wobble/physics/world.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::session {

// A scene in motion. A copy is a snapshot: given the same commands, it steps to the same bits.
class Session {
public:
    // `refinement` multiplies every count of substeps.
    explicit Session(const scene::Scene& scene, physics::Execution execution = {}, int refinement = 1);
    Session(const Session& other);
    Session(Session&& other) noexcept;
    Session& operator=(Session other) noexcept;
    ~Session();

    // A Set or an Add that would make an item unsound fails, and changes nothing. The second form goes on past any that
    // fails, and gives the same bits as one at a time, but sooner.
    Status apply(const scene::Command& command) { return apply({&command, 1}); }
    Status apply(std::span<const scene::Command> commands);
    // Applies commands that were logged.
    void repeat(std::span<const scene::TimedCommand> commands);
    // Applies the events that are due and the controls that are held, then advances one frame. Fails, naming the
    // body or the law and the time, once the state is no longer finite.
    Status step();

    // Looking never changes the run. The second form reuses the memory of `frame`.
    scene::Frame frame(bool details = false) const;
    void observe(scene::Frame& frame, bool details = false) const;

    std::int64_t frame_number() const;
    double time() const;                // s
    const scene::Scene& scene() const;  // the version that it has reached, without what events and controls did
    const scene::Labels& labels() const;
    // Whether a `finish` has ended the run. Whoever steps it is to stop; the physics would go on.
    bool has_ended() const { return labels().ending.has_value(); }
    const physics::World& world() const;  // for its report, settings, simd and threads

    // Each is given once: a spring that had to be softened, a drive too fast for the rate, an event that failed.
    std::vector<std::string> take_warnings();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

// For a run that someone is waiting for. The bits are the same.
physics::Execution on_all_cores();

// round(seconds * rate).
std::int64_t frames_in(double seconds, double rate);

}  // namespace wobble::session
