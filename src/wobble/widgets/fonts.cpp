#include <wobble/widgets/fonts.hpp>

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <stb_truetype.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include <wobble/platform/fonts.hpp>
#include <wobble/platform/system.hpp>

// From 1.92 ImGui makes each glyph when it is first drawn, at the display's scale. Before that it makes an atlas of
// stated ranges at one scale.
#define WOBBLE_FIXED_ATLAS (IMGUI_VERSION_NUM < 19200)

namespace wobble::widgets {
namespace {

constexpr float text_size = 16;  // ImGui sizes a font by its line, so this is a 13 px em
constexpr float icon_size = 14;

// Latin, Greek, dashes and quotes, superscripts, arrows and the minus sign.
constexpr ImWchar text_ranges[] = {0x20,   0xff,   0x391,  0x3c9,  0x2010, 0x2027, 0x2070,
                                   0x208e, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr ImWchar icon_ranges[] = {0xf000, 0xf2e0, 0};

struct Fonts {
    float scale = 0;  // that the atlas was built for; 0 when it must be built again
    std::set<ImWchar> asked;
    std::map<std::string, FontFile> files;            // by name
    std::map<ImWchar, std::string> painted;           // characters that only the system can draw, and their UTF-8
    std::map<FontFile*, std::vector<ImWchar>> extra;  // ranges, each list ending in 0
};
Fonts fonts;

// ImGui draws with stb_truetype, and aborts on a font in which that finds no outlines, such as a colour emoji font.
bool can_draw(const FontFile& font, ImWchar character) {
    constexpr std::size_t least_bytes = 100;
    if (font.bytes.size() < least_bytes) return false;
    const auto* const bytes = reinterpret_cast<const unsigned char*>(font.bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(bytes, font.index);
    stbtt_fontinfo info;
    return offset >= 0 && stbtt_InitFont(&info, bytes, offset) != 0 && stbtt_FindGlyphIndex(&info, character) != 0;
}

// Null if there is none.
FontFile* font_for(ImWchar character, Typeface typeface) {
    FontFile* found = nullptr;
    find_font(character, typeface, [&](FontFile& font) {
        if (can_draw(font, character))
            found = &fonts.files.try_emplace(std::string(font.name), std::move(font)).first->second;
        return found != nullptr;
    });
    return found;
}

void load(FontFile& font, float size, ImFontConfig config, const ImWchar* ranges) {
    config.FontNo = font.index;
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(font.bytes.data(), static_cast<int>(font.bytes.size()), size, &config,
                                               ranges);
}

void merge_font(FontFile& font, float size, const ImWchar* ranges) {
    ImFontConfig config;
    config.MergeMode = true;
    config.OversampleH = 1;
    load(font, size, config, ranges);
}

void add_font(Typeface typeface, float scale) {
    ImFontConfig config;
    config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin without it
    config.SizePixels = text_size * scale;
#if !WOBBLE_FIXED_ATLAS
    config.GlyphExcludeRanges = icon_ranges;  // Inter has glyphs of its own there
#endif
    if (FontFile* font = font_for('a', typeface))
        load(*font, text_size * scale, config, text_ranges);
    else
        ImGui::GetIO().Fonts->AddFontDefault(&config);
    if (FontFile* icons = typeface == Typeface::regular ? font_for(icon_ranges[0], Typeface::icons) : nullptr)
        merge_font(*icons, icon_size * scale, icon_ranges);
    for (const auto& [font, ranges] : fonts.extra) merge_font(*font, text_size * scale, ranges.data());
}

#if WOBBLE_FIXED_ATLAS
// With room for the painted characters, which are then copied in.
void build_atlas(ImFontAtlas& atlas, float scale) {
    std::map<int, TextMask> masks;
    for (const auto& [character, text] : fonts.painted) {
        const TextMask mask = rasterise_text(text, {.size = 13 * scale});
        const auto margin = static_cast<float>(mask.margin);
        for (ImFont* font : atlas.Fonts)
            masks[atlas.AddCustomRectFontGlyph(font, character, mask.width, mask.height,
                                               static_cast<float>(mask.width) - 2 * margin, {-margin, -margin})] = mask;
    }
    unsigned char* pixels = nullptr;
    int width = 0;
    atlas.GetTexDataAsAlpha8(&pixels, &width, nullptr);
    for (const auto& [index, mask] : masks) {
        const ImFontAtlasCustomRect& rect = *atlas.GetCustomRectByIndex(index);
        for (std::ptrdiff_t row = 0; row < mask.height; ++row)
            std::copy_n(mask.coverage.begin() + row * mask.stride, mask.width,
                        pixels + (rect.Y + row) * width + rect.X);
    }
}
#endif

bool has_glyph(ImWchar character) {
#if WOBBLE_FIXED_ATLAS
    return ImGui::GetFont()->FindGlyphNoFallback(character) != nullptr;
#else
    return ImGui::GetFont()->IsGlyphInFont(character);
#endif
}

}  // namespace

void reset_fonts() { fonts = {}; }

void refresh_fonts(float scale) {
    if (!WOBBLE_FIXED_ATLAS) scale = 1;
    if (fonts.scale == scale) return;
    fonts.scale = scale;
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    add_font(Typeface::regular, scale);
    add_font(Typeface::bold, scale);
#if WOBBLE_FIXED_ATLAS
    build_atlas(*io.Fonts, scale);
    io.FontGlobalScale = 1 / scale;  // layout is in logical pixels, and the glyphs are made for the device's
    if (ImGui::GetFrameCount() == 0) return;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void need_glyphs(std::string_view text) {
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at < end;) {
        unsigned int code = 0;
        const char* const begin = at;
        at += std::max(1, ImTextCharFromUtf8(&code, at, end));
        const auto glyph = static_cast<ImWchar>(code);
        if (code < 0x100 || has_glyph(glyph) || !fonts.asked.insert(glyph).second) continue;
        FontFile* const font = font_for(glyph, Typeface::regular);
        if (!font && in_browser) fonts.painted[glyph].assign(begin, at), fonts.scale = 0;
        if (!font) continue;
        std::vector<ImWchar>& ranges = fonts.extra[font];
        if (ranges.empty()) ranges.push_back(0);
        ranges.insert(ranges.begin(), 2, glyph);
        fonts.scale = 0;
    }
}

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts.back(); }

}  // namespace wobble::widgets
