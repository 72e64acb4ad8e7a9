#include <wobble/formats/svg/drawing.hpp>

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/svg/elements.hpp>
#include <wobble/formats/svg/style.hpp>
#include <wobble/formats/svg/syntax.hpp>

namespace wobble::formats::svg {
namespace {

bool is_among(std::string_view tag, std::initializer_list<std::string_view> tags) {
    return std::ranges::find(tags, tag) != tags.end();
}

bool is_zero(std::string_view opacity) { return parse_length(opacity, 1).value_or(1) <= 0; }

// What an element takes from those round it.
struct Inherited {
    Affine transform;
    Vec2d viewport;
    std::string_view fill, fill_opacity, color, stroke, visibility;
    std::string_view id;  // the nearest, short of the whole drawing's
    int depth = 0;
};

class Reader : pugi::xml_tree_walker {
public:
    Result<Drawing> read(std::string_view text) {
        if (std::ranges::count(text, '<') > 2 * limits::elements) return too_many(limits::elements, "elements", {});
        for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
            line_ends_.push_back(at);
        const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
        if (!parsed)
            return Error{"not well-formed XML: " + lower_case(parsed.description()), "", line_at(parsed.offset)};
        const pugi::xml_node root = document_.document_element();
        if (tag_of(root) != "svg")
            return Error{"not an SVG drawing: its outermost element must be <svg>", "", line_of(root)};
        document_.traverse(*this);
        if (styles_.full()) return too_many(limits::selectors, "style rules", {});

        const ViewBox page = view_box(root, lengths(root, "width", "height", {}));
        drawing_.page = {page.origin, page.origin + page.size};
        TRY(visit(root, {.viewport = page.size}));
        return std::move(drawing_);
    }

private:
    int line_at(std::ptrdiff_t offset) const {
        return 1 +
               static_cast<int>(std::lower_bound(line_ends_.begin(), line_ends_.end(), offset) - line_ends_.begin());
    }
    int line_of(pugi::xml_node element) const { return element ? line_at(element.offset_debug()) : 0; }
    void warn(const std::string& what, pugi::xml_node element) { drawing_.warnings.add(what, line_of(element)); }
    Error too_many(std::size_t limit, std::string_view what, pugi::xml_node element) const {
        return {fmt::format("the drawing has more than the limit of {} {}", limit, what), "", line_of(element)};
    }

    // Ids and style sheets count wherever they stand, so they are gathered first.
    bool for_each(pugi::xml_node& node) override {
        if (const pugi::xml_attribute id = node.attribute("id")) by_id_.emplace(id.value(), node);
        if (node.type() != pugi::node_element && tag_of(node.parent()) == "style" && !styles_.add(node.value()))
            warn("style rules are applied only where they select by one tag, class or id", node.parent());
        return true;
    }

    // Null unless the reference is to an element of this file.
    pugi::xml_node find(std::string_view reference) const {
        const auto found = reference.starts_with('#') ? by_id_.find(reference.substr(1)) : by_id_.end();
        return found == by_id_.end() ? pugi::xml_node() : found->second;
    }
    pugi::xml_node target_of(pugi::xml_node element) const {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (name == "href" || name.ends_with(":href")) return find(attribute.value());
        }
        return {};
    }

    // <use> can multiply a small file without end, so all the work is counted.
    Status count(pugi::xml_node element, int depth) {
        if (depth > limits::nesting)
            return too_many(limits::nesting, "levels of nesting, or a <use> of itself", element);
        if (++elements_ > limits::elements) return too_many(limits::elements, "elements", element);
        if (tag_of(element) == "image") return {};
        for (const pugi::xml_attribute attribute : element.attributes()) bytes_ += 8 + std::strlen(attribute.value());
        return bytes_ > limits::attribute_bytes ? too_many(limits::attribute_bytes, "bytes of attributes", element)
                                                : Status{};
    }

    // False if the element is not shown at all.
    bool inherit(pugi::xml_node element, Inherited& state) {
        Properties own = styles_.properties_of(element);
        for (const auto& [name, value] : own) bytes_ += value.size();
        if (own["display"] == "none" || is_zero(own["opacity"])) return false;
        for (const auto& [name, value] : {std::pair{"fill", &state.fill},
                                          {"fill-opacity", &state.fill_opacity},
                                          {"color", &state.color},
                                          {"stroke", &state.stroke},
                                          {"visibility", &state.visibility}}) {
            if (!own[name].empty() && own[name] != "inherit") *value = own[name];
        }
        const auto is_set = [&](const char* name) { return !own[name].empty() && own[name] != "none"; };
        if (is_set("clip-path") || is_set("mask")) warn("clipping and masks are ignored", element);
        if (is_set("transform")) {
            const std::optional<Affine> transform = parse_transform(own["transform"]);
            if (!transform) warn("a transform that cannot be read is ignored", element);
            state.transform = state.transform * transform.value_or(Affine{});
        }
        return true;
    }

    Status visit(pugi::xml_node element, Inherited state, pugi::xml_node user = {}) {
        TRY(count(element, ++state.depth));
        const std::string_view tag = tag_of(element);
        const bool is_viewport = tag == "svg" || (tag == "symbol" && user);
        if (!is_viewport && !is_shape(element) && !is_among(tag, {"g", "a", "switch", "use"})) {
            const bool draws_nothing = tag.empty() || tag.ends_with("Gradient") ||
                                       is_among(tag, {"defs", "symbol", "style", "title", "desc", "metadata",
                                                      "namedview", "clipPath", "mask", "marker", "pattern", "filter"});
            if (!draws_nothing) warn(fmt::format("<{:.40}> is not supported, and is skipped", tag), element);
            return {};
        }
        if (!inherit(element, state)) return {};
        if (const std::string_view id = element.attribute("id").value(); state.depth > 1 && !id.empty()) state.id = id;
        if (is_shape(element)) return add_shape(element, state);

        if (state.depth > 1 && (is_viewport || tag == "use"))
            state.transform = state.transform * Affine::moving(lengths(element, "x", "y", state.viewport));
        if (state.depth > 1 && is_viewport) {
            const Vec2d own = lengths(element, "width", "height", state.viewport, state.viewport);
            const Vec2d size = lengths(user, "width", "height", state.viewport, own);
            if (size.x > 0 && size.y > 0) state.transform = state.transform * fitting(element, size);
            state.viewport = view_box(element, size).size;
        }
        if (tag == "use") {
            if (const pugi::xml_node target = target_of(element)) return visit(target, state, element);
            warn("a <use> of something that is not in this file is skipped", element);
        }
        for (const pugi::xml_node child : element.children()) {
            const std::size_t before = drawing_.shapes.size();
            TRY(visit(child, state));
            if (tag == "switch" && drawing_.shapes.size() > before) break;
        }
        return {};
    }

    // A gradient gives the colour of its first stop, which it may take from another gradient.
    std::optional<Paint> paint_of(std::string_view fill, pugi::xml_node element) {
        if (!fill.starts_with("url(")) {
            const std::optional<Paint> paint = parse_color(fill);
            if (!paint) warn("a colour that cannot be read is replaced", element);
            return paint;
        }
        warn("a gradient or pattern is replaced by one colour", element);
        const std::vector<std::string_view> words = split(fill.substr(4), "'\") ");
        pugi::xml_node gradient = words.empty() ? pugi::xml_node() : find(words[0]);
        for (int hops = 0; gradient && hops < 8; ++hops, gradient = target_of(gradient)) {
            const pugi::xml_node stop =
                gradient.find_child([](pugi::xml_node child) { return tag_of(child) == "stop"; });
            if (!stop) continue;
            const std::optional<Paint> first = parse_color(styles_.properties_of(stop)["stop-color"]);
            return first && !first->clear ? first : std::nullopt;
        }
        return std::nullopt;
    }

    Status add_shape(pugi::xml_node element, const Inherited& state) {
        if (state.visibility == "hidden" || state.visibility == "collapse") return {};
        bytes_ += state.fill.size() + state.color.size() + state.fill_opacity.size();
        const std::string_view fill = lower_case(state.fill) == "currentcolor" ? state.color : state.fill;
        const std::optional<Paint> paint = fill.empty() ? std::nullopt : paint_of(fill, element);
        if ((paint && paint->clear) || is_zero(state.fill_opacity) || tag_of(element) == "line") {
            if (!state.stroke.empty() && state.stroke != "none") warn("a stroke with no fill is skipped", element);
            return {};
        }
        Pen pen(limits::points - points_);
        const bool whole = draw_shape(element, state.viewport, pen);
        if (pen.full()) return too_many(limits::points, "points, at 16 to a curve", element);
        if (!whole) warn(fmt::format("a <{}> has an error, and is kept only as far as that", tag_of(element)), element);
        points_ += pen.drawn();
        loops_ += pen.loops().size();
        if (loops_ > limits::loops) return too_many(limits::loops, "outlines", element);
        if (pen.loops().empty()) return {};

        for (Loop& loop : pen.loops()) std::transform(loop.begin(), loop.end(), loop.begin(), state.transform);
        drawing_.shapes.push_back({std::string(state.id.empty() ? tag_of(element) : state.id.substr(0, 40)),
                                   line_of(element), paint ? std::optional(paint->rgb) : std::nullopt,
                                   std::move(pen.loops())});
        return {};
    }

    pugi::xml_document document_;
    std::vector<std::ptrdiff_t> line_ends_;
    std::unordered_map<std::string_view, pugi::xml_node> by_id_;
    StyleSheet styles_{limits::selectors};
    int elements_ = 0;
    std::size_t points_ = 0, loops_ = 0, bytes_ = 0;
    Drawing drawing_;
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
