#include <fmt/format.h>

#include <wobble/paint/picture.hpp>
#include <wobble/platform/browser/page.hpp>

namespace wobble::paint {
namespace {

using page::Json;
using view::DrawList;

std::string css(view::Color c) {
    return c.a == 0 ? "none" : fmt::format("rgba({},{},{},{:.3g})", c.r, c.g, c.b, c.a / 255.0);
}

// As page/pictures.js takes it.
Json described(const DrawList& list, PictureSize size) {
    constexpr const char* kinds[] = {"polygon", "polyline", "circle", "text", "clip"};
    Json items = Json::array();
    for (const DrawList::Item& item : list.items()) {
        Json& own = items.emplace_back(Json{{"kind", kinds[static_cast<int>(item.kind)]},
                                            {"fill", css(item.fill)},
                                            {"stroke", css(item.stroke)},
                                            {"width", item.width},
                                            {"radius", item.radius},
                                            {"points", Json::array()}});
        if (item.kind != DrawList::Kind::text) {
            for (const Vec2f point : list.points(item)) own["points"].push_back({point.x, point.y});
            continue;
        }
        const auto& [string, anchor, style] = list.texts()[item.first];
        const Vec2f corner = view::text_offset(view::measure_text(string, style), style);
        own.update({{"fill", css(style.color)},
                    {"points", {{anchor.x, anchor.y}, {corner.x, corner.y}}},
                    {"text", string},
                    {"vertical", style.vertical},
                    {"setting",
                     {{"size", style.size},
                      {"bold", style.bold},
                      {"tabular", style.tabular},
                      {"wrap", style.wrap},
                      {"align", style.align}}}});
    }
    return {{"width", size.width},
            {"height", size.height},
            {"scale", size.scale},
            {"background", css(list.background)},
            {"items", items}};
}

}  // namespace

Pixels to_pixels(const DrawList& list, PictureSize size) {
    Pixels pixels = blank_pixels(size);
    page::call("paintPixels", Json::array({described(list, size), page::address_of(pixels.argb.data())}));
    return pixels;
}

std::string to_png(const DrawList& list, PictureSize size) {
    const std::vector<std::uint8_t> bytes = page::call("paintPng", Json::array({described(list, size)}));
    return {bytes.begin(), bytes.end()};
}

std::string to_svg(const DrawList& list, PictureSize size) {
    return page::call("paintSvg", Json::array({described(list, size)}));
}

}  // namespace wobble::paint
