#pragma once

#include <ctime>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wobble {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// ASCII letters only, so that no locale changes it.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

// The whole text as a number with a decimal point, whatever the locale. "nan" is none.
std::optional<double> parse_number(std::string_view text);

// The name that `word` is most likely a slip for; empty if none is near.
std::string nearest_name(std::string_view word, std::span<const std::string> names);
// "; did you mean 'NAME'?", or nothing.
std::string suggestion(std::string_view word, std::span<const std::string> names);

// In the user's time zone.
std::tm local_time(std::time_t time);

}  // namespace wobble
