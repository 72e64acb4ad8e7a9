#pragma once

#include <optional>

#include <wobble/session/timeline.hpp>

namespace wobble::lab {

// Returns the time that the user is holding it at. Commands that change a value are marked, and the part from
// `recording_from` is red.
std::optional<double> scrubber(const session::Timeline& timeline, std::optional<double> recording_from, float width);

}  // namespace wobble::lab
