#pragma once

#include <pugixml.hpp>

#include <wobble/formats/svg/pen.hpp>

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

}  // namespace wobble::formats::svg
