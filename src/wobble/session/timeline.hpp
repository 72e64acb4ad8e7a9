#pragma once

#include <wobble/platform/job.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::session {

// The frames of a run, in order of time, whether it is live, a ghost or a recording.
class Frames {
public:
    virtual ~Frames() = default;

    virtual std::size_t size() const = 0;
    // The rest need at least one frame.
    virtual Result<scene::SharedFrame> frame(std::size_t index) const = 0;
    virtual Result<std::size_t> index_at(double time) const = 0;  // of the nearest
    virtual double start_time() const = 0;
    virtual double end_time() const = 0;
    // As they are now, for a task in the background.
    virtual std::shared_ptr<const Frames> snapshot() const = 0;
};

// Frames with a playhead, and what led to them.
class Timeline {
public:
    virtual ~Timeline() = default;

    virtual const Frames& frames() const = 0;
    virtual const scene::SharedFrame& present() const = 0;
    virtual const scene::Scene& scene() const = 0;     // to show beside the present
    virtual const scene::Scene& original() const = 0;  // as it was opened
    virtual std::span<const scene::TimedCommand> commands() const = 0;
    // How many times frames have been given up for others.
    virtual std::uint64_t rewrites() const { return 0; }

    enum class Step : std::uint8_t { done, under_way, ended };
    // Goes one frame on. A step that is still under way at the deadline goes on in the background, until this or
    // finish_step() is called again.
    virtual Step step(Clock::time_point deadline) = 0;
    virtual void finish_step() {}
    virtual bool at_end() const { return false; }
    virtual void start_over() { seek(0); }
    virtual void seek(double time) = 0;  // to the nearest frame
};

}  // namespace wobble::session
