#include <wobble/paint/figure.hpp>

#include <wobble/paint/picture.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::paint {

Status check_figure_name(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".png" || extension == ".svg") return {};
    return Error{"a plot's name must end in .png or .svg", path};
}

Status save_figure(const view::Figure& figure, const std::string& path) {
    constexpr float margin = 20;
    const PictureSize size{1100, std::clamp(240 * static_cast<int>(figure.plots.size()), 660, 2400), 1.5F};
    view::DrawList list;
    list.background = view::palette::panel;
    const view::Rect page{{0, 0}, Vec2<int>{size.width, size.height}.as<float>()};
    view::draw_figure(list, figure, page.grown(-margin));
    const Result<std::string> bytes = to_picture(list, size, path);
    if (!bytes) return bytes.error();
    return write_file(path, *bytes);
}

}  // namespace wobble::paint
