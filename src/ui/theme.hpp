#pragma once

#include <imgui.h>

#include <string_view>

#include <wobble/view/draw_list.hpp>

// Dear ImGui in Wobble's palette and fonts.
namespace wobble::ui {

// Both are for a new ImGui context.
void apply_theme();
// Call before each frame. True if it rebuilt the font atlas, whose texture must then be made again.
bool refresh_fonts(float scale);

// Loads any glyphs of `text` that the fonts lack, for the next frame. There are too many in CJK to load them all.
void need_glyphs(std::string_view text);

ImFont* bold_font();

inline ImVec2 to_imgui(Vec2f v) { return {v.x, v.y}; }
inline Vec2f from_imgui(ImVec2 v) { return {v.x, v.y}; }
inline ImU32 to_imgui(view::Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }

// The last widget's rectangle.
inline view::Rect item_rect() { return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())}; }

}  // namespace wobble::ui
