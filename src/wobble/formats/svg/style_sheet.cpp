#include <wobble/formats/svg/style_sheet.hpp>

#include <algorithm>

#include <wobble/base/text.hpp>
#include <wobble/formats/svg/style.hpp>
#include <wobble/scene/parameters.hpp>

namespace wobble::formats::svg {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t most_work = 20'000'000;

bool is_used(std::string_view property) {
    return scene::has_word(
        "fill fill-opacity fill-rule opacity color display visibility stop-color clip-path clip-rule mask filter "
        "overflow "
        "stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray "
        "vector-effect "
        "marker marker-start marker-mid marker-end transform transform-origin transform-box",
        property);
}

std::string without_comments(std::string_view css) {
    std::string text;
    for (std::size_t at = 0; at < css.size();) {
        const std::size_t open = css.find("/*", at), close = open == npos ? npos : css.find("*/", open + 2);
        text += css.substr(at, open - at);
        at = close == npos ? css.size() : close + 2;
    }
    return text;
}

// Whether one of these queries holds. None if that depends on more than the medium and its colour scheme.
std::optional<bool> media_holds(std::string_view queries) {
    std::optional<bool> holds = false;
    for (const std::string_view query : split(queries, ",")) {
        std::optional<bool> own = true;
        bool is_negated = false;
        for (const std::string_view word : split(query, " \t\r\n():")) {
            is_negated = is_negated || word == "not";
            if (scene::has_word("print speech dark", word))
                own = false;
            else if (own == true && !scene::has_word("not only and all screen prefers-color-scheme light", word))
                own.reset();
        }
        if (own && *own != is_negated) return true;
        if (!own) holds.reset();
    }
    return holds;
}

bool has_part(pugi::xml_node element, std::string_view part) {
    if (part.starts_with('#')) return part.substr(1) == element.attribute("id").value();
    if (part.starts_with('.'))
        return std::ranges::count(split(element.attribute("class").value(), blanks), part.substr(1)) > 0;
    return part == "*" || part == tag_of(element);
}

}  // namespace

StyleSheet::Declarations StyleSheet::declarations(std::string_view text) {
    Declarations found;
    for (std::string_view declaration : split(text, ";")) {
        if (const std::size_t end = declaration.substr(0, declaration.find(':')).rfind("*/"); end != npos)
            declaration.remove_prefix(end + 2);
        const std::size_t colon = declaration.find(':');
        const std::string name = lower_case(trimmed(declaration.substr(0, colon)));
        if (colon == npos || !is_used(name)) continue;
        const std::string_view value = declaration.substr(colon + 1);
        Properties& properties = value.find('!') != npos ? found.important : found.normal;
        for (const std::string& each : name == "marker"
                                           ? std::vector<std::string>{"marker-start", "marker-mid", "marker-end"}
                                           : std::vector{name})
            properties[each] = trimmed(value.substr(0, std::min(value.find('!'), value.find("/*"))));
    }
    return found;
}

bool StyleSheet::add(std::string_view css) { return add_rules(texts_.emplace_back(without_comments(css)), 0); }

bool StyleSheet::add_rules(std::string_view css, int depth) {
    constexpr int deepest = 8;
    bool understood = true;
    for (std::size_t open = 0; !full_ && (open = css.find('{')) != npos;) {
        std::size_t close = open + 1;
        for (int inside = 1; close < css.size() && (inside += (css[close] == '{') - (css[close] == '}')) > 0;) ++close;
        // A statement such as @import ends at its semicolon.
        const std::string_view before = css.substr(0, open), head = trimmed(before.substr(before.rfind(';') + 1)),
                               body = css.substr(open + 1, close - open - 1);
        css.remove_prefix(std::min(close + 1, css.size()));
        if (head.starts_with('@')) {
            const std::string rule = lower_case(head);
            const std::optional<bool> holds = rule.starts_with("@media")       ? media_holds(rule.substr(6))
                                              : rule.starts_with("@font-face") ? std::optional(false)
                                                                               : std::nullopt;
            understood &= holds && (!*holds || (depth < deepest && add_rules(body, depth + 1)));
            continue;
        }
        const auto count = static_cast<std::size_t>(1 + std::ranges::count(head, ','));
        if ((full_ = count > room_)) break;
        room_ -= count;
        const Declarations& declared = blocks_.emplace_back(declarations(body));
        for (const std::string_view selector :
             split(declared.normal.empty() && declared.important.empty() ? "" : head, ","))
            understood &= add_selector(trimmed(selector));
    }
    return understood;
}

bool StyleSheet::add_selector(std::string_view selector) {
    constexpr std::size_t longest = 300;
    if (selector.empty() || selector.size() > longest || selector.find_first_of("+~[:|") != npos) return false;
    Rule rule{.block = blocks_.size() - 1};
    for (std::size_t at = 0; (at = selector.find_first_not_of(" \t\r\n>", at)) != npos;) {
        const std::string_view before = trimmed(selector.substr(0, at));
        Compound& compound = rule.chain.emplace_back(Compound{{}, before.ends_with('>')});
        const std::size_t end = std::min(selector.find_first_of(" \t\r\n>", at), selector.size());
        while (at < end) {
            const std::size_t next = std::min(selector.find_first_of(".#", at + 1), end);
            compound.parts.push_back(selector.substr(at, next - at));
            rule.specificity += selector[at] == '#' ? 1'000'000 : selector[at] == '.' ? 1000 : selector[at] != '*';
            at = next;
        }
    }
    if (rule.chain.empty()) return false;
    const std::string last(rule.chain.back().parts.back());
    rules_.emplace(last, std::move(rule));
    return true;
}

bool StyleSheet::matches(const Rule& rule, std::size_t link, pugi::xml_node element) {
    work_ += 1 + std::string_view(element.attribute("class").value()).size() / 16;
    if (work_ > most_work ||
        !std::ranges::all_of(rule.chain[link].parts, [&](std::string_view part) { return has_part(element, part); }))
        return false;
    if (link == 0) return true;
    for (pugi::xml_node above = element.parent(); above.type() == pugi::node_element && work_ <= most_work;
         above = above.parent()) {
        if (matches(rule, link - 1, above)) return true;
        if (rule.chain[link].is_child) break;
    }
    return false;
}

Properties StyleSheet::properties_of(pugi::xml_node element) {
    Properties properties;
    for (const pugi::xml_attribute attribute : element.attributes())
        if (is_used(attribute.name())) properties[attribute.name()] = trimmed(attribute.value());
    std::vector<std::string> keys{"*", std::string(tag_of(element)),
                                  std::string("#") + element.attribute("id").value()};
    for (const std::string_view name : split(element.attribute("class").value(), blanks))
        keys.push_back("." + std::string(name));
    std::vector<std::pair<int, std::size_t>> matched;
    for (const std::string& key : keys)
        for (auto [rule, end] = rules_.equal_range(key); rule != end && work_ <= most_work; ++rule)
            if (matches(rule->second, rule->second.chain.size() - 1, element))
                matched.emplace_back(rule->second.specificity, rule->second.block);
    std::ranges::sort(matched);
    const Declarations own = declarations(element.attribute("style").value());
    for (const auto level : {&Declarations::normal, &Declarations::important}) {
        for (const auto& [specificity, block] : matched)
            for (const auto& [name, value] : blocks_[block].*level) properties[name] = value;
        for (const auto& [name, value] : own.*level) properties[name] = value;
    }
    return properties;
}

}  // namespace wobble::formats::svg
