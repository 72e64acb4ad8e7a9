#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/base/text.hpp>

// The tab-separated text that scores and settings are kept in.
namespace wobble::game {

std::vector<std::string_view> split(std::string_view text, char separator);
// Without a byte order mark or line ends.
std::vector<std::string_view> lines_of(std::string_view text);

// Any text as one cell. Tabs, line ends and backslashes become \t, \n, \r and \\, and a backslash goes before a first
// character that a spreadsheet would take for a formula or a quote, or this reader for a comment.
std::string escaped(std::string_view text);
std::string unescaped(std::string_view cell);

template <class Whole>
std::optional<Whole> parse_whole(std::string_view cell) {
    cell = trimmed(cell);
    Whole value{};
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return error == std::errc{} && end == cell.data() + cell.size() ? std::optional(value) : std::nullopt;
}

}  // namespace wobble::game
