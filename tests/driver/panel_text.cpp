#include <driver/panel_text.hpp>

#include <array>
#include <map>
#include <utility>

#include <imgui.h>
#include <imgui_internal.h>

namespace wobble::app {
namespace {

// By the corner of its place in the atlas.
std::map<std::pair<float, float>, ImFontGlyph> all_glyphs() {
    std::map<std::pair<float, float>, ImFontGlyph> glyphs;
    const auto add = [&](const ImVector<ImFontGlyph>& some) {
        for (const ImFontGlyph& glyph : some)
            if (glyph.Visible) glyphs.try_emplace({glyph.U0, glyph.V0}, glyph);
    };
#if IMGUI_VERSION_NUM < 19200
    for (const ImFont* font : ImGui::GetIO().Fonts->Fonts) add(font->Glyphs);
#else
    auto& sizes = ImGui::GetIO().Fonts->Builder->BakedPool;
    for (int i = 0; i < sizes.Size; ++i) add(sizes[i].Glyphs);
#endif
    return glyphs;
}

}  // namespace

std::vector<PanelText> panel_texts() {
    constexpr float widest_space = 11;
    const ImDrawData* drawn = ImGui::GetDrawData();
    const auto glyphs = all_glyphs();
    std::vector<PanelText> texts;
    for (int i = 0; drawn != nullptr && i < drawn->CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& corners = drawn->CmdLists[i]->VtxBuffer;
        bool follows_a_glyph = false;
        for (int k = 0; k + 3 < corners.Size; ++k) {
            const auto glyph = glyphs.find({corners[k].uv.x, corners[k].uv.y});
            if (!std::exchange(follows_a_glyph, glyph != glyphs.end()) && follows_a_glyph) texts.emplace_back();
            if (!follows_a_glyph) continue;
            const view::Rect box{{corners[k].pos.x, corners[k].pos.y}, {corners[k + 2].pos.x, corners[k + 2].pos.y}};
            if (!texts.back().letters.empty() &&
                (box.low.x < texts.back().box.low.x || !texts.back().box.grown(widest_space).overlaps(box) ||
                 box.low.y > texts.back().box.high.y))
                texts.emplace_back();
            std::array<char, 5> utf8{};
            ImTextCharToUtf8(utf8.data(), glyph->second.Codepoint);
            texts.back().letters += utf8.data();
            texts.back().box.include(box);
            k += 3;
        }
    }
    return texts;
}

}  // namespace wobble::app
