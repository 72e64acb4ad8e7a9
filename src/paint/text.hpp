#pragma once

#include <string>
#include <vector>

#include <wobble/view/text.hpp>

using cairo_t = struct _cairo;

// Text through Pango. The window and picture files both use it, so they lay text out alike.
namespace wobble::paint {

// A view::MeasureText. It remembers recent answers, so it is cheap enough to call each frame.
Vec2f measure_text(std::string_view text, const view::TextStyle& style);

// A view::RasteriseText.
view::TextMask rasterise_text(std::string_view text, const view::TextStyle& style, float scale);

// Paints with the current source, with the text's anchor at the origin.
void show_text(cairo_t* cairo, std::string_view text, const view::TextStyle& style);

struct FontFile {
    std::string path;
    int index = 0;  // within a collection

    auto operator<=>(const FontFile&) const = default;
};

// The installed fonts that have this character, with the best fit to a pattern such as "Inter:semibold" first.
std::vector<FontFile> fonts_with(char32_t character, const std::string& pattern);

}  // namespace wobble::paint
