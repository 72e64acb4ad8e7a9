#pragma once

#include <string_view>

#include <wobble/base/result.hpp>

// The little that must be known of TOML's text besides what toml++ reports.
namespace wobble::formats {

// Refuses a text that is past a limit, in a small part of the time that parsing it would take. It may let through what
// the full check will refuse, and refuses a sound scene only for having more than two million lists.
Status scan_limits(std::string_view text);

// Just past the value that starts at `begin`.
std::size_t value_end(std::string_view text, std::size_t begin);

// Every comment, one a line.
std::string comments_in(std::string_view text);

}  // namespace wobble::formats
