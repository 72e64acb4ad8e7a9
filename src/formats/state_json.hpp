#pragma once

#include <wobble/scene/frame.hpp>

namespace wobble::formats {

// One line of --state, with its line end.
std::string state_json(const scene::Frame& frame);

}  // namespace wobble::formats
