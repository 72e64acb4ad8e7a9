#include <wobble/ui/theme.hpp>

#include <fmt/core.h>
#include <imgui_internal.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include <wobble/paint/text.hpp>

namespace wobble::ui {
namespace {

namespace palette = view::palette;

constexpr float text_size = 16;  // ImGui sizes a font by its line, so this is a 13 px em
constexpr float icon_size = 14;

// Latin, Greek, dashes and quotes, superscripts, arrows and the minus sign.
constexpr ImWchar text_ranges[] = {0x20,   0xff,   0x391,  0x3c9,  0x2010, 0x2027, 0x2070,
                                   0x208e, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr ImWchar icon_ranges[] = {0xf000, 0xf2e0, 0};

struct Fonts {
    float scale = 0;  // that the atlas was built for; 0 when it must be built again
    std::set<ImWchar> asked;
    std::map<std::string, std::vector<ImWchar>> extra;  // ranges by font file, each ending in 0
};
Fonts fonts;

void merge_font(const std::string& file, float size, const ImWchar* ranges) {
    ImFontConfig config;
    config.MergeMode = true;
    config.OversampleH = 1;
    if (!file.empty()) ImGui::GetIO().Fonts->AddFontFromFileTTF(file.c_str(), size, &config, ranges);
}

void add_font(const std::string& pattern, float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const std::string file = paint::font_file(pattern);
    ImFontConfig config;
    config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin without it
    if (file.empty()) {
        config.SizePixels = text_size * scale;
        atlas.AddFontDefault(&config);
    } else {
        atlas.AddFontFromFileTTF(file.c_str(), text_size * scale, &config, text_ranges);
    }
    for (const auto& [extra_file, ranges] : fonts.extra) merge_font(extra_file, text_size * scale, ranges.data());
}

}  // namespace

void apply_theme() {
    fonts = {};
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 6};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.TabRounding = 5;
    style.ScrollbarSize = 10;
    style.WindowMinSize = {1, 1};

    const auto paint = [&](view::Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(to_imgui(color));
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::muted, {ImGuiCol_TextDisabled});
    paint(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(mix(palette::panel, palette::raised, 0.4F), {ImGuiCol_PopupBg});
    paint(palette::border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight,
                            ImGuiCol_TableBorderStrong, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                            ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(palette::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    paint(palette::accent.faded(0.3F),
          {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TextSelectedBg});
    paint(palette::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                            ImGuiCol_NavHighlight});
    paint(palette::faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint({}, {ImGuiCol_ScrollbarBg});
    paint(palette::background.faded(0.7F), {ImGuiCol_ModalWindowDimBg});
}

bool refresh_fonts(float scale) {
    if (fonts.scale == scale) return false;
    fonts.scale = scale;
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    add_font("Inter", scale);
    merge_font(paint::font_file("FontAwesome"), icon_size * scale, icon_ranges);
    add_font("Inter:semibold", scale);
    io.Fonts->Build();
    io.FontGlobalScale = 1 / scale;  // layout is in logical pixels, and the glyphs are made for the device's
    return true;
}

void need_glyphs(std::string_view text) {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at < end;) {
        unsigned int code = 0;
        at += std::max(1, ImTextCharFromUtf8(&code, at, end));
        const auto glyph = static_cast<ImWchar>(code);
        if (code < 0x100 || ImGui::GetFont()->FindGlyphNoFallback(glyph) || !fonts.asked.insert(glyph).second) continue;
        auto& ranges = fonts.extra[paint::font_file(fmt::format("Inter:charset={:x}:outline=true", code))];
        if (ranges.empty()) ranges.push_back(0);
        ranges.insert(ranges.begin(), 2, glyph);
        fonts.scale = 0;
    }
}

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts.back(); }

}  // namespace wobble::ui
