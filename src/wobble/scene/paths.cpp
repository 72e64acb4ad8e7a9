#include <wobble/scene/paths.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/scene/joints.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

constexpr std::array<std::string_view, 5> part_suffixes{"", ".x", ".y", ".magnitude", ".angle"};

Error unknown_name(const Names& names, const std::string& name) {
    if (const Item* repeated = names.body(name).item)
        return {fmt::format("'{}' is a copy, and all copies change together: use '{}'", name, repeated->name)};
    std::vector<std::string> known{"world", "view", "game"};
    for (const Item* item : names.scene().items()) known.push_back(item->name);
    std::ranges::copy(predefined_material_names(), std::back_inserter(known));
    return {fmt::format("nothing is named '{}'{}", name, suggestion(name, known))};
}

// The item that a path names, or null. One that the scene does not have yet is kept in `implied`.
const Item* item_named(const Names& names, const std::string& name, std::optional<Item>& implied) {
    if (const Item* item = names.item(name)) return item;
    if (const Item* later = names.body(name).item; later != nullptr && later->name == name) return later;
    implied = implied_item(name);
    return implied ? &*implied : nullptr;
}

}  // namespace

std::optional<Path> Path::parse(std::string_view text) {
    const std::size_t dot = text.find('.');
    if (dot != text.npos && text.substr(0, dot) == name_of(Kind::constants))
        if (const std::optional<Key> key = Key::of_constant(text.substr(dot + 1)))
            return Path{std::string(text.substr(0, dot)), *key};
    for (std::size_t part = 0; dot != text.npos && part < part_suffixes.size(); ++part) {
        std::string_view rest = text.substr(dot + 1);
        if (!rest.ends_with(part_suffixes[part])) continue;
        rest.remove_suffix(part_suffixes[part].size());
        if (const std::optional<Key> key = Key::parse(rest))
            return Path{std::string(text.substr(0, dot)), *key, static_cast<Part>(part)};
    }
    return std::nullopt;
}

std::string Path::text() const { return fmt::format("{}.{}{}", name, key.text(), part_suffixes[part]); }

Result<Path> parse_path(const Names& names, std::string_view text) {
    if (const std::optional<Path> path = Path::parse(text)) return resolve(names, *path);
    const std::size_t dot = text.find('.'), last_dot = text.rfind('.');
    if (dot == text.npos)
        return Error{fmt::format("'{}' is not a path, which is NAME.KEY, such as world.gravity", text)};
    const std::string name(text.substr(0, dot));
    std::optional<Item> implied;
    const Item* item = item_named(names, name, implied);
    if (!item) return unknown_name(names, name);
    const std::optional<Path> vector = Path::parse(std::string(text.substr(0, last_dot)) + ".x");
    if (dot != last_dot && vector && resolve(names, *vector))
        return Error{fmt::format("a vector has x, y, magnitude and angle, but no '{}'", text.substr(last_dot + 1))};
    return Error{unknown_key(*item, text.substr(dot + 1))};
}

Result<Path> resolve(const Names& names, Path path) {
    std::optional<Item> implied;
    const Item* item = item_named(names, path.name, implied);
    if (!item) return unknown_name(names, path.name);
    const Parameter* found = path.parameter =
        item->kind != Kind::constants || item->has(path.key) ? find_parameter(*item, path.key) : nullptr;
    if (found != nullptr && (path.part == Path::whole || found->type == Type::vector || found->type == Type::counts))
        return path;
    return Error{unknown_key(*item, path.text().substr(path.name.size() + 1))};
}

Value value_of(const Names& names, const Item& item, Key key) {
    if (item.kind == Kind::constants) return item[key];
    const Settings settings(names, item);
    if (key == key::length && item.kind == Kind::joint && !item.has(key)) return written_length(names, item);
    if (key == key::static_friction && settings.stated(key).empty()) return settings[key::friction];
    return settings[key];
}

Value value_at(const Names& names, const Path& path) {
    std::optional<Item> implied;
    const Item* item = item_named(names, path.name, implied);
    if (!item) return {};
    Value whole = value_of(names, *item, path.key);
    if (path.part == Path::whole || whole.empty()) return whole;
    const Vec2d vector = whole.vector();
    if (path.part == Path::x) return vector.x;
    if (path.part == Path::y) return vector.y;
    return path.part == Path::magnitude ? length(vector) : portable::atan2(vector.y, vector.x) / degree;
}

Result<Value> value_at(const Names& names, std::string_view path) {
    return value_at(names, TRY(parse_path(names, path)));
}

Result<Value> whole_value(const Names& names, const Path& path, Value value) {
    if (path.part == Path::whole) return value.empty() ? value : conformed(*path.parameter, std::move(value));
    if (has_unit(value.text())) value = TRY(parse_quantity(value.text(), path.unit()));
    if (!value.is_number() || !std::isfinite(value.number()))
        return Error{
            fmt::format("{}{} must be a number, not {}", path.key.text(), part_suffixes[path.part], to_text(value))};
    const Vec2d unset = path.parameter->type == Type::counts ? Vec2d{1, 1} : Vec2d{};
    Vec2d vector = value_at(names, Path{path.name, path.key}).vector(unset);
    if (path.part == Path::x) vector.x = value.number();
    if (path.part == Path::y) vector.y = value.number();
    if (path.part == Path::magnitude) vector = normalized(vector) * value.number();
    if (path.part == Path::angle) vector = portable::direction(value.number() * degree) * length(vector);
    return conformed(*path.parameter, vector);
}

Status set(Scene& scene, std::string_view path, Value value) {
    const Path parsed = TRY(parse_path(scene, path));
    Value whole = TRY(whole_value(scene, parsed, std::move(value)));
    Change change = TRY(apply_edit(scene, Edit{parsed.name, parsed.key, std::move(whole)}));
    if (Status sound = could_break(change) ? check_references(change.scene) : Status(); !sound)
        return Error{sound.error().cause};
    scene = std::move(change.scene);
    return {};
}

Result<Value> typed_value(const Parameter& parameter, std::string_view typed) {
    const std::string_view text = trimmed(typed);
    if (parameter.refers < Refers::quantity || text.find_first_of("[\"'") == 0 || text == "none")
        return parse_value(text);
    if (parameter.type == Type::text) return Value(std::string(text));
    Value::List formulas;
    int depth = 0;
    for (std::size_t begin = 0, at = 0; at <= text.size(); ++at) {
        depth += at < text.size() ? (text[at] == '(') - (text[at] == ')') : 0;
        if (at < text.size() && (text[at] != ',' || depth > 0)) continue;
        formulas.emplace_back(std::string(trimmed(text.substr(begin, at - begin))));
        begin = at + 1;
    }
    return Value(std::move(formulas));
}

Status assign(Scene& scene, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) return Error{"give PATH=VALUE, such as spring.stiffness=200"};
    const std::string_view path = trimmed(assignment.substr(0, equals)), typed = assignment.substr(equals + 1);
    const Result<Path> parsed = parse_path(scene, path);
    return set(scene, path, TRY(parsed ? typed_value(*parsed->parameter, typed) : parse_value(typed)));
}

}  // namespace wobble::scene
