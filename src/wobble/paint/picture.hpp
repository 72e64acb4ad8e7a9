#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/view/draw_list.hpp>

// A DrawList through Cairo. None of this needs a display, and any thread may call it.
namespace wobble::paint {

// In logical pixels. A raster has `scale` times as many each way.
struct PictureSize {
    int width = 1280, height = 720;
    float scale = 1;
};

struct Pixels {
    int width = 0, height = 0;
    std::vector<std::uint32_t> argb;  // 0xAARRGGBB, premultiplied, row by row from the top
};

Pixels to_pixels(const view::DrawList& list, PictureSize size);
std::string to_png(const view::DrawList& list, PictureSize size);
std::string to_svg(const view::DrawList& list, PictureSize size);

// The bytes of a PNG or SVG file, whichever the end of its name asks for.
Result<std::string> to_picture(const view::DrawList& list, PictureSize size, const std::string& file_name);

}  // namespace wobble::paint
