#include <wobble/formats/svg.hpp>

#include <map>
#include <set>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/svg/outlines.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/parameters.hpp>

namespace wobble::formats {
namespace {

using scene::Item;
using scene::Kind;
using svg::Loop;

constexpr double metre = 100;  // user units

// Editors often export the page's colour as a rectangle behind everything.
bool has_backdrop(const svg::Drawing& drawing) {
    if (drawing.shapes.size() < 2 || drawing.shapes[0].region.loops.size() != 1) return false;
    const Loop& loop = drawing.shapes[0].region.loops[0];
    const Aabbd box = bounds<double>(loop);
    return drawing.page.size().x > 0 && box.grown(0.001 * length(box.size())).contains(drawing.page) &&
           std::abs(signed_area<double>(loop)) > 0.999 * box.size().x * box.size().y;
}

// Ids as names that paths and quantities can use.
class Namer {
public:
    Namer() {
        for (int kind = 0; kind < scene::kind_count; ++kind) taken_.emplace(name_of(static_cast<Kind>(kind)));
        for (const Item& material : scene::predefined_materials()) taken_.insert(material.name);
    }

    std::string operator()(std::string id) {
        constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
        std::erase_if(id, [&](char c) { return allowed.find(c) == std::string_view::npos; });
        std::string name = id.empty() ? id = "shape" : id;
        while (!taken_.insert(name).second) name = id + std::to_string(++repeats_[id] + 1);
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

// Jelly that sags by the same share of its height at any size. A light point between stiff springs makes the whole
// scene take short steps, so edges that are too short to see in the drawing are closed up, and a sliver is rigid.
Item body_for(Loop outline, double drawing_size, const svg::FilledShape& shape, std::string name,
              const scene::Value& glue) {
    const double thickness = svg::thickness_of(outline);
    outline = svg::without_short_edges(std::move(outline), std::min(0.016 * drawing_size, 0.4 * thickness));
    const Vec2d size = bounds<double>(outline).size();
    const double area = signed_area<double>(outline), extent = std::max(size.x, size.y);
    Item body{Kind::body, std::move(name), {}, shape.line};
    body.set(key::shape, "polygon").set(key::material, "jelly");
    if (thickness < 0.025 * drawing_size) {
        body.set(key::stiffness, "rigid");
    } else {
        body.set(key::firmness, to_figures(std::clamp(4 / extent, 0.5, 100.0), 2));
        body.set(key::spacing, to_figures(std::max(std::sqrt(area) / 3, extent / 12), 2));
    }
    if (shape.color) body.set(key::color, fmt::format("#{:06x}", *shape.color));
    body.set(key::glue, glue).set(key::points, outline);
    return body;
}

// A floor to land on, and sides that keep round shapes from rolling away.
void put_walls_round(const Aabbd& drawing, Item& world) {
    const double extent = std::max(drawing.size().x, drawing.size().y);
    const double drop = to_figures(0.3 * extent, 2), room = to_figures(0.75 * extent, 2);
    world.set(key::walls_bottom, std::floor((drawing.low.y - drop) * 1000) / 1000)
        .set(key::walls_left, std::floor((drawing.low.x - room) * 1000) / 1000)
        .set(key::walls_right, std::ceil((drawing.high.x + room) * 1000) / 1000);
}

}  // namespace

Result<LoadedScene> read_svg(std::string_view text, const std::string& file) {
    svg::Drawing drawing = TRY(in_file(file, svg::read_drawing(text)));
    svg::Warnings& warnings = drawing.warnings;
    if (has_backdrop(drawing)) {
        warnings.add("a background that covers the page is skipped", drawing.shapes[0].line);
        drawing.shapes.erase(drawing.shapes.begin());
    }

    // SVG's default fill is black. Where that is all there is, as in an icon, the palette's colours show better.
    if (std::ranges::any_of(drawing.shapes, [](const svg::FilledShape& shape) { return shape.color.has_value(); }))
        for (svg::FilledShape& shape : drawing.shapes) shape.color = shape.color.value_or(0);

    std::vector<Loop> outlines;
    std::vector<const svg::FilledShape*> sources;
    Aabbd whole;
    const Affine upright = Affine::scaling({1 / metre, -1 / metre}) * Affine::moving({0, -drawing.page.high.y});
    for (svg::FilledShape& shape : drawing.shapes) {
        for (Loop& loop : shape.region.loops) std::transform(loop.begin(), loop.end(), loop.begin(), upright);
        for (Loop& outline : outlines_of(shape, warnings)) {
            whole.include(bounds<double>(outline));
            outlines.push_back(std::move(outline));
            sources.push_back(&shape);
        }
        if (outlines.size() > svg::limits::loops)
            return Error{fmt::format("the drawing has more than the limit of {} outlines", svg::limits::loops), file,
                         shape.line};
    }
    if (outlines.empty()) {
        Error error{"the drawing has no shapes; in its editor, convert text to paths", file};
        for (const std::string& warning : warnings.messages(file)) error.cause += "\n" + warning;
        return error;
    }

    scene::Draft draft;
    put_walls_round(whole, draft.ensure(Kind::world));
    const std::vector<int> groups = svg::overlap_groups(outlines);
    Namer name;
    std::map<int, std::string> backmost;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        const std::string own = name(sources[i]->name);
        const scene::Value glue = groups[i] == 0 ? scene::Value() : backmost.try_emplace(groups[i], own).first->second;
        draft.add(body_for(outlines[i], std::max(whole.size().x, whole.size().y), *sources[i], own, glue));
    }
    scene::Scene scene = TRY(std::move(draft).complete(file));
    return LoadedScene{std::move(scene), warnings.messages(file)};
}

}  // namespace wobble::formats
