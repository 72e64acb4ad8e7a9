#pragma once

#include <string>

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

// The installed font that best fits a fontconfig pattern, such as "Inter:semibold". Empty if there is none at all.
std::string font_file(const std::string& pattern);

}  // namespace wobble::paint
