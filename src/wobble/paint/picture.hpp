#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/view/draw_list.hpp>
#include <wobble/view/plot/plot.hpp>

// A DrawList through Cairo, or a browser's canvas. None of this needs a display, and any thread may call it.
namespace wobble::paint {

// In logical pixels. A raster has `scale` times as many each way.
struct PictureSize {
    int width = 1280, height = 720;
    float scale = 1;

    Vec2f extent() const { return Vec2<int>{width, height}.as<float>(); }
};

struct Pixels {
    int width = 0, height = 0;
    std::vector<std::uint32_t> argb;  // 0xAARRGGBB, premultiplied, row by row from the top
};

Pixels blank_pixels(PictureSize size);
Pixels to_pixels(const view::DrawList& list, PictureSize size);
std::string to_png(const view::DrawList& list, PictureSize size);
std::string to_svg(const view::DrawList& list, PictureSize size);
// A pixel is a 96th of an inch. A browser's holds a raster.
std::string to_pdf(const view::DrawList& list, PictureSize size);

// "1200x800" in pixels, or a size on paper such as "16x10cm", whose raster has 300 dots an inch.
Result<PictureSize> parse_size(std::string_view text);
view::DrawList drawn(view::Figure figure, PictureSize size);

// As a PNG, an SVG or a PDF, whichever the end of its name asks for. A long job can have the name checked before it
// starts.
Status save_picture(const view::DrawList& list, PictureSize size, const std::string& path);
Status save_figure(const view::Figure& figure, const std::string& path, std::optional<PictureSize> size = {});
Status check_picture_name(const std::string& path);

}  // namespace wobble::paint
