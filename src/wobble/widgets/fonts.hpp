#pragma once

#include <imgui.h>

#include <string_view>

// The panels' fonts.
namespace wobble::widgets {

// For a new ImGui context.
void reset_fonts();
// Before each frame. `scale`: device pixels to a logical one.
void refresh_fonts(float scale);

// Loads any glyphs of `text` that the fonts lack, for the next frame. There are too many in CJK to load them all.
void need_glyphs(std::string_view text);

ImFont* bold_font();

}  // namespace wobble::widgets
