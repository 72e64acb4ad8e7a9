#pragma once

#include <wobble/recording/recording.hpp>

namespace wobble::app {

// A recording and a playhead.
class Playback {
public:
    static Result<Playback> open(const std::string& path);

    const std::shared_ptr<recording::Recording>& recording() const { return recording_; }
    std::int64_t count() const { return static_cast<std::int64_t>(recording_->size()); }
    std::int64_t index() const { return index_; }
    // False, without moving, if there is no such frame or it cannot be read.
    bool go_to(std::int64_t index);

    const session::SharedFrame& frame() const { return frame_; }
    // With the edits that led to frame().
    const scene::Scene& scene() const { return scene_; }
    // Rises whenever scene() changes.
    std::uint64_t revision() const { return revision_; }

private:
    explicit Playback(recording::Recording recording);
    void edit_until(std::int64_t frame);

    std::shared_ptr<recording::Recording> recording_;
    std::int64_t index_ = 0;
    session::SharedFrame frame_;
    scene::Scene scene_;
    session::Commands edits_;
    std::vector<std::int64_t> edit_frames_;  // one an edit
    std::size_t applied_ = 0;                // of the edits
    std::uint64_t revision_ = 0;
};

}  // namespace wobble::app
