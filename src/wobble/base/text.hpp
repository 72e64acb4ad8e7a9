#pragma once

#include <charconv>
#include <ctime>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wobble {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

// ASCII letters only, so that no locale changes it.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// The whole text as a number with a decimal point, whatever the locale. "nan" is none.
std::optional<double> parse_number(std::string_view text);

// Rounded to so many significant figures, as a person would write it.
double to_figures(double number, int figures);

template <class Whole>
std::optional<Whole> parse_whole(std::string_view cell) {
    cell = trimmed(cell);
    Whole value{};
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return error == std::errc{} && end == cell.data() + cell.size() ? std::optional(value) : std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, char separator);
// Without a byte order mark or line ends.
std::vector<std::string_view> lines_of(std::string_view text);

// For one line of a terminal or a menu: control characters become spaces.
std::string printable(std::string_view name);
// With the replacement character for whatever does not decode.
std::string as_utf8(const std::string& bytes);
// Any bytes as text, with no padding.
std::string to_base64(std::string_view bytes);
// The first `count` characters of UTF-8 text, and how many it has.
std::string_view first_characters(std::string_view text, std::size_t count);
std::size_t character_count(std::string_view text);

// Of "a/Car.TOML": ".toml", "Car", "Car.TOML" and "a".
std::string extension_of(const std::string& path);
std::string stem_of(const std::string& path);
std::string file_name_of(const std::string& path);
std::string folder_of(const std::string& path);

// The name that `word` is most likely a slip for; empty if none is near.
std::string nearest_name(std::string_view word, std::span<const std::string> names);
// "; did you mean 'NAME'?", or nothing.
std::string suggestion(std::string_view word, std::span<const std::string> names);

// In the user's time zone.
std::tm local_time(std::time_t time);

}  // namespace wobble
