#include <wobble/formats/svg/source.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/base/text.hpp>

namespace wobble::formats::svg {

Status Source::parse(std::string_view text) {
    if (std::ranges::count(text, '<') > 2 * limits::elements) return too_many(limits::elements, "elements", {});
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        line_ends_.push_back(at);
    const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
    if (!parsed) return Error{"not well-formed XML: " + lower_case(parsed.description()), "", line_at(parsed.offset)};
    if (tag_of(root()) != "svg")
        return Error{"not an SVG drawing: its outermost element must be <svg>", "", line_of(root())};
    document_.traverse(*this);
    return styles.full() ? too_many(limits::selectors, "style rules", {}) : Status();
}

int Source::line_at(std::ptrdiff_t offset) const {
    return 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
}

Error Source::too_many(std::size_t limit, std::string_view what, pugi::xml_node element) const {
    return {fmt::format("the drawing has more than the limit of {} {}", limit, what), "", line_of(element)};
}

// Ids and style sheets count wherever they stand, so they are gathered first.
bool Source::for_each(pugi::xml_node& node) {
    if (const pugi::xml_attribute id = node.attribute("id")) by_id_.emplace(id.value(), node);
    const bool is_css = node.type() != pugi::node_element && tag_of(node.parent()) == "style";
    if (!is_css) return true;
    const std::string_view media = node.parent().attribute("media").value();
    if (!styles.add(media.empty() ? node.value() : fmt::format("@media {}{{{}}}", media, node.value())))
        warn("a style rule is left out: it selects by more than tags, classes and ids, or depends on the viewer",
             node.parent());
    return true;
}

pugi::xml_node Source::find(std::string_view reference) const {
    const auto found = reference.starts_with('#') ? by_id_.find(reference.substr(1)) : by_id_.end();
    return found == by_id_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node Source::find_url(std::string_view url) const {
    const std::vector<std::string_view> words =
        url.starts_with("url(") ? split(url.substr(4), "'\") ") : std::vector<std::string_view>();
    return words.empty() ? pugi::xml_node() : find(words[0]);
}

pugi::xml_node Source::target_of(pugi::xml_node element) const {
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "href" || name.ends_with(":href")) return find(attribute.value());
    }
    return {};
}

std::optional<Paint> Source::paint_of(std::string_view value, pugi::xml_node element) {
    if (!value.starts_with("url(")) {
        const std::optional<Paint> paint = parse_color(value);
        if (!paint) warn("a colour that cannot be read is replaced", element);
        return paint;
    }
    warn("a gradient or pattern is replaced by one colour", element);
    pugi::xml_node gradient = find_url(value);
    for (int hops = 0; gradient && hops < 8; ++hops, gradient = target_of(gradient)) {
        const pugi::xml_node stop = gradient.find_child([](pugi::xml_node child) { return tag_of(child) == "stop"; });
        if (!stop) continue;
        const std::optional<Paint> first = parse_color(styles.properties_of(stop)["stop-color"]);
        return first && !first->clear ? first : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace wobble::formats::svg
