#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

using cairo_t = struct _cairo;

// Laying out and drawing text in any script. The window and picture files both use this, so they look alike.
namespace wobble {

enum class TextAlign : std::uint8_t { left, centre, right };

// Inter, with Font Awesome's icons, and other fonts for what those lack.
struct Typesetting {
    float size = 13;  // px: the em
    bool bold = false, tabular = false;
    float wrap = 0;  // px: the width at which lines break; 0 for none
    TextAlign align = TextAlign::left;
};

// The width and height of its box. It remembers recent answers, so it is cheap enough to call each frame.
std::array<float, 2> text_extent(std::string_view text, const Typesetting& setting);

// The same, afresh.
std::array<float, 2> lay_out_text(std::string_view text, const Typesetting& setting);

// Coverage from 0 to 255, row by row from the top. The text's box lies `margin` pixels inside each side.
struct TextMask {
    int width = 0, height = 0, stride = 0, margin = 0;
    std::vector<std::uint8_t> coverage;
};
TextMask rasterise_text(std::string_view text, const Typesetting& setting);

TextMask blank_mask(std::array<float, 2> extent, const Typesetting& setting);

// Not in a browser. Paints with the current source, with the top left corner of the text's box at the origin.
void show_text(cairo_t* cairo, std::string_view text, const Typesetting& setting);

enum class Typeface : std::uint8_t { regular, bold, icons };

// A TrueType or OpenType file, for those who draw glyphs themselves.
struct FontFile {
    std::string name;  // the same for the same font
    std::string bytes;
    int index = 0;  // within a collection
};
// Offers the fonts that have this character, the nearest to the typeface first, until `take` returns true.
void find_font(char32_t character, Typeface typeface, const std::function<bool(FontFile&)>& take);

}  // namespace wobble
