#include <wobble/platform/fonts.hpp>

#include <wobble/platform/browser/page.hpp>
#include <wobble/platform/files.hpp>

namespace wobble {
namespace {

page::Json described(const Typesetting& setting) {
    return {{"size", setting.size},
            {"bold", setting.bold},
            {"tabular", setting.tabular},
            {"wrap", setting.wrap},
            {"align", setting.align}};
}

}  // namespace

std::array<float, 2> lay_out_text(std::string_view text, const Typesetting& setting) {
    return page::call("measureText", page::Json::array({text, described(setting)}));
}

TextMask rasterise_text(std::string_view text, const Typesetting& setting) {
    TextMask mask = blank_mask(lay_out_text(text, setting), setting);
    page::call("rasteriseText", page::Json::array({text, described(setting), page::address_of(mask.coverage.data()),
                                                   mask.stride, mask.height, mask.margin}));
    return mask;
}

// A page cannot read the system's font files, so these are only the three that it brings.
void find_font(char32_t, Typeface typeface, const std::function<bool(FontFile&)>& take) {
    constexpr std::size_t most_bytes = 1 << 20;
    const std::string name =
        std::array{"/fonts/regular", "/fonts/bold", "/fonts/icons"}[static_cast<std::size_t>(typeface)];
    if (Result<std::string> bytes = read_file(name, most_bytes)) {
        FontFile font{name, *std::move(bytes)};
        take(font);
    }
}

}  // namespace wobble
