#include <wobble/scene/paths.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

constexpr std::string_view vector_parts = "x y magnitude angle";

Error unknown_name(const Names& names, const std::string& name) {
    if (const Item* repeated = names.body(name).item)
        return {fmt::format("'{}' is a copy, and all copies change together: use '{}'", name, repeated->name)};
    std::vector<std::string> known{"world", "view", "game"};
    for (const Item& item : names.scene().items) known.push_back(item.name);
    for (const Item& material : predefined_materials()) known.push_back(material.name);
    return {fmt::format("nothing is named '{}'{}", name, suggestion(name, known))};
}

// The item that a path names, or null. One that the scene does not have yet is kept in `implied`.
const Item* item_named(const Names& names, const std::string& name, std::optional<Item>& implied) {
    if (const Item* item = names.item(name)) return item;
    if (const Item* later = names.body(name).item; later != nullptr && later->name == name) return later;
    implied = implied_item(name);
    return implied ? &*implied : nullptr;
}

Value value_of(const Names& names, const Item& item, std::string_view key) {
    const Settings settings(names, item);
    if (key == "length" && item.kind == Kind::joint && !item.has(key)) return written_length(names, item);
    if (key == "static_friction" && settings.stated(key).empty()) return settings["friction"];
    return settings[key];
}

Value value_at(const Names& names, const Path& path) {
    std::optional<Item> implied;
    const Item* item = item_named(names, path.name, implied);
    if (!item) return {};
    Value whole = value_of(names, *item, path.key);
    if (path.part.empty() || whole.empty()) return whole;
    const Vec2d vector = whole.vector();
    if (path.part == "x") return vector.x;
    if (path.part == "y") return vector.y;
    return path.part == "magnitude" ? length(vector) : portable::atan2(vector.y, vector.x) / degree;
}

}  // namespace

Result<Path> parse_path(const Scene& scene, std::string_view text) { return parse_path(Names(scene), text); }

Result<Path> parse_path(const Names& names, std::string_view text) {
    const std::size_t dot = text.find('.');
    if (dot == std::string_view::npos)
        return Error{fmt::format("'{}' is not a path, which is NAME.KEY, such as world.gravity", text)};
    Path path{std::string(text.substr(0, dot)), std::string(text.substr(dot + 1))};
    std::optional<Item> implied;
    const Item* item = item_named(names, path.name, implied);
    if (!item) return unknown_name(names, path.name);

    path.parameter = find_parameter(*item, path.key);
    if (path.parameter != nullptr) return path;
    const std::size_t last_dot = path.key.rfind('.');
    path.parameter = find_parameter(*item, path.key.substr(0, last_dot));
    if (path.parameter == nullptr || (path.parameter->type != Type::vector && path.parameter->type != Type::counts))
        return Error{unknown_key(*item, path.key)};
    path.part = path.key.substr(last_dot + 1);
    path.key.resize(last_dot);
    if (!has_word(vector_parts, path.part))
        return Error{fmt::format("a vector has x, y, magnitude and angle, but no '{}'", path.part)};
    return path;
}

Value value_of(const Scene& scene, const Item& item, std::string_view key) { return value_of(Names(scene), item, key); }
Value value_at(const Scene& scene, const Path& path) { return value_at(Names(scene), path); }

Result<Value> value_at(const Scene& scene, std::string_view path) {
    const Result<Path> parsed = parse_path(scene, path);
    if (!parsed) return parsed.error();
    return value_at(scene, *parsed);
}

Result<Value> whole_value(const Scene& scene, const Path& path, Value value) {
    return whole_value(Names(scene), path, std::move(value));
}

Result<Value> whole_value(const Names& names, const Path& path, Value value) {
    if (path.part.empty()) return value.empty() ? value : conformed(*path.parameter, std::move(value));
    if (!value.is_number() || !std::isfinite(value.number()))
        return Error{fmt::format("{}.{} must be a number, not {}", path.key, path.part, to_text(value))};
    const Vec2d unset = path.parameter->type == Type::counts ? Vec2d{1, 1} : Vec2d{};
    Vec2d vector = value_at(names, Path{path.name, path.key, "", path.parameter}).vector(unset);
    if (path.part == "x") vector.x = value.number();
    if (path.part == "y") vector.y = value.number();
    if (path.part == "magnitude") vector = normalized(vector) * value.number();
    if (path.part == "angle") vector = portable::direction(value.number() * degree) * length(vector);
    return conformed(*path.parameter, vector);
}

Status set(Scene& scene, std::string_view path, Value value) {
    const Result<Path> parsed = parse_path(scene, path);
    if (!parsed) return parsed.error();
    Result<Value> whole = whole_value(scene, *parsed, std::move(value));
    if (!whole) return whole.error();
    const Result<Command> inverse = apply_edit(scene, Edit{parsed->name, parsed->key, *std::move(whole)});
    if (!inverse) return inverse.error();
    const Status checked = check(scene);
    if (checked) return {};
    static_cast<void>(apply_edit(scene, *inverse));
    return Error{checked.error().cause};
}

Status assign(Scene& scene, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) return Error{"give PATH=VALUE, such as spring.stiffness=200"};
    Result<Value> value = parse_value(assignment.substr(equals + 1));
    if (!value) return value.error();
    return set(scene, trimmed(assignment.substr(0, equals)), *std::move(value));
}

}  // namespace wobble::scene
