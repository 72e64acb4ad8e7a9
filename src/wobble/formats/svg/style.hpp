#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

namespace wobble::formats::svg {

// The parts of a text between any of these separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// An element's name without its namespace prefix.
std::string_view tag_of(pugi::xml_node element);

// In user units. A percentage is of `whole`.
std::optional<double> parse_length(std::string_view text, double whole);

struct Paint {
    std::uint32_t rgb = 0;
    bool clear = false;
};
// Any CSS colour written as a name, in hex, or with rgb(), rgba(), hsl() or hsla().
std::optional<Paint> parse_color(std::string_view text);

using Properties = std::map<std::string, std::string_view, std::less<>>;

// The rules of a drawing's <style> elements, as far as they select by one tag, class or id.
class StyleSheet {
public:
    explicit StyleSheet(std::size_t most_selectors) : room_(most_selectors) {}
    // Once it has been given more selectors than that, it takes no more.
    bool full() const { return full_; }

    // `css` must outlive this. Returns false if some rule has a selector of another kind.
    bool add(std::string_view css);

    // Those that the importer uses, from attributes, rules and the `style` attribute, in rising order of priority.
    Properties properties_of(pugi::xml_node element) const;

private:
    struct Declared {
        int order;
        std::string_view value;
    };
    std::map<std::string, std::map<std::string, Declared>, std::less<>> rules_;  // by selector, then property
    int count_ = 0;
    std::size_t room_;
    bool full_ = false;
};

}  // namespace wobble::formats::svg
