#include <wobble/scene/names.hpp>

#include <array>
#include <charconv>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/body_shape.hpp>

namespace wobble::scene {
namespace {

constexpr std::string_view add_prefix = "add.";

std::optional<int> parse_integer(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

// Which copy of `item` the name is, from 0.
std::optional<int> copy_named(const Item& item, std::string_view name) {
    if (!item.has("repeat.count")) return name == item.name ? std::optional(0) : std::nullopt;
    if (name.size() <= item.name.size() + 1) return std::nullopt;
    const int number = parse_integer(name.substr(item.name.size() + 1)).value_or(0);
    if (number < 1 || number > copy_count(item) || name != copy_name(item, number - 1)) return std::nullopt;
    return number - 1;
}

}  // namespace

LaterBodies later_bodies_of(const Scene& scene) {
    LaterBodies bodies;
    std::unordered_map<std::string, int> splits;
    for (const Item& trigger : scene.items) {
        if (trigger.kind != Kind::event && trigger.kind != Kind::control) continue;
        if (trigger.has("add.name")) bodies.emplace(trigger["add.name"].text(), added_body(trigger));
        if (trigger.has("split")) {
            const std::string half = half_name(trigger["split"].text());
            const int count = ++splits[half];
            const std::string name = count > 1 ? half + std::to_string(count) : half;
            bodies.emplace(name, Item{Kind::body, name}.set("shape", "blob"));
        }
    }
    return bodies;
}

const Item* Names::item(std::string_view name) const {
    if (directory_ != nullptr) {
        const auto found = directory_->indices.find(std::string(name));
        return found == directory_->indices.end() ? nullptr : &scene_.items[found->second];
    }
    // The index costs more than a few searches, which is all that most callers make.
    constexpr int searches_before_indexing = 16;
    if (++searches_ <= searches_before_indexing) return scene_.find(name);
    if (index_.empty()) {
        index_.reserve(scene_.items.size());
        for (const Item& each : scene_.items) index_.emplace(each.name, &each);
    }
    const auto found = index_.find(name);
    return found == index_.end() ? nullptr : found->second;
}

const Item* Names::item(std::string_view name, Kind kind) const {
    const Item* found = item(name);
    return found != nullptr && found->kind == kind ? found : nullptr;
}

const Item& Names::single(Kind kind) const {
    const Item* found = item(name_of(kind), kind);
    return found != nullptr ? *found : blank_single(kind);
}

Names::Body Names::declared_body(std::string_view name) const {
    for (const std::string_view stem : {name, name.substr(0, name.rfind('_'))}) {
        const Item* found = item(stem, Kind::body);
        if (found == nullptr && later_)
            if (const auto later = later_->find(std::string(stem)); later != later_->end()) found = &later->second;
        if (found != nullptr)
            if (const std::optional<int> copy = copy_named(*found, name)) return {found, *copy};
    }
    return {};
}

const LaterBodies& Names::later_bodies() const {
    if (!later_) later_ = std::make_shared<const LaterBodies>(later_bodies_of(scene_));
    return *later_;
}

Names::Body Names::body(std::string_view name) const {
    const Body found = declared_body(name);
    return found.item != nullptr || later_bodies().empty() ? found : declared_body(name);
}

Result<Names::Point> Names::point(std::string_view text) const {
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::string_view name = text.substr(0, colon), which = text.substr(std::min(colon + 1, text.size()));
    const Body found = body(name);
    if (found.item == nullptr) return unknown(name, Kind::body);
    if (colon == text.size()) return Point{found, 0};
    if (lower_case(which) == "hub" && !(*found.item)["hub"].flag())
        return Error{fmt::format("'{}' has no hub; a blob gets one from hub = true", name)};
    const auto [counted, is_new] = point_counts_.try_emplace(found.item);
    if (is_new) counted->second = point_count(*found.item);
    const std::optional<int> index = point_index(which, counted->second);
    if (!index)
        return Error{fmt::format("'{}' has no point '{}'; its points are 0 to {}", name, which, counted->second - 1)};
    return Point{found, *index};
}

Error Names::unknown(std::string_view name, Kind kind) const {
    if (const Item* other = item(name)) {
        if (other->kind != kind)
            return {fmt::format("'{}' is not a {}: it names the {}", name, name_of(kind), name_of(other->kind))};
        return {fmt::format("'{}' is repeated; name one copy, from '{}' to '{}'", name, copy_name(*other, 0),
                            copy_name(*other, copy_count(*other) - 1))};
    }
    std::vector<std::string> known;
    for (const Item* each : scene_.all(kind)) known.push_back(copy_name(*each, 0));
    if (kind == Kind::material)
        for (const Item& material : predefined_materials()) known.push_back(material.name);
    return {fmt::format("there is no {} named '{}'{}", name_of(kind), name, suggestion(name, known))};
}

const Item& blank_single(Kind kind) {
    static const auto blanks = [] {
        std::array<Item, kind_count> items;
        for (std::size_t i = 0; i < items.size(); ++i)
            items[i] = {static_cast<Kind>(i), std::string(name_of(static_cast<Kind>(i)))};
        return items;
    }();
    return blanks[static_cast<std::size_t>(kind)];
}

std::string automatic_name(Kind kind, int ordinal) { return std::string(name_of(kind)) + std::to_string(ordinal); }

int copy_count(const Item& item) {
    const Vec2d count = item["repeat.count"].vector({1, 1});
    return Value(count.x * count.y).integer(limits::points);
}

std::string copy_name(const Item& item, int copy) {
    return item.has("repeat.count") ? item.name + "_" + std::to_string(copy + 1) : item.name;
}

Vec2d copy_offset(const Item& item, int copy) {
    const int columns = static_cast<int>(item["repeat.count"].vector({1, 1}).x);
    const int column = copy % columns, row = copy / columns;
    const Vec2d step = item["repeat.step"].vector({1, 1});
    return {step.x * column, step.y * row};
}

std::string half_name(const std::string& blob) { return blob + "_half"; }

Item added_body(const Item& trigger) {
    Item body{Kind::body, trigger["add.name"].text(), {}, trigger.line};
    for (const Field& field : trigger.fields)
        if (field.key.starts_with(add_prefix) && field.key != "add.name")
            body.fields.push_back({field.key.substr(add_prefix.size()), field.value, field.line});
    return body;
}

std::optional<int> point_index(std::string_view text, int count) {
    const std::optional<int> index = text.empty() ? 0 : lower_case(text) == "hub" ? -1 : parse_integer(text);
    if (!index || *index >= count || *index < -count) return std::nullopt;
    return *index < 0 ? *index + count : *index;
}

std::string_view named_in(std::string_view reference) { return reference.substr(0, reference.find_first_of(".:")); }

void for_each_reference(const Item& item, const std::function<void(const Field&, Refers, const std::string&)>& visit) {
    for (const Field& field : item.fields) {
        if (!field.value.is_text() && (field.value.list().empty() || !field.value.list()[0].is_text())) continue;
        const Parameter* parameter = find_parameter(item, field.key);
        if (parameter == nullptr || parameter->refers == Refers::nothing) continue;
        if (field.value.is_text()) visit(field, parameter->refers, field.value.text());
        for (const Value& element : field.value.list()) visit(field, parameter->refers, element.text());
    }
}

void change_references(Item& item, const std::function<std::string(Refers, const std::string&)>& change) {
    Item changed;
    for_each_reference(item, [&](const Field& field, Refers refers, const std::string& text) {
        const std::string replacement = change(refers, text);
        if (field.value.is_text()) {
            changed.fields.push_back({field.key, replacement.empty() ? Value() : Value(replacement)});
            return;
        }
        Value::List list = changed[field.key].list();
        if (!replacement.empty()) list.emplace_back(replacement);
        changed.set(field.key, std::move(list));
    });
    for (Field& field : changed.fields) item.set(field.key, std::move(field.value));
}

bool refers_to(Refers refers, std::string_view reference, const Item& item) {
    if (refers == Refers::material && item.kind != Kind::material) return false;
    const std::string_view name = named_in(reference);
    return name == item.name || copy_named(item, name).has_value();
}

void standardise(Item& item) {
    // Which other keys apply depends on the shape.
    for (const char* key : {"shape", "add.shape"})
        if (item[key].is_text()) item.set(key, lower_case(item[key].text()));
    for (Field& field : item.fields) {
        const Parameter* parameter = find_parameter(item, field.key);
        if (parameter == nullptr || (parameter->words.empty() && !field.value.is_text())) continue;
        if (Result<Value> standard = conformed(*parameter, field.value)) field.value = *std::move(standard);
    }
}

}  // namespace wobble::scene
