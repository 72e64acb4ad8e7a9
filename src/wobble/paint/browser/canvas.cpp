#include <fmt/format.h>
#include <zlib.h>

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

// A canvas cannot write one, so this is the least that ISO 32000 asks for round one image.
std::string to_pdf(const DrawList& list, PictureSize size) {
    const Pixels pixels = to_pixels(list, {size.width, size.height, std::max(size.scale, 2.0F)});
    std::vector<Bytef> rgb;
    for (const std::uint32_t pixel : pixels.argb)
        for (const int shift : {16, 8, 0}) rgb.push_back(static_cast<Bytef>(pixel >> shift));
    uLongf length = compressBound(rgb.size());
    std::string image(length, '\0');
    compress(reinterpret_cast<Bytef*>(image.data()), &length, rgb.data(), rgb.size());
    image.resize(length);
    const Vec2f page = size.extent() * 0.75F;
    const auto stream = [](const std::string& keys, const std::string& bytes) {
        return fmt::format("<<{}/Length {}>>\nstream\n{}\nendstream", keys, bytes.size(), bytes);
    };
    const std::array<std::string, 5> objects{
        "<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        fmt::format("<</Type/Page/Parent 2 0 R/MediaBox[0 0 {} {}]/Contents 4 0 R/Resources<</XObject<</I 5 0 R>>>>>>",
                    page.x, page.y),
        stream("", fmt::format("{} 0 0 {} 0 0 cm /I Do", page.x, page.y)),
        stream(
            fmt::format("/Subtype/Image/Width {}/Height {}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/FlateDecode",
                        pixels.width, pixels.height),
            image)};
    std::string pdf = "%PDF-1.4\n", index = "xref\n0 6\n0000000000 65535 f \n";
    for (std::size_t i = 0; i < objects.size(); ++i) {
        index += fmt::format("{:010} 00000 n \n", pdf.size());
        pdf += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
    }
    return pdf + index + fmt::format("trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", pdf.size());
}

}  // namespace wobble::paint
