#include <wobble/platform/fonts.hpp>

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <array>
#include <cmath>
#include <memory>
#include <string>

#include <wobble/platform/files.hpp>

namespace wobble {
namespace {

struct Unref {
    void operator()(void* object) const { g_object_unref(object); }
};
template <class T>
using Object = std::unique_ptr<T, Unref>;

// Unhinted, so that a layout is the same at every scale. Pango's font map belongs to one thread.
PangoContext* context() {
    thread_local const Object<PangoContext> shared = [] {
        Object<PangoContext> made(pango_font_map_create_context(pango_cairo_font_map_get_default()));
        cairo_font_options_t* options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(made.get(), options);
        pango_context_set_round_glyph_positions(made.get(), FALSE);
        cairo_font_options_destroy(options);
        return made;
    }();
    return shared.get();
}

Object<PangoLayout> lay_out(std::string_view text, const Typesetting& setting) {
    Object<PangoLayout> layout(pango_layout_new(context()));
    PangoFontDescription* font = pango_font_description_new();
    pango_font_description_set_family_static(font, "Inter,FontAwesome,sans-serif");
    pango_font_description_set_weight(font, setting.bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    // Whole half pixels: each new size loads a font, and animated text would ask for one every frame.
    pango_font_description_set_absolute_size(font, std::ceil(setting.size * 2) / 2 * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font);
    pango_font_description_free(font);

    if (setting.tabular) {
        PangoAttrList* attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
        pango_layout_set_attributes(layout.get(), attributes);
        pango_attr_list_unref(attributes);
    }
    if (setting.wrap > 0) {
        pango_layout_set_width(layout.get(), static_cast<int>(setting.wrap * PANGO_SCALE));
        pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
        pango_layout_set_spacing(layout.get(), static_cast<int>(0.2F * setting.size * PANGO_SCALE));
    }
    constexpr std::array alignments{PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout.get(), alignments[static_cast<std::size_t>(setting.align)]);

    gchar* valid = g_utf8_make_valid(text.empty() ? "" : text.data(), static_cast<gssize>(text.size()));
    pango_layout_set_text(layout.get(), valid, -1);
    g_free(valid);
    return layout;
}

PangoRectangle box_of(const Object<PangoLayout>& layout) {
    PangoRectangle box;
    pango_layout_get_pixel_extents(layout.get(), nullptr, &box);
    return box;
}

std::array<float, 2> size_of(PangoRectangle box) {
    return {static_cast<float>(box.width), static_cast<float>(box.height)};
}

}  // namespace

std::array<float, 2> lay_out_text(std::string_view text, const Typesetting& setting) {
    return size_of(box_of(lay_out(text, setting)));
}

TextMask rasterise_text(std::string_view text, const Typesetting& setting) {
    const auto layout = lay_out(text, setting);
    const PangoRectangle box = box_of(layout);
    TextMask mask = blank_mask(size_of(box), setting);
    cairo_surface_t* surface = cairo_image_surface_create_for_data(mask.coverage.data(), CAIRO_FORMAT_A8, mask.width,
                                                                   mask.height, mask.stride);
    cairo_t* cairo = cairo_create(surface);
    cairo_move_to(cairo, mask.margin - box.x, mask.margin - box.y);
    pango_cairo_show_layout(cairo, layout.get());
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return mask;
}

void show_text(cairo_t* cairo, std::string_view text, const Typesetting& setting) {
    const auto layout = lay_out(text, setting);
    const PangoRectangle box = box_of(layout);
    cairo_move_to(cairo, -box.x, -box.y);
    pango_cairo_show_layout(cairo, layout.get());
    cairo_new_path(cairo);
}

void find_font(char32_t character, Typeface typeface, const std::function<bool(FontFile&)>& take) {
    constexpr std::size_t most_bytes = 64 << 20;
    const char* const pattern =
        std::array{"Inter", "Inter:semibold", "FontAwesome"}[static_cast<std::size_t>(typeface)];
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);

    for (int i = 0; sorted && i < sorted->nfont; ++i) {
        FcChar8* path = nullptr;
        FcCharSet* characters = nullptr;
        int index = 0;
        FcPatternGetString(sorted->fonts[i], FC_FILE, 0, &path);
        FcPatternGetCharSet(sorted->fonts[i], FC_CHARSET, 0, &characters);
        FcPatternGetInteger(sorted->fonts[i], FC_INDEX, 0, &index);
        if (path == nullptr || !FcCharSetHasChar(characters, character)) continue;
        const std::string name = reinterpret_cast<const char*>(path);
        Result<std::string> bytes = read_file(name, most_bytes);
        if (!bytes) continue;
        index &= 0xffff;  // the upper half chooses among a variable font's styles
        if (FontFile font{fmt::format("{}:{}", name, index), *std::move(bytes), index}; take(font)) return;
    }
}

}  // namespace wobble
