#include <wobble/formats/svg/elements.hpp>

#include <algorithm>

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
    pen.close();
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
    if (tag.starts_with("poly")) {
        const bool whole = draw_path(std::string("M") + element.attribute("points").value(), pen);
        if (tag == "polygon") pen.close();
        return whole;
    }
    for (const char* name : {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}) {
        const std::string_view value = element.attribute(name).value();
        if (!value.empty() && value != "auto" && !parse_length(value, 1)) return false;
    }
    if (tag == "rect") {
        draw_rounded(lengths(element, "x", "y", viewport), lengths(element, "width", "height", viewport),
                     radii_of(element, viewport), pen);
    } else if (tag == "line") {
        pen.move_to(lengths(element, "x1", "y1", viewport));
        pen.line_to(lengths(element, "x2", "y2", viewport));
        pen.end_segment();
    } else {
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

Page page_of(pugi::xml_node root) {
    constexpr Vec2d usual{300, 150};  // CSS's size for a picture that states none
    const Vec2d stated = lengths(root, "width", "height", {});
    const ViewBox box = view_box(root, {stated.x > 0 ? stated.x : usual.x, stated.y > 0 ? stated.y : usual.y});
    if (!(stated.x > 0 && stated.y > 0)) return {box, 1, view_box(root, {}).size == Vec2d{}};
    const Affine fit = fitting(root, stated);
    return {box, fit.y.y / fit.x.x};
}

std::optional<Affine> transform_of(std::string_view transform, std::string_view origin, const Aabbd& box) {
    // CSS has units where the attribute has none.
    std::string plain(transform);
    for (const std::string_view unit : {"deg", "px"})
        for (std::size_t at = 0; (at = plain.find(unit, at)) != plain.npos;)
            plain.replace(at, unit.size(), unit.size(), ' ');
    const std::optional<Affine> parsed = parse_transform(trimmed(plain));
    std::vector<std::string_view> words = split(origin, " \t\r\n,");
    if (!parsed || box.empty()) return parsed;
    if (words.empty()) words = {"0", "0"};
    words.resize(2, "center");
    if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right")
        std::swap(words[0], words[1]);
    const auto along = [](std::string_view word, double size) {
        return parse_length(word == "left" || word == "top"       ? "0"
                            : word == "center"                    ? "50%"
                            : word == "right" || word == "bottom" ? "100%"
                                                                  : word,
                            size);
    };
    const std::optional<double> x = along(words[0], box.size().x), y = along(words[1], box.size().y);
    if (!x || !y) return std::nullopt;
    const Vec2d pivot = box.low + Vec2d{*x, *y};
    return Affine::moving(pivot) * *parsed * Affine::moving(-pivot);
}

StrokeStyle stroke_style(Properties properties, Vec2d viewport) {
    const std::string_view end = properties["stroke-linecap"], join = properties["stroke-linejoin"];
    return {parse_length(properties["stroke-width"], length(viewport) / std::sqrt(2.0)).value_or(1),
            end == "round"    ? StrokeStyle::End::round
            : end == "square" ? StrokeStyle::End::square
                              : StrokeStyle::End::butt,
            join == "round"   ? StrokeStyle::Join::round
            : join == "bevel" ? StrokeStyle::Join::bevel
                              : StrokeStyle::Join::miter,
            parse_number(properties["stroke-miterlimit"]).value_or(4)};
}

std::vector<Vertex> vertices_of(const std::vector<Subpath>& subpaths) {
    std::vector<Vertex> vertices;
    for (const auto& [points, indices, is_closed] : subpaths) {
        const auto heading = [&](std::size_t from, std::size_t to) {
            return is_closed || (from < points.size() && to < points.size())
                       ? normalized(points[to % points.size()] - points[std::min(from, points.size() - 1)], {})
                       : Vec2d{};
        };
        const auto vertex = [&](std::size_t i) {
            return Vertex{points[i], normalized(heading(i - 1, i) + heading(i, i + 1))};
        };
        std::ranges::transform(indices, std::back_inserter(vertices), vertex);
        if (is_closed) vertices.push_back(vertex(0));
    }
    return vertices;
}

Affine marker_placing(pugi::xml_node marker, Vec2d size, const Vertex& vertex, bool is_first, double stroke_width) {
    const std::string_view orient = marker.attribute("orient").value();
    const Vec2d turn = !orient.starts_with("auto")
                           ? direction_in_degrees(parse_number(orient.substr(0, orient.find("deg"))).value_or(0))
                       : is_first && orient == "auto-start-reverse" ? -vertex.heading
                                                                    : vertex.heading;
    const double scale =
        std::string_view(marker.attribute("markerUnits").value()) == "userSpaceOnUse" ? 1 : stroke_width;
    return Affine::turning(turn * scale)
        .taking(fitting(marker, size)(lengths(marker, "refX", "refY", view_box(marker, size).size)), vertex.at);
}

}  // namespace wobble::formats::svg
