#pragma once

#include <cstdint>
#include <string_view>

#include <wobble/geometry/vec2.hpp>
#include <wobble/platform/fonts.hpp>
#include <wobble/view/color.hpp>

namespace wobble::view {

// Which part of the text's box is at its anchor.
using Align = TextAlign;
enum class VAlign : std::uint8_t { top, middle, bottom };

// Text is UTF-8 in any script, set in Inter, and may have several lines. It is never markup.
struct TextStyle {
    float size = 13;  // px: the em. A line is about 1.2 times as high
    Color color = palette::text;
    Align align = Align::left;
    VAlign valign = VAlign::top;
    bool bold = false;
    bool tabular = false;   // digits of one width, for numbers that change
    float wrap = 0;         // px: the width at which lines break; 0 for none
    bool vertical = false;  // turned about the anchor to read upward, as on a y axis

    Typesetting typesetting(float scale = 1) const { return {size * scale, bold, tabular, wrap * scale, align}; }
};

// The size of the text's box in pixels, before any turn.
inline Vec2f measure_text(std::string_view text, const TextStyle& style) {
    const auto [width, height] = text_extent(text, style.typesetting());
    return {width, height};
}

// From the anchor to the top left corner of a box of this size.
constexpr Vec2f text_offset(Vec2f size, const TextStyle& style) {
    return {-size.x * static_cast<float>(style.align) / 2, -size.y * static_cast<float>(style.valign) / 2};
}

}  // namespace wobble::view
