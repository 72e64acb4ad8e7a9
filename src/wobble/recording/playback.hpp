#pragma once

#include <wobble/recording/recording.hpp>

namespace wobble::recording {

// A recording with a playhead.
class Playback final : public session::Timeline {
public:
    static Result<Playback> open(const std::string& path);

    const Recording& recording() const { return recording_; }

    const session::Frames& frames() const override { return recording_; }
    const scene::SharedFrame& present() const override { return present_; }
    const scene::Scene& scene() const override { return scene_; }  // with the edits that led to the present
    const scene::Scene& original() const override { return recording_.scene(); }
    std::span<const scene::TimedCommand> commands() const override { return recording_.commands(); }
    Step step(Clock::time_point) override { return !at_end() && go_to(index_ + 1) ? Step::done : Step::ended; }
    bool at_end() const override { return index_ + 1 == recording_.size(); }
    void seek(double time) override;

private:
    explicit Playback(Recording recording) : recording_(std::move(recording)), scene_(recording_.scene()) {}
    Status go_to(std::size_t index);

    Recording recording_;
    scene::Scene scene_;
    std::size_t index_ = 0;
    scene::SharedFrame present_;
};

}  // namespace wobble::recording
