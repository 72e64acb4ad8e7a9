#pragma once

#include <wobble/physics/world.hpp>
#include <wobble/scene/frame.hpp>
#include <wobble/session/bulk_edits.hpp>

namespace wobble::session {

// A scene in motion. A copy is a snapshot: given the same commands, it steps to the same bits.
class Session {
public:
    // The scene must be complete. `refinement` multiplies every count of substeps.
    explicit Session(scene::Scene scene, physics::Execution execution = {}, int refinement = 1);
    Session(const Session& other);
    Session(Session&& other) noexcept;
    Session& operator=(Session other) noexcept;
    ~Session();

    // Fails, changing nothing, if the command would make the scene invalid.
    Status apply(const scene::Command& command);
    // Applies the first, and any after it that are quicker done together, to the same bits as one at a time. Returns
    // how many.
    Result<std::size_t> apply_leading(CommandSpan commands);
    // Applies commands that were logged. One that is refused now is passed over.
    void repeat(std::span<const scene::TimedCommand> commands);
    // Applies the events that are due and the controls that are held, then advances one frame. Fails, naming the
    // body and the time, once the state is no longer finite.
    Status step();

    // Looking never changes the run. The second form reuses the memory of `frame`.
    scene::Frame frame(bool details = false) const;
    void observe(scene::Frame& frame, bool details = false) const;

    std::int64_t frame_number() const;
    double time() const;                // s
    const scene::Scene& scene() const;  // with the user's edits, but not what events and controls did
    const scene::Labels& labels() const;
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
