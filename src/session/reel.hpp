#pragma once

#include <wobble/session/history.hpp>

namespace wobble::session {

// The frames of one run, within a budget of memory. When it is full the oldest go, but never those of the last
// History::least_seconds: then every other frame goes instead.
class Reel {
public:
    explicit Reel(std::size_t budget) : budget_(budget) {}

    const Frames& frames() const { return frames_; }
    std::size_t bytes() const { return bytes_; }

    void add(SharedFrame frame);
    void cut_before(std::int64_t frame_number);
    void cut_after(std::int64_t frame_number);
    // The reel must not be empty.
    const SharedFrame& nearest(std::int64_t frame_number) const;

private:
    std::size_t cost(std::size_t index) const;
    void pop_front();
    void pop_back();

    Frames frames_;
    std::size_t budget_, bytes_ = 0;
    std::int64_t stride_ = 1;  // frames are kept whose numbers are multiples of this, and the newest
};

}  // namespace wobble::session
