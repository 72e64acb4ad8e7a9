#pragma once

#include <string_view>

#include <wobble/base/result.hpp>

// The little that must be known of TOML's text besides what toml++ reports.
namespace wobble::formats {

// Refuses nesting on which the parser would run out of stack, and more lists than a scene may have points.
Status check_extent(std::string_view text);

// From 1.
int line_at(std::string_view text, std::size_t at);

// Past any spaces, line ends, commas and comments.
std::size_t blanks_end(std::string_view text, std::size_t at);

// Just past the value that starts at `begin`.
std::size_t value_end(std::string_view text, std::size_t begin);

struct ListMeasure {
    std::size_t length = 0;
    std::size_t longest_text = 0;  // of those that are on one line and have no escapes
};
// It stops at a length of one more than `most`, and gives zeros for a value that is not a list.
ListMeasure measure_list(std::string_view value, std::size_t most);

// Every comment, one a line.
std::string comments_in(std::string_view text);

}  // namespace wobble::formats
