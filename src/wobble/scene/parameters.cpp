#include <wobble/scene/parameters.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <mutex>
#include <unordered_map>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/formula/formula.hpp>

namespace wobble::scene {
namespace {

constexpr std::string_view constant_help = "A constant that formulas use by its name", any_unit = "any";

// Keys are known by their addresses, so those that users make up are kept for good.
struct Constant {
    KeyName name;
    Parameter parameter;
};

const Constant& constant_named(std::string_view text) {
    static std::mutex mutex;
    static std::map<std::string, Constant, std::less<>> known;
    const std::scoped_lock lock(mutex);
    const auto [entry, is_new] = known.try_emplace(std::string(text));
    Constant& constant = entry->second;
    if (is_new) {
        constant.name = {entry->first};
        constant.parameter = {.key = Key::parse(text).value_or(constant.name),
                              .help = constant_help,
                              .range = {-1e300, 1e300},
                              .slider = {0, 1}};
    }
    return constant;
}

const Parameter* find_parameter(Kind kind, std::string_view shape, Key key) {
    if (kind == Kind::constants) return Key::of_constant(key.text()) ? &constant_named(key.text()).parameter : nullptr;
    using Index = std::unordered_map<const KeyName*, std::vector<const Parameter*>>;
    static const auto indices = [] {
        std::array<Index, kind_count> all;
        for (std::size_t i = 0; i < all.size(); ++i)
            for (const Parameter& parameter : parameters(static_cast<Kind>(i)))
                all[i][parameter.key.name()].push_back(&parameter);
        return all;
    }();
    const Index& index = indices[static_cast<std::size_t>(kind)];
    if (const auto found = index.find(key.name()); found != index.end())
        for (const Parameter* parameter : found->second)
            if (parameter->shapes.empty() || has_word(parameter->shapes, shape)) return parameter;
    return nullptr;
}

// The form of a value: `depth` lists around numbers, the innermost `width` long (0 for any length).
struct Form {
    std::string_view description;
    int depth = 0;
    std::size_t width = 0;
    bool whole = false;
};

Form form_of(Type type) {
    // In the order of Type.
    constexpr Form forms[] = {{"true or false"},
                              {"a number"},
                              {"a whole number", 0, 0, true},
                              {"two numbers, [x, y]", 1, 2},
                              {"two whole numbers, [columns, rows]", 1, 2, true},
                              {"text in quotes"},
                              {},
                              {R"(a colour such as "#e4572e" or "teal")"},
                              {"a list of text in quotes"},
                              {"a list of numbers", 1},
                              {"a list of point indices", 1, 0, true},
                              {"a list of points, [[x, y], ...]", 2, 2},
                              {"a list of index pairs, [[a, b], ...]", 2, 2, true},
                              {"a list of [t, dx, dy]", 2, 3},
                              {}};
    static_assert(std::size(forms) == static_cast<std::size_t>(Type::any) + 1);
    return forms[static_cast<std::size_t>(type)];
}

std::string excerpt(const Value& value) {
    constexpr std::size_t longest = 60;
    const std::string text = to_text(value);
    return text.size() <= longest ? text : "a long " + std::string(value.is_list() ? "list" : "text");
}

Error misfit(const Parameter& parameter, const Value& value) {
    std::string wanted(form_of(parameter.type).description);
    const std::vector<std::string> words = words_of(parameter.words);
    if (!words.empty()) wanted += wanted.empty() ? "one of " : parameter.type == Type::texts ? " from " : " or ";
    for (const std::string& word : words) wanted += (&word == words.data() ? "" : ", ") + word;
    return {fmt::format("{} must be {}, not {}{}", parameter.key.text(), wanted, excerpt(value),
                        value.is_text() ? suggestion(value.text(), words) : "")};
}

Status check_numbers(const Parameter& parameter, const Form& form, const Value& value, int depth) {
    if (depth > 0) {
        if (!value.is_list() || (depth == 1 && form.width != 0 && value.list().size() != form.width))
            return misfit(parameter, value);
        for (const Value& element : value.list()) TRY(check_numbers(parameter, form, element, depth - 1));
        return {};
    }
    const double number = value.number();
    if (!value.is_number() || std::isnan(number) || (form.whole && number != std::floor(number)))
        return misfit(parameter, value);
    const bool low = number < parameter.range.low;
    if (!low && number <= parameter.range.high) return {};
    const std::string unit = parameter.unit.empty() ? "" : fmt::format(" {}", parameter.unit);
    if (low)
        return Error{fmt::format("{} must be at least {:.10g}{}, not {}", parameter.key.text(), parameter.range.low,
                                 unit, number)};
    return Error{
        fmt::format("{} is {}, past the limit of {:.10g}{}", parameter.key.text(), number, parameter.range.high, unit)};
}

// With each text that is a number and a unit as a number in the parameter's own unit.
Result<Value> converted(const Parameter& parameter, const Value& value, std::string_view unit) {
    if (value.is_text() && has_unit(value.text()))
        return Value(
            TRY(prefixed(parameter.key.text() + ": ",
                         parse_quantity(value.text(), unit == any_unit ? std::nullopt : std::optional(unit)))));
    if (!holds_text(value) || !value.is_list()) return value;
    Value::List list;
    for (const Value& element : value.list()) {
        const bool is_waypoint = parameter.type == Type::waypoints && !element.is_list();
        list.push_back(TRY(converted(parameter, element, !is_waypoint ? unit : list.empty() ? "s" : "m")));
    }
    return Value(std::move(list));
}

// The value as one of the parameter's words, or empty.
Value as_word(const Parameter& parameter, const Value& value) {
    const std::string word = value.is_text() ? lower_case(value.text()) : value.is_list() ? "" : to_text(value);
    if (!has_word(parameter.words, word)) return {};
    return word == "true" || word == "false" ? Value(word == "true") : Value(word);
}

Result<Value> conformed_texts(const Parameter& parameter, const Value& value) {
    if (value.empty()) return misfit(parameter, value);
    Value::List list = value.is_list() ? value.list() : Value::List{value};
    for (Value& element : list) {
        if (parameter.refers == Refers::law && element.is_number()) element = to_text(element);
        Value standard = parameter.words.empty() ? element : as_word(parameter, element);
        if (!standard.is_text()) return misfit(parameter, element);
        element = std::move(standard);
    }
    return Value(std::move(list));
}

}  // namespace

std::optional<Key> Key::parse(std::string_view text) {
    static const auto known = [] {
        std::map<std::string, Key, std::less<>> keys;
        for (int kind = 0; kind < kind_count; ++kind)
            for (const Parameter& parameter : parameters(static_cast<Kind>(kind)))
                for (const Key each : {parameter.key, parameter.key.added()}) keys.emplace(each.text(), each);
        return keys;
    }();
    const auto found = known.find(text);
    return found != known.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Key> Key::of_constant(std::string_view text) {
    const bool is_plain =
        text.size() <= limits::constant_name && text.find_first_of(".:") == text.npos && formula::is_name(text);
    return is_plain ? std::optional(constant_named(text).parameter.key) : std::nullopt;
}

std::vector<const Parameter*> parameters_of(const Item& item) {
    const std::string_view shape = item.variety();
    const std::string_view role = item.kind == Kind::body ? shape : name_of(item.kind);
    std::vector<const Parameter*> found;
    for (std::size_t i = 0; item.kind == Kind::constants && i < item.fields.size(); ++i)
        found.push_back(find_parameter(item, item.fields[i].key));
    for (const Parameter& parameter : parameters(item.kind)) {
        const bool is_for_beam =
            item.has(key::width) && parameter.key.is_any(key::friction, key::static_friction, key::bounce);
        const bool replaced = item.has(key::points) && parameter.key.is_any(key::size, key::radius, key::segments);
        if ((parameter.shapes.empty() || has_word(parameter.shapes, shape)) && !replaced &&
            (is_for_beam || !has_word(parameter.idle_for, role)))
            found.push_back(&parameter);
    }
    return found;
}

const Parameter* find_parameter(const Item& item, Key key) {
    if (key.is_added())
        return is_trigger(item.kind) ? find_parameter(Kind::body, item[key::add_shape].text(), key) : nullptr;
    return find_parameter(item.kind, item.variety(), key);
}

Result<Value> conformed(const Parameter& parameter, Value value) {
    const bool has_names = value.is_text() || (!value.list().empty() && value.list()[0].is_text());
    if (parameter.refers == Refers::law && parameter.type == Type::text && value.is_number())
        return Value(to_text(value));
    if (parameter.type == Type::texts ||
        (parameter.type == Type::points && parameter.refers != Refers::nothing && has_names))
        return conformed_texts(parameter, value);
    if (!parameter.words.empty())
        if (Value word = as_word(parameter, value); !word.empty()) return word;
    const Type type = parameter.type;
    if (type == Type::keyword || (type == Type::flag && !value.is_flag()) || (type == Type::text && !value.is_text()) ||
        (type == Type::color && !parse_color(value.text())))
        return misfit(parameter, value);
    if (const Form form = form_of(type); form.depth > 0 || type == Type::number || type == Type::integer) {
        value = TRY(converted(
            parameter, value,
            parameter.help == constant_help || parameter.key == key::class_noise ? any_unit : parameter.unit));
        TRY(check_numbers(parameter, form, value, form.depth));
    }
    return value;
}

bool holds_text(const Value& value) { return value.is_text() || std::ranges::any_of(value.list(), holds_text); }

std::string title_of(std::string_view key) {
    std::string title(key == "color" ? "colour" : key == "at" ? "place" : key);
    std::replace_if(
        title.begin(), title.end(), [](char c) { return c == '_' || c == '.'; }, ' ');
    if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
    return title;
}

std::vector<std::string> words_of(std::string_view spaced) {
    std::vector<std::string> words;
    for (std::size_t start = 0; start < spaced.size(); start += words.back().size() + 1)
        words.emplace_back(spaced.substr(start, spaced.find(' ', start) - start));
    return words;
}

bool has_word(std::string_view spaced, std::string_view word) {
    for (std::size_t start = 0; start < spaced.size();) {
        const std::string_view each = spaced.substr(start, spaced.find(' ', start) - start);
        if (each == word) return true;
        start += each.size() + 1;
    }
    return false;
}

std::optional<std::uint32_t> parse_color(std::string_view text) {
    static const std::unordered_map<std::string, std::uint32_t> named{
        {"red", 0xef5b5b},  {"orange", 0xf59a42}, {"yellow", 0xf4d35e}, {"green", 0x6cc56f}, {"teal", 0x3fc1b0},
        {"cyan", 0x5fd4e8}, {"blue", 0x5b9cf0},   {"purple", 0xa77bea}, {"pink", 0xf28cb8},  {"brown", 0xa9784f},
        {"grey", 0x8b93a1}, {"gray", 0x8b93a1},   {"white", 0xffffff},  {"black", 0x000000}};
    if (!text.starts_with('#')) {
        const auto found = named.find(lower_case(text));
        return found == named.end() ? std::nullopt : std::optional(found->second);
    }
    std::string digits(text.substr(1));
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    std::uint32_t color = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, color, 16).ptr != end) return std::nullopt;
    return color;
}

}  // namespace wobble::scene
