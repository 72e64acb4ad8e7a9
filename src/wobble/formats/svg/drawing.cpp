#include <wobble/formats/svg/drawing.hpp>

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/svg/elements.hpp>
#include <wobble/formats/svg/source.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/parameters.hpp>

namespace wobble::formats::svg {
namespace {

using Shapes = std::vector<FilledShape>;

bool is_zero(std::string_view opacity) { return parse_length(opacity, 1).value_or(1) <= 0; }
bool is_set(std::string_view value) { return !value.empty() && value != "none"; }

void move(Shapes& shapes, const Affine& transform) {
    for (FilledShape& shape : shapes)
        for (Loop& loop : shape.region.loops) std::ranges::transform(loop, loop.begin(), transform);
}

Aabbd bounds_of(const Shapes& shapes) {
    Aabbd box;
    for (const FilledShape& shape : shapes)
        for (const Loop& loop : shape.region.loops) box.include(bounds<double>(loop));
    return box;
}

// What an element takes from those round it.
struct Inherited {
    std::string_view operator[](std::string_view name) const {
        const auto found = properties.find(name);
        return found != properties.end() ? found->second : "";
    }

    Vec2d viewport;
    Properties properties;
    std::string_view id;  // the nearest, short of the whole drawing's
    int depth = 0;
    bool is_clip = false;  // only its geometry counts
};

// Each element gives its shapes in the coordinates of the one round it.
class Reader {
public:
    Result<Drawing> read(std::string_view text) {
        TRY(source_.parse(text));
        const pugi::xml_node root = source_.root();
        const Page page = page_of(root);
        is_size_guessed_ = page.is_guessed;
        Shapes shapes = TRY(visit(root, {.viewport = page.box.size}));
        const Aabbd box{page.box.origin, page.box.origin + page.box.size};
        for (const FilledShape& shape : shapes)
            if (!page.is_guessed && !box.grown(0.02 * length(box.size())).contains(bounds_of({shape})))
                source_.warnings.add("a shape that runs off the page is kept whole", shape.line);
        const Affine stretch = Affine::scaling({1, page.stretch});
        move(shapes, stretch);
        return Drawing{std::move(shapes), page.is_guessed ? Aabbd{{}, {}} : Aabbd{stretch(box.low), stretch(box.high)},
                       std::move(source_.warnings)};
    }

private:
    // <use> can multiply a small file without end, so all the work is counted.
    Status count(pugi::xml_node element, int depth) {
        if (depth > limits::nesting)
            return source_.too_many(limits::nesting, "levels of nesting, or a <use> of itself", element);
        if (++elements_ > limits::elements) return source_.too_many(limits::elements, "elements", element);
        if (tag_of(element) == "image") return {};
        for (const pugi::xml_attribute attribute : element.attributes()) {
            bytes_ += 8 + std::strlen(attribute.value());
            if (is_size_guessed_ && depth > 1 && std::string_view(attribute.value()).ends_with('%'))
                source_.warn("the page has no size, so percentages are of 300 × 150", element);
        }
        return bytes_ + source_.styles.work() > limits::attribute_bytes
                   ? source_.too_many(limits::attribute_bytes, "bytes of attributes", element)
                   : Status{};
    }

    Properties inherit(pugi::xml_node element, Inherited& state) {
        Properties own = source_.styles.properties_of(element);
        for (const auto& [name, value] : own) {
            const bool is_handed_down = name.starts_with("fill") || name.starts_with("stroke") ||
                                        name.starts_with("marker-") ||
                                        scene::has_word("color visibility clip-rule", name);
            if (is_handed_down && !value.empty() && value != "inherit") state.properties[name] = value;
            bytes_ += value.size();
        }
        return own;
    }

    Result<Shapes> visit(pugi::xml_node element, Inherited state, pugi::xml_node user = {}) {
        TRY(count(element, ++state.depth));
        const std::string_view tag = tag_of(element);
        const bool is_viewport = tag == "svg" || (tag == "symbol" && user);
        if (!is_viewport && !is_shape(element) && !scene::has_word("g a switch use", tag)) {
            const bool draws_nothing =
                tag.empty() || tag.ends_with("Gradient") ||
                scene::has_word("defs symbol style title desc metadata namedview clipPath mask marker pattern filter",
                                tag);
            if (!draws_nothing) source_.warn(fmt::format("<{:.40}> is not supported, and is skipped", tag), element);
            return Shapes();
        }
        Properties own = inherit(element, state);
        if (own["display"] == "none" || (is_zero(own["opacity"]) && !state.is_clip)) return Shapes();
        if (const std::string_view id = element.attribute("id").value(); state.depth > 1 && !id.empty()) state.id = id;
        Shapes shapes = TRY(is_shape(element)                ? painted(element, state)
                            : is_viewport && state.depth > 1 ? in_viewport(element, state, user, own["overflow"])
                                                             : children_of(element, state));
        for (const char* effect : {"mask", "filter"})
            if (is_set(own[effect])) source_.warn(fmt::format("a {} is ignored", effect), element);
        if (is_set(own["vector-effect"])) source_.warn("a vector-effect is ignored", element);
        if (is_set(own["clip-path"])) TRY(clip_by(own["clip-path"], element, state, shapes));
        if (tag == "use") move(shapes, Affine::moving(lengths(element, "x", "y", state.viewport)));
        if (!is_set(own["transform"])) return shapes;
        const bool is_own_box = own["transform-box"].ends_with("-box") && own["transform-box"] != "view-box";
        const std::optional<Affine> transform = transform_of(
            own["transform"], own["transform-origin"], is_own_box ? bounds_of(shapes) : Aabbd{{}, state.viewport});
        if (!transform) source_.warn("a transform that cannot be read is ignored", element);
        move(shapes, transform.value_or(Affine{}));
        return shapes;
    }

    Result<Shapes> children_of(pugi::xml_node element, const Inherited& state) {
        if (tag_of(element) == "use") {
            if (const pugi::xml_node target = source_.target_of(element)) return visit(target, state, element);
            source_.warn("a <use> of something that is not in this file is skipped", element);
        }
        Shapes shapes;
        for (const pugi::xml_node child : element.children()) {
            std::ranges::move(TRY(visit(child, state)), std::back_inserter(shapes));
            if (tag_of(element) == "switch" && !shapes.empty()) break;
        }
        return shapes;
    }

    Result<Shapes> in_viewport(pugi::xml_node element, Inherited state, pugi::xml_node user,
                               std::string_view overflow) {
        const Vec2d corner = lengths(element, "x", "y", state.viewport);
        const Vec2d size = lengths(user, "width", "height", state.viewport,
                                   lengths(element, "width", "height", state.viewport, state.viewport));
        state.viewport = view_box(element, size).size;
        Shapes shapes = TRY(children_of(element, state));
        if (size.x > 0 && size.y > 0) move(shapes, fitting(element, size));
        if (overflow != "visible" && overflow != "auto") clip_to_box(size, shapes);
        move(shapes, Affine::moving(corner));
        return shapes;
    }

    void clip(const Region& region, Shapes& shapes) {
        for (FilledShape& shape : shapes) {
            const std::optional<Region> part = regions_.clipped(shape.region, region);
            if (!part) source_.warnings.add("a shape is too intricate to clip, and is kept whole", shape.line);
            if (part) shape.region = *part;
        }
        std::erase_if(shapes, [](const FilledShape& shape) { return shape.region.loops.empty(); });
    }

    void clip_to_box(Vec2d size, Shapes& shapes) {
        if (size.x > 0 && size.y > 0 && !shapes.empty() &&
            !Aabbd{{}, size}.grown(1e-6 * length(size)).contains(bounds_of(shapes)))
            clip({{{{}, {size.x, 0}, size, {0, size.y}}}}, shapes);
    }

    Status clip_by(std::string_view url, pugi::xml_node element, const Inherited& outer, Shapes& shapes) {
        const pugi::xml_node path = source_.find_url(url);
        if (tag_of(path) != "clipPath")
            return source_.warn("a clip-path that is not a <clipPath> of this file is ignored", element), Status();
        TRY(count(path, outer.depth + 1));
        Inherited state{.viewport = outer.viewport, .depth = outer.depth + 1, .is_clip = true};
        Properties own = inherit(path, state);
        Shapes parts = TRY(children_of(path, state));
        if (const Aabbd box = bounds_of(shapes);
            std::string_view(path.attribute("clipPathUnits").value()) == "objectBoundingBox" && !box.empty())
            move(parts, Affine::moving(box.low) * Affine::scaling(box.size()));
        move(parts, transform_of(own["transform"], "", {}).value_or(Affine{}));
        if (is_set(own["clip-path"])) TRY(clip_by(own["clip-path"], path, state, parts));
        std::vector<Region> areas;
        for (FilledShape& part : parts) areas.push_back(std::move(part.region));
        const std::optional<Region> whole = regions_.united(areas);
        if (whole) clip(*whole, shapes);
        if (!whole) source_.warn("a clip-path is too intricate, and is ignored", element);
        return {};
    }

    // None for the viewer's own colour.
    std::optional<Paint> paint_of(const Inherited& state, const std::string& what, pugi::xml_node element) {
        const std::string_view value = lower_case(state[what]) == "currentcolor" ? state["color"] : state[what];
        if (is_zero(state[what + "-opacity"]) || (what == "stroke" && state[what].empty())) return Paint{0, true};
        return value.empty() || value.starts_with("context-") ? std::nullopt : source_.paint_of(value, element);
    }

    Result<Shapes> painted(pugi::xml_node element, const Inherited& state) {
        if (state["visibility"] == "hidden" || state["visibility"] == "collapse") return Shapes();
        for (const auto& [name, value] : state.properties) bytes_ += value.size();
        const std::optional<Paint> fill = state.is_clip ? Paint{} : paint_of(state, "fill", element),
                                   stroke = state.is_clip ? Paint{0, true} : paint_of(state, "stroke", element);
        const StrokeStyle style = stroke_style(state.properties, state.viewport);
        const bool is_filled = !(fill && fill->clear) && tag_of(element) != "line",
                   is_stroked = !(stroke && stroke->clear) && style.width > 0;
        Pen pen(limits::points - std::min(points_, limits::points));
        const bool whole = draw_shape(element, state.viewport, pen);
        if (pen.full()) return source_.too_many(limits::points, "points, at 16 to a curve", element);
        if (!whole)
            source_.warn(fmt::format("a <{}> has an error, and is kept only as far as that", tag_of(element)), element);
        points_ += pen.drawn();
        if ((loops_ += pen.subpaths().size()) > limits::loops)
            return source_.too_many(limits::loops, "outlines", element);

        const std::optional<Paint>& paint = is_filled ? fill : stroke;
        FilledShape shape{std::string(state.id.empty() ? tag_of(element) : state.id.substr(0, 40)),
                          source_.line_of(element),
                          paint ? std::optional(paint->rgb) : std::nullopt,
                          {{}, state[state.is_clip ? "clip-rule" : "fill-rule"] == "evenodd"}};
        for (const Subpath& subpath : is_filled ? pen.subpaths() : std::vector<Subpath>())
            shape.region.loops.push_back(subpath.points);
        Shapes shapes;
        if (is_stroked && is_set(state["stroke-dasharray"])) source_.warn("a dashed stroke is made solid", element);
        if (is_stroked && !pen.subpaths().empty()) add_stroke(shape, pen.subpaths(), style, shapes);
        if (!shape.region.loops.empty()) shapes.push_back(std::move(shape));
        if (!state.is_clip && scene::has_word("path line polyline polygon", tag_of(element)))
            TRY(add_markers(pen.subpaths(), state, style.width, shapes));
        return shapes;
    }

    // A stroke round a fill makes it larger. One by itself is a shape, in two halves if it is a ring.
    void add_stroke(FilledShape& shape, const std::vector<Subpath>& subpaths, const StrokeStyle& style,
                    Shapes& shapes) {
        const std::optional<Region> stroke = regions_.stroked(subpaths, style);
        const bool is_alone =
            std::ranges::none_of(shape.region.loops, [](const Loop& loop) { return signed_area<double>(loop) != 0; });
        const std::optional<Region> both =
            stroke && !is_alone ? regions_.united({shape.region, *stroke}) : std::nullopt;
        const auto parts = stroke && is_alone ? regions_.without_holes(*stroke, style.width) : std::nullopt;
        if (!both && !parts) return source_.warnings.add("a stroke is too intricate, and is left out", shape.line);
        shape.region = both.value_or(Region{});
        for (const Loop& part : parts.value_or(std::vector<Loop>()))
            shapes.push_back({shape.name, shape.line, shape.color, {{part}}});
        for (const Loop& loop : stroke->loops) points_ += loop.size();
    }

    Status add_markers(const std::vector<Subpath>& subpaths, const Inherited& outer, double stroke_width,
                       Shapes& shapes) {
        if (std::ranges::none_of(std::array{"marker-start", "marker-mid", "marker-end"},
                                 [&](const char* name) { return is_set(outer[name]); }))
            return {};
        const std::vector<Vertex> vertices = vertices_of(subpaths);
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const pugi::xml_node marker = source_.find_url(outer[i == 0                     ? "marker-start"
                                                                 : i + 1 == vertices.size() ? "marker-end"
                                                                                            : "marker-mid"]);
            if (tag_of(marker) != "marker") continue;
            TRY(count(marker, outer.depth + 1));
            const Vec2d size = lengths(marker, "markerWidth", "markerHeight", outer.viewport, {3, 3});
            Inherited state{.viewport = view_box(marker, size).size, .id = outer.id, .depth = outer.depth + 1};
            Properties own = inherit(marker, state);
            Shapes drawn = size.x > 0 && size.y > 0 ? TRY(children_of(marker, state)) : Shapes();
            move(drawn, fitting(marker, size));
            if (own["overflow"] != "visible" && own["overflow"] != "auto") clip_to_box(size, drawn);
            move(drawn, marker_placing(marker, size, vertices[i], i == 0, stroke_width));
            std::ranges::move(drawn, std::back_inserter(shapes));
        }
        return {};
    }

    Source source_;
    Regions regions_;
    int elements_ = 0;
    std::size_t points_ = 0, loops_ = 0, bytes_ = 0;
    bool is_size_guessed_ = false;
};

}  // namespace

void Warnings::add(const std::string& what, int line) {
    const auto known = std::ranges::find_if(kinds_, [&](const Kind& kind) { return kind.what == what; });
    if (known != kinds_.end()) {
        ++known->count;
    } else if (kinds_.size() < 40) {
        kinds_.push_back({what, line, 1});
    }
}

std::vector<std::string> Warnings::messages(const std::string& file) const {
    std::vector<std::string> all;
    std::vector<Kind> in_order = kinds_;
    std::stable_sort(in_order.begin(), in_order.end(), [](const Kind& a, const Kind& b) { return a.line < b.line; });
    for (const auto& [what, line, count] : in_order)
        all.push_back(Error{count > 1 ? fmt::format("{} ({} times)", what, count) : what, file, line}.message());
    return all;
}

Result<Drawing> read_drawing(std::string_view text) { return Reader().read(text); }

}  // namespace wobble::formats::svg
