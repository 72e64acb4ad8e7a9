#include <wobble/formats/svg/elements.hpp>

#include <wobble/base/text.hpp>
#include <wobble/formats/svg/style.hpp>
#include <wobble/formats/svg/syntax.hpp>

namespace wobble::formats::svg {
namespace {

// A missing radius is the same as the other.
Vec2d radii_of(pugi::xml_node element, Vec2d viewport) {
    const Vec2d given = lengths(element, "rx", "ry", viewport, {-1, -1});
    return max_each(Vec2d{given.x < 0 ? given.y : given.x, given.y < 0 ? given.x : given.y}, {});
}

// An ellipse is a rectangle that is all corners.
void draw_rounded(Vec2d low, Vec2d size, Vec2d radii, Pen& pen) {
    if (!(size.x > 0 && size.y > 0)) return;
    const Vec2d r = radii.x > 0 && radii.y > 0 ? min_each(radii, size / 2) : Vec2d{}, high = low + size;
    const auto side_and_corner = [&](Vec2d side_end, Vec2d corner_end) {
        pen.line_to(side_end);
        pen.arc_to(r, 0, false, true, corner_end);
    };
    pen.move_to({low.x + r.x, low.y});
    side_and_corner({high.x - r.x, low.y}, {high.x, low.y + r.y});
    side_and_corner({high.x, high.y - r.y}, {high.x - r.x, high.y});
    side_and_corner({low.x + r.x, high.y}, {low.x, high.y - r.y});
    side_and_corner({low.x, low.y + r.y}, {low.x + r.x, low.y});
}

}  // namespace

bool is_shape(pugi::xml_node element) {
    const std::string_view tag = tag_of(element);
    return tag == "path" || tag == "rect" || tag == "circle" || tag == "ellipse" || tag == "polygon" ||
           tag == "polyline" || tag == "line";
}

bool draw_shape(pugi::xml_node element, Vec2d viewport, Pen& pen) {
    const std::string_view tag = tag_of(element);
    if (tag == "path") return draw_path(element.attribute("d").value(), pen);
    if (tag.starts_with("poly")) return draw_path(std::string("M") + element.attribute("points").value(), pen);
    for (const char* name : {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}) {
        const std::string_view value = element.attribute(name).value();
        if (!value.empty() && value != "auto" && !parse_length(value, 1)) return false;
    }
    if (tag == "rect") {
        draw_rounded(lengths(element, "x", "y", viewport), lengths(element, "width", "height", viewport),
                     radii_of(element, viewport), pen);
    } else if (tag != "line") {
        const double diagonal = length(viewport) / std::sqrt(2.0);
        const Vec2d radii =
            tag == "circle" ? lengths(element, "r", "r", {diagonal, diagonal}) : radii_of(element, viewport);
        draw_rounded(lengths(element, "cx", "cy", viewport) - radii, radii * 2, radii, pen);
    }
    return true;
}

Vec2d lengths(pugi::xml_node element, const char* x, const char* y, Vec2d viewport, Vec2d otherwise) {
    return {parse_length(element.attribute(x).value(), viewport.x).value_or(otherwise.x),
            parse_length(element.attribute(y).value(), viewport.y).value_or(otherwise.y)};
}

ViewBox view_box(pugi::xml_node element, Vec2d size) {
    std::vector<double> n;
    for (const std::string_view word : split(element.attribute("viewBox").value(), " ,"))
        n.push_back(parse_number(word).value_or(0));
    return n.size() == 4 && n[2] > 0 && n[3] > 0 ? ViewBox{{n[0], n[1]}, {n[2], n[3]}} : ViewBox{{}, size};
}

Affine fitting(pugi::xml_node element, Vec2d size) {
    const ViewBox box = view_box(element, size);
    const auto says = [rule = std::string_view(element.attribute("preserveAspectRatio").value())](
                          std::string_view word) { return rule.find(word) != std::string_view::npos; };
    Vec2d scale{size.x / box.size.x, size.y / box.size.y};
    if (!says("none")) scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
    const Vec2d spare = size - Affine::scaling(scale)(box.size);
    const Vec2d share{says("xMin") ? 0 : says("xMax") ? 1 : 0.5, says("YMin") ? 0 : says("YMax") ? 1 : 0.5};
    return Affine::moving(Affine::scaling(share)(spare)) * Affine::scaling(scale) * Affine::moving(-box.origin);
}

}  // namespace wobble::formats::svg
