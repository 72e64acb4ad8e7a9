#include <wobble/paint/picture.hpp>

#include <cmath>

#include <wobble/base/units.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::paint {

Pixels blank_pixels(PictureSize size) {
    const auto scaled = [&](int side) { return static_cast<int>(std::lround(static_cast<float>(side) * size.scale)); };
    Pixels pixels{scaled(size.width), scaled(size.height)};
    pixels.argb.resize(static_cast<std::size_t>(pixels.width) * pixels.height);
    return pixels;
}

Result<PictureSize> parse_size(std::string_view text) {
    constexpr double least = 120, most = 8000, print_scale = 300.0 / 96;
    std::string plain = lower_case(trimmed(text));
    if (const std::size_t sign = plain.find("×"); sign != plain.npos)
        plain.replace(sign, std::string_view("×").size(), "x");
    if (plain.ends_with("px")) plain.resize(plain.size() - 2);
    const std::size_t cut = plain.find('x'), unit = plain.find_first_not_of("0123456789. ", cut + 1);
    if (cut == plain.npos) return Error{"give a width and a height, such as 1200x800 or 16x10cm"};
    const auto pixels = [&](const std::string& side) -> Result<double> {
        return unit == plain.npos ? parse_quantity(side, "")
                                  : 96 * TRY(parse_quantity(has_unit(side) ? side : side + plain.substr(unit), "in"));
    };
    const double width = TRY(pixels(plain.substr(0, cut))), height = TRY(pixels(plain.substr(cut + 1))),
                 scale = unit == plain.npos ? 1 : print_scale;
    if (!(std::min(width, height) >= least && std::max(width, height) * scale <= most))
        return Error{"each side must be from 120 to 8000 pixels, or from 3.2 to 67 cm"};
    return PictureSize{static_cast<int>(std::lround(width)), static_cast<int>(std::lround(height)),
                       static_cast<float>(scale)};
}

view::DrawList drawn(view::Figure figure, PictureSize size) {
    const Vec2f extent = size.extent();
    // At least 10 points on paper.
    figure.text_size = std::max(13.4F, std::min(extent.x / 78, extent.y / 47));
    view::DrawList list;
    list.background = view::theme() == view::Theme::light ? palette::white : palette::panel;
    view::draw_figure(list, figure, view::Rect{{}, extent}.grown(-std::min(extent.x, extent.y) / 36));
    return list;
}

Status check_picture_name(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".png" || extension == ".svg" || extension == ".pdf"
               ? Status()
               : Error{"a picture's name must end in .png, .svg or .pdf", path};
}

Status save_picture(const view::DrawList& list, PictureSize size, const std::string& path) {
    TRY(check_picture_name(path));
    const std::string extension = extension_of(path);
    return write_file(path, (extension == ".png" ? to_png : extension == ".svg" ? to_svg : to_pdf)(list, size));
}

Status save_figure(const view::Figure& figure, const std::string& path, std::optional<PictureSize> size) {
    if (!size) size = {1100, std::clamp(240 * static_cast<int>(figure.plots.size()), 660, 2400), 1.5F};
    return save_picture(drawn(figure, *size), *size, path);
}

}  // namespace wobble::paint
