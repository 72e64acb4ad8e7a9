#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include <wobble/geometry/vec2.hpp>
#include <wobble/view/color.hpp>

namespace wobble::view {

// Which part of the text's box is at its anchor.
enum class Align : std::uint8_t { left, centre, right };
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
};

// The size of the text's box in pixels, before any turn.
using MeasureText = std::function<Vec2f(std::string_view, const TextStyle&)>;

// From the anchor to the top left corner of a box of this size.
constexpr Vec2f text_offset(Vec2f size, const TextStyle& style) {
    return {-size.x * static_cast<float>(style.align) / 2, -size.y * static_cast<float>(style.valign) / 2};
}

// Text as coverage from 0 to 255, row by row from the top. Its box lies `margin` pixels inside each side.
struct TextMask {
    int width = 0, height = 0, stride = 0, margin = 0;
    std::vector<std::uint8_t> coverage;
};
using RasteriseText = std::function<TextMask(std::string_view, const TextStyle&, float scale)>;

}  // namespace wobble::view
