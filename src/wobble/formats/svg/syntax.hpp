#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <wobble/formats/svg/pen.hpp>

// The small languages inside SVG's attributes, through svgpp's grammars.
namespace wobble::formats::svg {

// False if the data has an error. What came before it is drawn all the same, as SVG asks.
bool draw_path(std::string_view data, Pen& pen);

std::optional<Affine> parse_transform(std::string_view text);

// A name, #rgb, #rrggbb or rgb(r, g, b), as 0xRRGGBB.
std::optional<std::uint32_t> parse_plain_color(std::string_view text);

}  // namespace wobble::formats::svg
