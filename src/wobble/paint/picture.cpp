#include <wobble/paint/picture.hpp>

#include <cmath>

#include <wobble/platform/files.hpp>

namespace wobble::paint {

Pixels blank_pixels(PictureSize size) {
    const auto scaled = [&](int side) { return static_cast<int>(std::lround(static_cast<float>(side) * size.scale)); };
    Pixels pixels{scaled(size.width), scaled(size.height)};
    pixels.argb.resize(static_cast<std::size_t>(pixels.width) * pixels.height);
    return pixels;
}

Status check_picture_name(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".png" || extension == ".svg" ? Status()
                                                      : Error{"a picture's name must end in .png or .svg", path};
}

Status save_picture(const view::DrawList& list, PictureSize size, const std::string& path) {
    TRY(check_picture_name(path));
    return write_file(path, extension_of(path) == ".png" ? to_png(list, size) : to_svg(list, size));
}

Status save_figure(const view::Figure& figure, const std::string& path) {
    constexpr float margin = 20;
    const PictureSize size{1100, std::clamp(240 * static_cast<int>(figure.plots.size()), 660, 2400), 1.5F};
    view::DrawList list;
    list.background = palette::panel;
    view::draw_figure(list, figure, view::Rect{{}, size.extent()}.grown(-margin));
    return save_picture(list, size, path);
}

}  // namespace wobble::paint
