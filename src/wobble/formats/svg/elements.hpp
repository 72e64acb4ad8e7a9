#pragma once

#include <pugixml.hpp>

#include <wobble/formats/svg/regions.hpp>
#include <wobble/formats/svg/style_sheet.hpp>
#include <wobble/geometry/aabb.hpp>

// The geometry that single elements state. `viewport` is the size that percentages are of.
namespace wobble::formats::svg {

bool is_shape(pugi::xml_node element);

// False if its geometry has an error.
bool draw_shape(pugi::xml_node element, Vec2d viewport, Pen& pen);

// Two attributes as a point or a size; `otherwise` fills in for each that is missing.
Vec2d lengths(pugi::xml_node element, const char* x, const char* y, Vec2d viewport, Vec2d otherwise = {});

struct ViewBox {
    Vec2d origin, size;
};
// The element's viewBox, or else one of this size at the origin.
ViewBox view_box(pugi::xml_node element, Vec2d size);

// Takes a nested <svg> or a <symbol> from its viewBox to a viewport of this size.
Affine fitting(pugi::xml_node element, Vec2d size);

struct Page {
    ViewBox box;
    double stretch = 1;       // of y, where the drawing is made to fill a page of other proportions
    bool is_guessed = false;  // it states no size
};
Page page_of(pugi::xml_node root);

// A `transform` about its `transform-origin`, which is in this box. None if either cannot be read.
std::optional<Affine> transform_of(std::string_view transform, std::string_view origin, const Aabbd& box);
StrokeStyle stroke_style(Properties properties, Vec2d viewport);

// Where a marker goes.
struct Vertex {
    Vec2d at, heading;
};
std::vector<Vertex> vertices_of(const std::vector<Subpath>& subpaths);
// From a marker's own viewport, of this size, to that place.
Affine marker_placing(pugi::xml_node marker, Vec2d size, const Vertex& vertex, bool is_first, double stroke_width);

}  // namespace wobble::formats::svg
