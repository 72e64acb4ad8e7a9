#pragma once

#include <string_view>

#include <wobble/base/result.hpp>

// The little that must be known of TOML's text besides what toml++ reports.
namespace wobble::formats {

// Refuses nesting on which the parser would run out of stack, and more lists than a scene may have points.
Status check_extent(std::string_view text);

// Just past the value that starts at `begin`.
std::size_t value_end(std::string_view text, std::size_t begin);

// Every comment, one a line.
std::string comments_in(std::string_view text);

}  // namespace wobble::formats
