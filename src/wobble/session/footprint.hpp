#pragma once

#include <wobble/scene/command.hpp>
#include <wobble/scene/frame.hpp>

// Estimates of the memory that things hold, by which a History keeps to its cap.
namespace wobble::session {

// As an entry of a log.
std::size_t bytes_of(const scene::Command& command);
// Less what it shares with the frame `before`, which may be null.
std::size_t bytes_of(const scene::Frame& frame, const scene::Frame* before);

}  // namespace wobble::session
