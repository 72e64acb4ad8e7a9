#pragma once

#include <optional>
#include <span>

#include <wobble/scene/command.hpp>

namespace wobble::ui {

// The frames that can be scrubbed, of the live run or of a recording.
struct Timeline {
    std::int64_t first = 0, last = 0, now = 0;
    std::span<const scene::TimedCommand> commands;  // those that change a value are marked
    std::optional<std::int64_t> recording_from;     // the part that is being recorded is red
};

// Returns the frame that the user is holding it at.
std::optional<std::int64_t> scrubber(const Timeline& timeline, float width);

}  // namespace wobble::ui
