#pragma once

#include <unordered_map>

#include <wobble/formats/svg/drawing.hpp>
#include <wobble/formats/svg/style.hpp>
#include <wobble/formats/svg/style_sheet.hpp>

namespace wobble::formats::svg {

// A drawing's elements, with their lines, ids and styles.
class Source : pugi::xml_tree_walker {
public:
    Status parse(std::string_view text);

    pugi::xml_node root() const { return document_.document_element(); }
    int line_of(pugi::xml_node element) const { return element ? line_at(element.offset_debug()) : 0; }
    // Each is null unless it leads to an element of this file: "#a", `url(#a)`, and an element's href.
    pugi::xml_node find(std::string_view reference) const;
    pugi::xml_node find_url(std::string_view url) const;
    pugi::xml_node target_of(pugi::xml_node element) const;

    // A gradient gives the colour of its first stop, which it may take from another gradient.
    std::optional<Paint> paint_of(std::string_view value, pugi::xml_node element);

    void warn(const std::string& what, pugi::xml_node element) { warnings.add(what, line_of(element)); }
    Error too_many(std::size_t limit, std::string_view what, pugi::xml_node element) const;

    StyleSheet styles{limits::selectors};
    Warnings warnings;

private:
    int line_at(std::ptrdiff_t offset) const;
    bool for_each(pugi::xml_node& node) override;

    pugi::xml_document document_;
    std::vector<std::ptrdiff_t> line_ends_;
    std::unordered_map<std::string_view, pugi::xml_node> by_id_;
};

}  // namespace wobble::formats::svg
