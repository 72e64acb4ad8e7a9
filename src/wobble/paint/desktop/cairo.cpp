#include <wobble/paint/picture.hpp>

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>

#include <memory>
#include <numbers>

namespace wobble::paint {
namespace {

using view::DrawList;
using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

void set_color(cairo_t* cairo, view::Color color) {
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
}

void paint_text(cairo_t* cairo, const DrawList::Text& text) {
    cairo_save(cairo);
    set_color(cairo, text.style.color);
    cairo_translate(cairo, text.anchor.x, text.anchor.y);
    if (text.style.vertical) cairo_rotate(cairo, -std::numbers::pi / 2);
    const Vec2f corner = view::text_offset(view::measure_text(text.string, text.style), text.style);
    cairo_translate(cairo, corner.x, corner.y);
    show_text(cairo, text.string, text.style.typesetting());
    cairo_restore(cairo);
}

void paint_shape(cairo_t* cairo, const DrawList::Item& item, std::span<const Vec2f> points) {
    static constexpr float farthest = 1e6F;  // px: Cairo's fixed-point coordinates wrap around at 2^23
    const auto bounded = [](float value) { return std::clamp(value, -farthest, farthest); };
    if (item.kind == DrawList::Kind::circle)
        cairo_arc(cairo, bounded(points[0].x), bounded(points[0].y), bounded(item.radius), 0, 2 * std::numbers::pi);
    else
        for (const Vec2f p : points) cairo_line_to(cairo, bounded(p.x), bounded(p.y));
    if (item.kind != DrawList::Kind::polyline) cairo_close_path(cairo);
    if (item.fill.a > 0) {
        set_color(cairo, item.fill);
        cairo_fill_preserve(cairo);
    }
    if (item.stroke.a > 0) {
        set_color(cairo, item.stroke);
        cairo_set_line_width(cairo, item.width);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

void paint(const Surface& surface, const DrawList& list, float scale) {
    cairo_t* cairo = cairo_create(surface.get());
    set_color(cairo, list.background);
    cairo_paint(cairo);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (const DrawList::Item& item : list.items()) {
        if (item.kind == DrawList::Kind::text) {
            paint_text(cairo, list.texts()[item.first]);
        } else if (item.kind == DrawList::Kind::clip) {
            const Vec2f low = list.points(item)[0], size = list.points(item)[1] - low;
            cairo_reset_clip(cairo);
            cairo_rectangle(cairo, low.x, low.y, size.x, size.y);
            cairo_clip(cairo);
        } else {
            paint_shape(cairo, item, list.points(item));
        }
    }
    cairo_destroy(cairo);
    cairo_surface_flush(surface.get());
}

Surface surface_over(Pixels& pixels) {
    return {cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.argb.data()),
                                                CAIRO_FORMAT_ARGB32, pixels.width, pixels.height, 4 * pixels.width),
            cairo_surface_destroy};
}

cairo_status_t append_bytes(void* string, const unsigned char* bytes, unsigned int count) {
    static_cast<std::string*>(string)->append(reinterpret_cast<const char*>(bytes), count);
    return CAIRO_STATUS_SUCCESS;
}

}  // namespace

Pixels to_pixels(const DrawList& list, PictureSize size) {
    Pixels pixels = blank_pixels(size);
    paint(surface_over(pixels), list, size.scale);
    return pixels;
}

std::string to_png(const DrawList& list, PictureSize size) {
    Pixels pixels = to_pixels(list, size);
    std::string bytes;
    cairo_surface_write_to_png_stream(surface_over(pixels).get(), append_bytes, &bytes);
    return bytes;
}

std::string to_svg(const DrawList& list, PictureSize size) {
    std::string bytes;
    const Surface surface(cairo_svg_surface_create_for_stream(append_bytes, &bytes, size.width, size.height),
                          cairo_surface_destroy);
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
    paint(surface, list, 1);
    cairo_surface_finish(surface.get());
    return bytes;
}

std::string to_pdf(const DrawList& list, PictureSize size) {
    constexpr float points = 0.75F;  // to a pixel
    std::string bytes;
    const Surface surface(
        cairo_pdf_surface_create_for_stream(append_bytes, &bytes, size.extent().x * points, size.extent().y * points),
        cairo_surface_destroy);
    paint(surface, list, points);
    cairo_surface_finish(surface.get());
    return bytes;
}

}  // namespace wobble::paint
