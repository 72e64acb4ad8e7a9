#include <array>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/check.hpp>

namespace wobble::scene {
namespace {

struct Action {
    std::string_view key, argument;
    std::string_view name = key;
};
constexpr std::array<Action, 11> actions{{{"set", "value"},
                                          {"grab", "to"},
                                          {"release", ""},
                                          {"push", "force"},
                                          {"kick", "velocity"},
                                          {"add.shape", "", "add"},
                                          {"remove", ""},
                                          {"cut", ""},
                                          {"split", ""},
                                          {"merge", ""},
                                          {"rejoin", ""}}};

Status check_name(const Item& item) {
    if (is_single(item.kind))
        return item.name == name_of(item.kind) ? Status{} : fault(item, "", "this table cannot be renamed");
    if (has_word("scene world game", item.name))
        return fault(item, "", fmt::format("the name '{}' is reserved", item.name));
    if (item.name.empty() || item.name.find_first_of(".:") != std::string::npos)
        return fault(item, "",
                     fmt::format("the name '{}' must not be empty or hold '.' or ':', which paths use", item.name));
    return {};
}

Status check_field(const Item& item, const Field& field) {
    const Parameter* parameter = find_parameter(item, field.key);
    if (parameter == nullptr) return fault(item, field.key, unknown_key(item, field.key));
    if (Result<Value> fits = conformed(*parameter, field.value); !fits)
        return fault(item, field.key, fits.error().cause);
    return {};
}

Status check_outline(const Item& item, std::string_view key, const std::vector<Vec2d>& outline) {
    if (outline.size() < 3) return fault(item, key, fmt::format("an outline needs at least 3 points in `{}`", key));
    if (outline.front() == outline.back())
        return fault(item, key, "the outline's last point repeats its first; it closes by itself");
    if (crosses_itself<double>(outline)) return fault(item, key, "the outline crosses or touches itself");
    if (signed_area<double>(outline) == 0) return fault(item, key, "the outline has no area");
    return {};
}

Status check_indices(const Item& item, std::string_view key, const Value& list, int count) {
    for (const Value& index : list.list())
        if (index.number() >= count || index.number() < -count)
            return fault(item, key,
                         fmt::format("{} names point {}, but the points are 0 to {}", key, index.number(), count - 1));
    return {};
}

Status check_mesh(const Item& body) {
    const std::vector<Vec2d> points = body["points"].points();
    const int count = static_cast<int>(points.size());
    if (count == 0) return fault(body, "points", "a mesh needs points");
    for (const Value& pair : body["joints"].list()) {
        if (Status ends = check_indices(body, "joints", pair, count); !ends) return ends;
        if (const std::vector<int> ends = point_indices(pair, count); ends[0] == ends[1])
            return fault(body, "joints", fmt::format("the joint {} has one point at both ends", to_text(pair)));
    }
    if (body.has("masses") && body["masses"].list().size() != points.size())
        return fault(body, "masses",
                     fmt::format("there are {} masses for {} points", body["masses"].list().size(), count));
    if (Status indices = check_indices(body, "outline", body["outline"], count); !indices) return indices;
    std::vector<Vec2d> outline;
    for (const int index : point_indices(body["outline"], count))
        outline.push_back(points[static_cast<std::size_t>(index)]);
    return outline.empty() ? Status{} : check_outline(body, "outline", outline);
}

Status check_geometry(const Item& body) {
    const std::string& shape = body["shape"].text();
    if (shape == "mesh") return check_mesh(body);
    if (shape == "rope" && given_or_default(body, "from") == given_or_default(body, "to"))
        return fault(body, "to", "a rope's `from` and `to` must differ");
    if (shape != "polygon" && !body.has("points")) return {};
    for (const char* key : {"size", "radius", "segments"})
        if (body.has(key)) return fault(body, key, fmt::format("give either points or {}, not both", key));
    if (shape == "triangle" && body["points"].list().size() != 3)
        return fault(body, "points", "a triangle needs 3 points");
    return check_outline(body, "points", body["points"].points());
}

Status check_body(const Item& body) {
    if (Status geometry = check_geometry(body); !geometry) return geometry;
    for (const char* key : {"pinned", "drive.points"})
        if (body[key].is_list())
            if (Status indices = check_indices(body, key, body[key], point_count(body)); !indices) return indices;
    for (const char* key : {"group", "glue"})
        if (body[key].is_list() || body[key].is_flag() || !std::isfinite(body[key].number()))
            return fault(body, key, fmt::format("{} must be a name or a number", key));
    return {};
}

Status check_joint(const Item& joint) {
    if (joint["ends"].list().size() != 2)
        return fault(joint, "ends", R"(a joint needs two ends, as in ends = ["a", "b:2"])");
    if (!joint.has("angle")) return {};
    if (!joint["over"].list().empty())
        return fault(joint, "angle", "a joint that runs over pulleys cannot have an angle");
    if (named_in(joint["ends"].list()[0].text()) == named_in(joint["ends"].list()[1].text()))
        return fault(joint, "angle", "a joint with an angle must link two bodies");
    return {};
}

Status check_solid(const Item& solid) {
    double before = -1;
    for (const Value& waypoint : solid["path"].list()) {
        const double time = waypoint.list()[0].number();
        if (time < 0 || time <= before) return fault(solid, "path", "a path's times must rise, from 0 or later");
        before = time;
    }
    return solid["shape"].text() == "polygon" ? check_outline(solid, "points", solid["points"].points()) : Status{};
}

Status check_tiles(const Item& tiles) {
    const Value::List& rows = tiles["rows"].list();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string& row = rows[i].text();
        if (Status size = check_tile_count(row.size() * rows.size()); !size)
            return fault(tiles, "rows", size.error().cause);
        for (std::size_t column = 0; column < row.size(); ++column)
            if (!tile_of(row[column]))
                return fault(tiles, "rows",
                             fmt::format("row {}, column {} is not a tile: use . # 1-4 A-D a-d", i + 1, column + 1));
    }
    return {};
}

Status check_world(const Item& world) {
    for (const auto& [low, high] : {std::pair{"walls.left", "walls.right"}, {"walls.bottom", "walls.top"}})
        if (world[low].number(-physics::never) >= world[high].number(physics::never))
            return fault(world, high, fmt::format("{} must be greater than {}", high, low));
    return {};
}

Status check_trigger(const Item& trigger) {
    const std::string_view when = trigger.kind == Kind::event ? "time" : "key", kind = name_of(trigger.kind);
    if (!trigger.has(when)) return fault(trigger, "", fmt::format("the {} needs a {}", kind, when));
    if (Item body = added_body(trigger); !body.fields.empty() || trigger.has("add.name")) {
        if (!trigger.has("add.name")) body.name = "added";
        if (Status added = check_item(body); !added) return added;
    }
    const std::string_view chosen = action_of(trigger);
    if (chosen.empty())
        return fault(
            trigger, "",
            fmt::format("the {} needs one of set, grab, release, push, kick, add, remove, cut, split, merge or rejoin",
                        kind));
    for (const Action& action : actions) {
        if (action.name != chosen && trigger.has(action.key))
            return fault(trigger, action.key, fmt::format("one {} cannot both {} and {}", kind, chosen, action.name));
        if (!action.argument.empty() && trigger.has(action.key) != trigger.has(action.argument))
            return fault(trigger, action.argument,
                         fmt::format("`{}` and `{}` go together", action.key, action.argument));
    }
    if (chosen == "merge" && trigger["merge"].list().size() != 2)
        return fault(trigger, "merge", "merge needs two blobs");
    if (!trigger["release"].flag(true)) return fault(trigger, "release", "release can only be true");
    return {};
}

}  // namespace

Error fault(const Item& item, std::string_view key, std::string cause) {
    for (const Field& field : item.fields)
        if (field.key == key && field.line > 0) return {std::move(cause), {}, field.line};
    return {std::move(cause), {}, item.line};
}

Status check_fields(const Item& item) {
    // The shape decides which other keys there are.
    if (item.has("shape"))
        if (Status shape = check_field(item, {"shape", item["shape"]}); !shape) return shape;
    const bool shapeless = (item.kind == Kind::body || item.kind == Kind::solid) && !item.has("shape");
    for (const Field& field : item.fields) {
        if (field.key.starts_with("add.") && (item.kind == Kind::event || item.kind == Kind::control)) continue;
        if (shapeless && nearest_name(field.key, std::array<std::string, 1>{"shape"}).empty()) continue;
        if (Status fits = check_field(item, field); !fits) return fits;
    }
    if (shapeless)
        return fault(
            item, "",
            fmt::format("a {} needs a shape, one of: {}", name_of(item.kind), find_parameter(item, "shape")->words));
    if (item["min_length_ratio"].number(0) > item["max_length_ratio"].number(physics::never))
        return fault(item, "min_length_ratio", "min_length_ratio is above max_length_ratio");
    if (item.has("repeat.step") && !item.has("repeat.count")) return fault(item, "repeat.step", "repeat needs a count");
    return {};
}

Status check_item(const Item& item) {
    if (Status name = check_name(item); !name) return name;
    if (Status fields = check_fields(item); !fields) return fields;
    if (Status size = check_size(item); !size) return size;
    switch (item.kind) {
        case Kind::world:
            return check_world(item);
        case Kind::tiles:
            return check_tiles(item);
        case Kind::body:
            return check_body(item);
        case Kind::joint:
            return check_joint(item);
        case Kind::solid:
            return check_solid(item);
        case Kind::event:
        case Kind::control:
            return check_trigger(item);
        default:
            return {};
    }
}

bool has_subkeys(const Item& item, std::string_view key) {
    const std::span<const Parameter> all = parameters(item.kind);
    return std::any_of(all.begin(), all.end(),
                       [&](const Parameter& each) { return each.key.starts_with(std::string(key) + "."); });
}

std::string unknown_key(const Item& item, std::string_view key) {
    std::vector<std::string> known;
    std::string parts;
    for (const Parameter& parameter : parameters(item.kind)) {
        if (parameter.key == key && find_parameter(item, key) == nullptr && item.has("shape"))
            return fmt::format("'{}' does not apply to a {}", key, item["shape"].text());
        if (find_parameter(item, parameter.key) == &parameter) known.emplace_back(parameter.key);
        if (parameter.key.starts_with(std::string(key) + "."))
            parts += fmt::format("{}{}", parts.empty() ? "" : ", ", parameter.key.substr(key.size() + 1));
    }
    if (!parts.empty()) return fmt::format("'{}' is a table, with the keys {}", key, parts);
    if (const std::string_view outer = key.substr(0, key.rfind('.')); find_parameter(item, outer) != nullptr)
        return fmt::format("'{}' is not a table, and has no '{}'", outer, key.substr(outer.size() + 1));
    if (!is_single(item.kind)) known.emplace_back("name");
    if (item.kind == Kind::event || item.kind == Kind::control) known.emplace_back("add");
    return fmt::format("unknown {} key '{}'{}", name_of(item.kind), key, suggestion(key, known));
}

std::string_view action_of(const Item& trigger) {
    for (const Action& action : actions)
        if (trigger.has(action.key)) return action.name;
    return {};
}

}  // namespace wobble::scene
