#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

namespace wobble::formats::svg {

// The parts of a text between any of these separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// An element's name without its namespace prefix.
std::string_view tag_of(pugi::xml_node element);

// In user units. A percentage is of `whole`.
std::optional<double> parse_length(std::string_view text, double whole);

struct Paint {
    std::uint32_t rgb = 0;
    bool clear = false;
};
// Any CSS colour written as a name, in hex, or with rgb(), rgba(), hsl() or hsla().
std::optional<Paint> parse_color(std::string_view text);

}  // namespace wobble::formats::svg
