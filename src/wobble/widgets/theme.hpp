#pragma once

#include <imgui.h>

#include <wobble/view/draw_list.hpp>
#include <wobble/widgets/fonts.hpp>

// Dear ImGui in Wobble's palette.
namespace wobble::widgets {

// For a new ImGui context, and whenever the palette changes.
void apply_theme();

inline ImVec2 to_imgui(Vec2f v) { return {v.x, v.y}; }
inline Vec2f from_imgui(ImVec2 v) { return {v.x, v.y}; }
inline ImU32 to_imgui(view::Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }

// The last widget's rectangle.
inline view::Rect item_rect() { return {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())}; }

}  // namespace wobble::widgets
