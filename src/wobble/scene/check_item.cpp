#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/script.hpp>

namespace wobble::scene {
namespace {

Status check_name(const Item& item) {
    if (is_single(item.kind))
        return item.name == name_of(item.kind) ? Status{} : fault(item, key::name, "this table cannot be renamed");
    if (has_word("scene world game", item.name))
        return fault(item, key::name, fmt::format("the name '{}' is reserved", item.name));
    if (item.name.empty() || item.name.find_first_of(".:") != std::string::npos)
        return fault(item, key::name,
                     fmt::format("the name '{}' must not be empty or hold '.' or ':', which paths use", item.name));
    return {};
}

Status check_field(const Item& item, const Field& field) {
    const Parameter* parameter = find_parameter(item, field.key);
    if (parameter == nullptr) return fault(item, field.key, unknown_key(item, field.key.text()));
    if (Result<Value> fits = conformed(*parameter, field.value); !fits)
        return fault(item, field.key, fits.error().cause);
    return {};
}

Status check_outline(const Item& item, Key key, const std::vector<Vec2d>& outline) {
    if (outline.size() < 3)
        return fault(item, key, fmt::format("an outline needs at least 3 points in `{}`", key.text()));
    if (outline.front() == outline.back())
        return fault(item, key, "the outline's last point repeats its first; it closes by itself");
    if (crosses_itself<double>(outline)) return fault(item, key, "the outline crosses or touches itself");
    if (signed_area<double>(outline) == 0) return fault(item, key, "the outline has no area");
    return {};
}

Status check_indices(const Item& item, Key key, const Value& list, int count) {
    for (const Value& index : list.list())
        if (index.number() >= count || index.number() < -count)
            return fault(
                item, key,
                fmt::format("{} names point {}, but the points are 0 to {}", key.text(), index.number(), count - 1));
    return {};
}

Status check_mesh(const Item& body) {
    const std::vector<Vec2d> points = body[key::points].points();
    const int count = static_cast<int>(points.size());
    if (count == 0) return fault(body, key::points, "a mesh needs points");
    for (const Value& pair : body[key::joints].list()) {
        TRY(check_indices(body, key::joints, pair, count));
        if (const std::vector<int> ends = point_indices(pair, count); ends[0] == ends[1])
            return fault(body, key::joints, fmt::format("the joint {} has one point at both ends", to_text(pair)));
    }
    if (body.has(key::masses) && body[key::masses].list().size() != points.size())
        return fault(body, key::masses,
                     fmt::format("there are {} masses for {} points", body[key::masses].list().size(), count));
    TRY(check_indices(body, key::outline, body[key::outline], count));
    std::vector<Vec2d> outline;
    for (const int index : point_indices(body[key::outline], count))
        outline.push_back(points[static_cast<std::size_t>(index)]);
    return outline.empty() ? Status{} : check_outline(body, key::outline, outline);
}

Status check_geometry(const Item& body) {
    const std::string& shape = body[key::shape].text();
    if (shape == "mesh") return check_mesh(body);
    if (shape == "rope" && given_or_default(body, key::from) == given_or_default(body, key::to))
        return fault(body, key::to, "a rope's `from` and `to` must differ");
    if (shape != "polygon" && !body.has(key::points)) return {};
    for (const Key key : std::array<Key, 3>{key::size, key::radius, key::segments})
        if (body.has(key)) return fault(body, key, fmt::format("give either points or {}, not both", key.text()));
    if (shape == "triangle" && body[key::points].list().size() != 3)
        return fault(body, key::points, "a triangle needs 3 points");
    return check_outline(body, key::points, body[key::points].points());
}

Status check_body(const Item& body) {
    TRY(check_geometry(body));
    for (const Key key : std::array<Key, 2>{key::pinned, key::drive_points})
        if (body[key].is_list()) TRY(check_indices(body, key, body[key], point_count(body)));
    for (const Key key : std::array<Key, 2>{key::group, key::glue})
        if (body[key].is_list() || body[key].is_flag() || !std::isfinite(body[key].number()))
            return fault(body, key, fmt::format("{} must be a name or a number", key.text()));
    return {};
}

Status check_joint(const Item& joint) {
    if (joint[key::ends].list().size() != 2)
        return fault(joint, key::ends, R"(a joint needs two ends, as in ends = ["a", "b:2"])");
    if (!joint.has(key::angle)) return {};
    if (!joint[key::over].list().empty())
        return fault(joint, key::angle, "a joint that runs over pulleys cannot have an angle");
    if (named_in(joint[key::ends].list()[0].text()) == named_in(joint[key::ends].list()[1].text()))
        return fault(joint, key::angle, "a joint with an angle must link two bodies");
    return {};
}

Status check_solid(const Item& solid) {
    double before = -1;
    for (const Value& waypoint : solid[key::path].list()) {
        const double time = waypoint.list()[0].number();
        if (time < 0 || time <= before) return fault(solid, key::path, "a path's times must rise, from 0 or later");
        before = time;
    }
    return solid[key::shape].text() == "polygon" ? check_outline(solid, key::points, solid[key::points].points())
                                                 : Status{};
}

Status check_tiles(const Item& tiles) {
    const Value::List& rows = tiles[key::rows].list();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string& row = rows[i].text();
        if (Status size = check_tile_count(row.size() * rows.size()); !size)
            return fault(tiles, key::rows, size.error().cause);
        for (std::size_t column = 0; column < row.size(); ++column)
            if (!tile_of(row[column]))
                return fault(tiles, key::rows,
                             fmt::format("row {}, column {} is not a tile: use . # 1-4 A-D a-d", i + 1, column + 1));
    }
    return {};
}

Status check_world(const Item& world) {
    for (const auto& [low, high] :
         {std::pair<Key, Key>{key::walls_left, key::walls_right}, {key::walls_bottom, key::walls_top}})
        if (world[low].number(-physics::never) >= world[high].number(physics::never))
            return fault(world, high, fmt::format("{} must be greater than {}", high.text(), low.text()));
    return {};
}

Status check_trigger(const Item& trigger) {
    const Key when = trigger.kind == Kind::event ? key::time : key::key;
    const std::string_view kind = name_of(trigger.kind);
    if (!trigger.has(when)) return fault(trigger, key::name, fmt::format("the {} needs a {}", kind, when.text()));
    if (Item body = added_body(trigger); !body.fields.empty() || trigger.has(key::add_name)) {
        if (!trigger.has(key::add_name)) body.name = "added";
        TRY(check_item(body));
    }
    const Action* chosen = action_of(trigger);
    if (chosen == nullptr)
        return fault(
            trigger, key::name,
            fmt::format("the {} needs one of set, grab, release, push, kick, add, remove, cut, split, merge or rejoin",
                        kind));
    for (const Action& action : actions()) {
        if (&action != chosen && trigger.has(action.key))
            return fault(trigger, action.key,
                         fmt::format("one {} cannot both {} and {}", kind, chosen->name, action.name));
        if (action.argument && trigger.has(action.key) != trigger.has(*action.argument))
            return fault(trigger, *action.argument,
                         fmt::format("`{}` and `{}` go together", action.key.text(), action.argument->text()));
    }
    if (chosen->key == key::merge && trigger[key::merge].list().size() != 2)
        return fault(trigger, key::merge, "merge needs two blobs");
    if (!trigger[key::release].flag(true)) return fault(trigger, key::release, "release can only be true");
    return {};
}

}  // namespace

Error fault(const Item& item, Key key, std::string cause) {
    for (const Field& field : item.fields)
        if (field.key == key && field.line > 0) return {std::move(cause), {}, field.line};
    return {std::move(cause), {}, item.line};
}

Status check_fields(const Item& item) {
    // The shape decides which other keys there are.
    if (item.has(key::shape)) TRY(check_field(item, {key::shape, item[key::shape]}));
    const bool shapeless = (item.kind == Kind::body || item.kind == Kind::solid) && !item.has(key::shape);
    if (shapeless)
        return fault(
            item, key::shape,
            fmt::format("a {} needs a shape, one of: {}", name_of(item.kind), find_parameter(item, key::shape)->words));
    for (const Field& field : item.fields) {
        if (field.key.is_added() && is_trigger(item.kind)) continue;

        TRY(check_field(item, field));
    }
    if (item[key::min_length_ratio].number(0) > item[key::max_length_ratio].number(physics::never))
        return fault(item, key::min_length_ratio, "min_length_ratio is above max_length_ratio");
    if (item.has(key::repeat_step) && !item.has(key::repeat_count))
        return fault(item, key::repeat_step, "repeat needs a count");
    return {};
}

Status check_item(const Item& item) {
    TRY(check_name(item));
    TRY(check_fields(item));
    TRY(check_size(item));
    if (item.kind == Kind::world) return check_world(item);
    if (item.kind == Kind::tiles) return check_tiles(item);
    if (item.kind == Kind::body) return check_body(item);
    if (item.kind == Kind::joint) return check_joint(item);
    if (item.kind == Kind::solid) return check_solid(item);
    return is_trigger(item.kind) ? check_trigger(item) : Status();
}

bool has_subkeys(const Item& item, std::string_view key) {
    const std::span<const Parameter> all = parameters(item.kind);
    return std::ranges::any_of(
        all, [&](const Parameter& each) { return each.key.text().starts_with(std::string(key) + "."); });
}

std::string unknown_key(const Item& item, std::string_view key) {
    constexpr std::string_view added = "add.";
    if (is_trigger(item.kind) && key.starts_with(added)) return unknown_key(added_body(item), key.substr(added.size()));
    const auto has = [&](std::string_view text) { return Key::parse(text) && find_parameter(item, *Key::parse(text)); };
    std::vector<std::string> known;
    std::string parts;
    for (const Parameter& parameter : parameters(item.kind)) {
        const std::string text = parameter.key.text();
        if (text == key && !has(key) && item.has(key::shape))
            return fmt::format("'{}' does not apply to a {}", key, item[key::shape].text());
        if (find_parameter(item, parameter.key) == &parameter) known.push_back(text);
        if (text.starts_with(std::string(key) + "."))
            parts += (parts.empty() ? "" : ", ") + text.substr(key.size() + 1);
    }
    if (!parts.empty()) return fmt::format("'{}' is a table, with the keys {}", key, parts);
    if (const std::string_view outer = key.substr(0, key.rfind('.')); outer != key && has(outer))
        return fmt::format("'{}' is not a table, and has no '{}'", outer, key.substr(outer.size() + 1));
    if (key == "name" && !is_single(item.kind)) return "a name cannot be set by a path";
    if (!is_single(item.kind)) known.emplace_back("name");
    if (is_trigger(item.kind)) known.emplace_back("add");
    return fmt::format("unknown {} key '{}'{}", name_of(item.kind), key, suggestion(key, known));
}

}  // namespace wobble::scene
