#pragma once

#include <string_view>

#include <wobble/base/result.hpp>

namespace wobble::formats {

// Refuses a scene that is past a limit of size, in a small part of the time that parsing it would take. It reads only
// the keys that decide size and passes over whatever it does not understand, so it may let through what check() will
// refuse, but never refuses a sound scene. The text must have passed check_extent().
Status skim_size(std::string_view text);

}  // namespace wobble::formats
