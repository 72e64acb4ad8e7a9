#pragma once

#include <functional>

#include <wobble/scene/command.hpp>

namespace wobble::session {

// The user's commands in order of frame, with a mark after those that the run has had so far.
class CommandLog {
public:
    std::span<const scene::TimedCommand> all() const { return entries_; }
    std::size_t bytes() const { return bytes_; }
    // Whether it still has every command since frame 0.
    bool whole() const { return whole_; }

    // Puts them in before the mark.
    void add(std::int64_t frame, std::span<const scene::Command> commands);
    // Moves the mark past those of this frame and earlier, and returns them.
    std::span<const scene::TimedCommand> due(std::int64_t frame);
    // Puts the mark before those of this frame.
    void go_to(std::int64_t frame);
    // Removes some of those after the mark, and returns them.
    scene::Commands take_later(const std::function<bool(const scene::Command&)>& chosen);
    // The mark must be at that frame or later.
    void forget_before(std::int64_t frame);

private:
    using Entries = std::vector<scene::TimedCommand>;
    Entries::iterator mark() { return entries_.begin() + mark_; }
    Entries::iterator first_of(std::int64_t frame);

    Entries entries_;
    std::ptrdiff_t mark_ = 0;
    std::size_t bytes_ = 0;
    bool whole_ = true;
};

}  // namespace wobble::session
