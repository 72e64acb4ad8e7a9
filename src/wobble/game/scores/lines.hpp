#pragma once

#include <string>
#include <string_view>

#include <wobble/base/text.hpp>

// The tab-separated text that scores and settings are kept in.
namespace wobble::game {

// Any text as one cell. Tabs, line ends and backslashes become \t, \n, \r and \\, and a backslash goes before a first
// character that a spreadsheet would take for a formula or a quote, or this reader for a comment.
std::string escaped(std::string_view text);
std::string unescaped(std::string_view cell);

}  // namespace wobble::game
