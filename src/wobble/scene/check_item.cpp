#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/joints.hpp>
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
    // A plate has more points, and only the whole scene can say whether this is one.
    const bool may_be_plate = body.has(key::material) || body.has(key::young);
    if (!may_be_plate && (body[key::pinned].is_list() || body.has(key::drive_points)))
        TRY(check_pins(body, point_count(body)));
    if (body.has(key::young) && !can_be_plate(body))
        return fault(
            body, key::young,
            fmt::format("a {} cannot be an elastic plate; a triangle, box, polygon or blob can", body.variety()));
    if (body.has(key::pinned_within) && body.has(key::pinned))
        return fault(body, key::pinned, "give either pinned or pinned.within, not both");
    if (body.has(key::pinned_within) && body[key::pinned_within].list().size() != 2)
        return fault(body, key::pinned_within, "pinned.within needs two corners, [[x0, y0], [x1, y1]]");
    for (const Key key : std::array<Key, 2>{key::group, key::glue})
        if (body[key].is_list() || body[key].is_flag() || !std::isfinite(body[key].number()))
            return fault(body, key, fmt::format("{} must be a name or a number", key.text()));
    return {};
}

Status check_link(const Item& link, bool ends_on_world) {
    if (ends_on_world && !link.has(key::at) && !link.has(key::anchors))
        return fault(link, key::ends, "a link to the world needs `at` or `anchors`, to say where");
    if (!ends_on_world && link.has(key::at))
        return fault(link, key::at, R"(only a link to the world has an `at`; for a pivot, write kind = "hinge")");
    if (link.has(key::law) && link.has(key::stiffness))
        return fault(link, key::stiffness, "give either law or stiffness, not both");
    if (link.has(key::width) && !link[key::over].list().empty())
        return fault(link, key::width, "a link that runs over pulleys cannot be a beam");
    for (const Key key : std::array<Key, 6>{key::law, key::dry_friction, key::min_length_ratio, key::max_length_ratio,
                                            key::yield_strain, key::break_strain})
        if (link.has(key) && !wheels_of(link).empty())
            return fault(link, key, fmt::format("a link that runs round discs cannot have a {}", key.text()));
    return wheels_of(link).size() < 1000 ? Status() : fault(link, key::over, "a link can run round 999 discs at most");
}

Status check_force(const Item& force) {
    const bool is_between = force.has(key::between);
    if (is_between == force.has(key::on) || force[is_between ? key::between : key::on].list().empty())
        return fault(force, key::name, "a force needs either `on` or `between`, with the names of bodies");
    if (force[key::law].list().size() == (is_between ? 1 : 2)) return {};
    return fault(force, key::law,
                 is_between ? R"(a force between bodies needs one law, such as "m1 * m2 / r^2")"
                            : R"(a force on bodies needs a law for x and one for y, such as ["-vx", "-vy"])");
}

Status check_timing(const Item& event) {
    const int causes = (event.has(key::time) || event.has(key::every)) + event.has(key::when) + event.has(key::touch);
    if (causes != 1)
        return fault(event, key::name,
                     causes == 0 ? "the event needs a time, or one of every, when and touch"
                                 : "an event has only one of time, when and touch");
    return !event.has(key::touch) || event[key::touch].list().size() == 2
               ? Status()
               : fault(event, key::touch, R"(touch needs two names, as in ["ball", "goal"])");
}

Status check_joint(const Item& joint) {
    if (joint[key::ends].list().size() != 2)
        return fault(joint, key::ends, R"(a joint needs two ends, as in ends = ["a", "b:2"])");
    const std::vector<std::string> ends = joint[key::ends].texts();
    if (joint.has(key::anchors) && joint[key::anchors].list().size() != 2)
        return fault(joint, key::anchors, "anchors needs a place for each end, [[x, y], [x, y]]");
    if (joint.has(key::anchors) && joint.has(key::at))
        return fault(joint, key::at, "give either at or anchors, not both");
    if (joint[key::limits].vector().x > joint[key::limits].vector().y)
        return fault(joint, key::limits, "limits are [least, most], in that order");
    if (joint[key::axis].vector({1, 0}) == Vec2d{}) return fault(joint, key::axis, "an axis needs a direction");
    if (joint.variety() == "link") TRY(check_link(joint, std::ranges::count(ends, "world") > 0));
    if (!joint.has(key::angle)) return {};
    if (ends[1] == "world")
        return fault(joint, key::angle, "an angle moves the second end, so that cannot be the world");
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
    const std::vector<Vec2d> points = solid[key::points].points();
    if (solid.variety() == "curve" && (points.size() < 2 || std::ranges::adjacent_find(points) != points.end()))
        return fault(solid, key::points, "a curve needs at least 2 points, each apart from the one before");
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
    const std::string_view kind = name_of(trigger.kind);
    if (trigger.kind == Kind::event) TRY(check_timing(trigger));
    if (trigger.kind == Kind::control && !trigger.has(key::key))
        return fault(trigger, key::name, "the control needs a key");
    if (Item body = added_body(trigger); !body.fields.empty() || trigger.has(key::add_name)) {
        if (!trigger.has(key::add_name)) body.name = "added";
        TRY(check_item(body));
    }
    const Action* chosen = action_of(trigger);
    if (chosen == nullptr)
        return fault(
            trigger, key::name,
            fmt::format(
                "the {} needs one of set, grab, release, push, kick, add, remove, cut, split, merge, rejoin or finish",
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

Status check_pins(const Item& body, int count) {
    for (const Key key : std::array<Key, 2>{key::pinned, key::drive_points})
        TRY(check_indices(body, key, body[key], count));
    return {};
}

Status check_fields(const Item& item) {
    // The shape decides which other keys there are.
    for (const Key key : std::array<Key, 2>{key::shape, key::kind})
        if (item.has(key)) TRY(check_field(item, {key, item[key]}));
    const bool shapeless = (item.kind == Kind::body || item.kind == Kind::solid) && !item.has(key::shape);
    if (shapeless)
        return fault(
            item, key::shape,
            fmt::format("a {} needs a shape, one of: {}", name_of(item.kind), find_parameter(item, key::shape)->words));
    for (const Field& field : item.fields) {
        if (field.key.is_added() && is_trigger(item.kind)) continue;

        TRY(check_field(item, field));
    }
    if (item.kind == Kind::constants) return {};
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
    if (item.kind == Kind::force) return check_force(item);
    return is_trigger(item.kind) ? check_trigger(item) : Status();
}

bool has_subkeys(const Item& item, std::string_view key) {
    const std::span<const Parameter> all = parameters(item.kind);
    return std::ranges::any_of(
        all, [&](const Parameter& each) { return each.key.text().starts_with(std::string(key) + "."); });
}

std::string unknown_key(const Item& item, std::string_view key) {
    if (item.kind == Kind::constants) {
        std::vector<std::string> known;
        for (const Field& field : item.fields) known.push_back(field.key.text());
        if (Key::of_constant(key)) return fmt::format("there is no constant named '{}'{}", key, suggestion(key, known));
        return fmt::format(
            "'{}' cannot name a constant: use up to {} letters, digits and _, and not pi, deg, and, or or not",
            first_characters(key, limits::constant_name), limits::constant_name);
    }
    constexpr std::string_view added = "add.";
    if (is_trigger(item.kind) && key.starts_with(added)) return unknown_key(added_body(item), key.substr(added.size()));
    const auto has = [&](std::string_view text) { return Key::parse(text) && find_parameter(item, *Key::parse(text)); };
    std::vector<std::string> known;
    std::string parts;
    for (const Parameter& parameter : parameters(item.kind)) {
        const std::string text = parameter.key.text();
        if (text == key && !has(key) && !item.variety().empty())
            return fmt::format("'{}' does not apply to a {}", key, item.variety());
        if (find_parameter(item, parameter.key) == &parameter) known.push_back(text);
        if (text.starts_with(std::string(key) + ".") &&
            (item.kind != Kind::joint || find_parameter(item, parameter.key) == &parameter))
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
