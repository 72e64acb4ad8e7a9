#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include <pugixml.hpp>

namespace wobble::formats::svg {

using Properties = std::map<std::string, std::string_view, std::less<>>;

// The rules of a drawing's <style> elements, as they apply on a light screen.
class StyleSheet {
public:
    explicit StyleSheet(std::size_t most_selectors) : room_(most_selectors) {}
    // Once it has been given more selectors than that, it takes no more.
    bool full() const { return full_; }

    // Returns false if a rule had to be left out: one with another selector than of tags, classes, ids and their
    // descendants, or under a condition that it cannot decide.
    bool add(std::string_view css);

    // Those that the importer uses, from attributes, rules and the `style` attribute, as the cascade orders them.
    Properties properties_of(pugi::xml_node element);
    // How many times a rule has been tried on an element.
    std::size_t work() const { return work_; }

private:
    struct Declarations {
        Properties normal, important;
    };
    // Such as "rect.a#b".
    struct Compound {
        std::vector<std::string_view> parts;
        bool is_child = false;  // of what the one before selects, and not any descendant
    };
    struct Rule {
        std::vector<Compound> chain;
        int specificity = 0;
        std::size_t block = 0;  // into blocks_, which is in the sheet's order
    };

    static Declarations declarations(std::string_view text);
    bool add_rules(std::string_view css, int depth);
    bool add_selector(std::string_view selector);
    bool matches(const Rule& rule, std::size_t link, pugi::xml_node element);

    std::deque<std::string> texts_;
    std::vector<Declarations> blocks_;
    std::multimap<std::string, Rule, std::less<>> rules_;  // by the last part of the selector
    std::size_t room_, work_ = 0;
    bool full_ = false;
};

}  // namespace wobble::formats::svg
