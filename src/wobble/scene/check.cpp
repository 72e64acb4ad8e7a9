#include <wobble/scene/check.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/joints.hpp>
#include <wobble/scene/laws.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

template <class T>
Status status_of(const Result<T>& result) {
    return result ? Status{} : result.error();
}

Status check_reference(const Names& names, const Item& item, Refers refers, const std::string& text) {
    const auto unless = [&](bool found, Kind kind) { return found ? Status{} : names.unknown(text, kind); };
    const auto is = [&](Kind kind) { return names.item(text, kind) != nullptr; };
    switch (refers) {
        case Refers::material:
            return unless(is(Kind::material) || predefined_material(text) != nullptr, Kind::material);
        case Refers::joint:
            return unless(is(Kind::joint), Kind::joint);
        case Refers::point:
            return status_of(names.point(text));
        case Refers::end:
            return status_of(names.end(text));
        case Refers::law:
            return status_of(compile_law(names, item, text));
        case Refers::path:
            return status_of(parse_path(names, text));
        case Refers::quantity:
            return item.kind == Kind::event ? status_of(Condition::parse(names, text))
                                            : status_of(Probe::parse(names, text));
        case Refers::toucher:
            if (text == "world" || is(Kind::sensor) || is(Kind::solid) || is(Kind::tiles) ||
                (is(Kind::joint) && names.item(text)->has(key::width)))
                return {};
            return check_reference(names, item, Refers::bodies, text);
        case Refers::part:
            if (std::ranges::any_of(std::array{Kind::joint, Kind::solid, Kind::tiles, Kind::fluid, Kind::sensor,
                                               Kind::force, Kind::label},
                                    is))
                return {};
            [[fallthrough]];
        case Refers::bodies:
            if (is(Kind::body) ||
                (refers == Refers::bodies && item.kind != Kind::game && !names.scene().making(text).empty()))
                return {};
            [[fallthrough]];
        case Refers::body:
            return unless(names.body(text).item != nullptr, Kind::body);
        case Refers::nothing:
            break;
    }
    return {};
}

// What a reference must be beyond existing.
Status check_use(const Names& names, const Item& item, const Field& field, const std::string& text) {
    if (field.key == key::ends) {
        const Item* const body = names.end(text)->body.item;
        if (body != nullptr && names.item(body->name) != body)
            return Error{fmt::format("a joint cannot end on '{}', which is only added later", named_in(text))};
    } else if (field.key == key::over) {
        const Item* const wheel = names.body(text).item;
        if (wheel->variety() != "disc" || names.item(wheel->name) != wheel)
            return Error{
                fmt::format("a link can run round only a disc that is there at the start, and '{}' is not one", text)};
    } else if (field.key.is_any(key::split, key::merge, key::rejoin)) {
        if ((*names.body(text).item)[key::shape].text() != "blob")
            return Error{fmt::format("only a blob can {}, and '{}' is not one", field.key.text(), text)};
    } else if (field.key == key::set) {
        if (text == "world.rate") return Error{"the rate cannot change during a run"};
        const Path path = *parse_path(names, text);
        if (path.parameter->refers != Refers::nothing && item[key::value].is_text())
            TRY(check_reference(names, names.item(path.name) != nullptr ? *names.item(path.name) : item,
                                path.parameter->refers, item[key::value].text()));
        if (path.part == Path::whole) return status_of(conformed(*path.parameter, item[key::value]));
        if (has_unit(item[key::value].text())) return status_of(parse_quantity(item[key::value].text(), path.unit()));
        if (!std::isfinite(item[key::value].number(physics::never)))
            return Error{fmt::format("{} must be a number", text)};
    }
    return {};
}

// The place of a mistake in a formula is that of its character in the file.
Error placed(const Error& error, const Item& item, const Field& field, const std::string& text) {
    const Value::List& list = field.value.list();
    const auto index = static_cast<std::size_t>(
        std::ranges::find_if(list, [&](const Value& each) { return &each.text() == &text; }) - list.begin());
    if (error.column == 0 || index >= field.formulas.size())
        return {error.cause, {}, field.line > 0 ? field.line : item.line};
    const std::string_view before = first_characters(text, static_cast<std::size_t>(error.column - 1));
    const std::vector<std::string_view> lines = split(before, '\n');
    const auto [line, column] = field.formulas[index];
    const int lines_down = std::max(static_cast<int>(lines.size()) - 1, 0);
    return {error.cause.substr(0, error.cause.rfind(" (column")),
            {},
            line + lines_down,
            lines_down > 0 ? static_cast<int>(character_count(lines.back())) + 1 : column + error.column - 1};
}

Status check_ends(const Names& names, const Item& joint) {
    const auto end = [&](std::size_t i) { return *names.end(joint[key::ends].list()[i].text()); };
    const Value::List& anchors = joint[key::anchors].list();
    const bool is_one_body = end(0).body.item == end(1).body.item && end(0).body.copy == end(1).body.copy;
    if (is_one_body && (joint.variety() != "link" || end(0).body.item == nullptr))
        return fault(joint, key::ends, fmt::format("a {} joins two different bodies", joint.variety()));
    if (is_one_body &&
        (anchors.empty() ? end(0).index == end(1).index : anchors[0] == anchors[1] && !joint.has(key::over)))
        return fault(joint, key::ends, "a joint's two ends are the same point");
    for (std::size_t i = 0; joint.variety() == "gear" && i < 2; ++i) {
        const Item* const wheel = end(i).body.item;
        const auto slides = [&](const Item* other) {
            return other->kind == Kind::joint && other->variety() == "slider" &&
                   std::ranges::count((*other)[key::ends].texts(), "world") > 0;
        };
        if (wheel != nullptr && !wheel->has(key::repeat_count) &&
            std::ranges::any_of(names.mentioning(wheel->id()), slides))
            return fault(
                joint, key::ends,
                fmt::format(
                    "'{}' is on a slider, so it cannot turn; drive a rack by a link that is wound on the pinion",
                    wheel->name));
    }
    for (std::size_t i = 0; i < 2; ++i) {
        if (!is_free_point(names, joint, i)) continue;
        const std::string& name = joint[key::ends].list()[i].text();
        const bool needs_angle =
            joint.variety() == "gear" ||
            (joint.variety() == "hinge" && std::ranges::any_of(joint.fields, [](const Field& field) {
                 return field.key.is_any(key::limits, key::angular_stiffness, key::angular_damping, key::motor_speed,
                                         key::motor_torque);
             }));
        if (needs_angle)
            return fault(joint, key::ends, fmt::format("'{}' is a point, which cannot turn; make it a disc", name));
        const bool is_hinged_afar = joint.variety() == "hinge" && joint.has(key::at) &&
                                    distance(joint[key::at].vector(), written_place(names, joint, i)) > 1e-6;
        if (is_hinged_afar || (joint.has(key::anchors) && joint[key::anchors].list()[i].vector() != Vec2d{}))
            return fault(
                joint, key::ends,
                fmt::format(
                    "'{}' is a point, so it can be held only where it is; make it a disc, or hang it from a link",
                    name));
    }
    return {};
}

// Counted before it is meshed. A plate's usual mesh has about 6 points for each of its corners, and 300 more at most.
double plate_points(const Names& names, const Item& body) {
    if ((!body.has(key::material) && !body.has(key::young)) || !Settings(names, body).is_plate()) return 0;
    return body.has(key::spacing) ? census(body).points : 6 * census(body).points + 300;
}

Status check_all_plates(double points, const Item& last) {
    constexpr int most = limits::points / 4;
    return points <= most
               ? Status()
               : fault(last, key::repeat_count,
                       fmt::format("the plates' points, about {:.0f}, are past the limit of {}", points, most));
}

int copies_added(const Names& names, const std::string& name) {
    int most = 1;
    for (const Item* trigger : names.scene().making(name))
        if (trigger->has(key::add_name)) most = std::max(most, copy_count(added_body(*trigger)));
    return most;
}

Status check_attraction(const Names& names, const Item& force) {
    double bodies = 0;
    for (const std::string& name : force[key::between].texts())
        bodies += names.item(name) != nullptr ? copy_count(*names.item(name)) : copies_added(names, name);
    if (bodies <= limits::attracting_bodies) return {};
    return fault(force, key::between,
                 fmt::format("a force between {} bodies is past the limit of {}", bodies, limits::attracting_bodies));
}

Status check_touch(const Names& names, const Item& event) {
    const auto is_body = [&](const std::string& name) {
        return name != "world" && (names.item(name) == nullptr || names.item(name)->kind == Kind::body);
    };
    return !event.has(key::touch) || std::ranges::any_of(event[key::touch].texts(), is_body)
               ? Status()
               : fault(event, key::touch, "one of two things that touch must be a body");
}

Status check_references(const Names& names, const Item& item) {
    if (item.kind == Kind::body) TRY(check_points(names, item));
    if (is_trigger(item.kind) && item.has(key::add_shape)) {
        if (const Status added = check_points(names, added_body(item)); !added)
            return fault(item, key::add_shape, added.error().cause);
    }
    Status first;
    for_each_reference(item, [&](const Field& field, Refers refers, const std::string& text) {
        if (!first) return;
        first = check_reference(names, item, refers, text);
        if (first) first = check_use(names, item, field, text);
        if (!first) first = placed(first.error(), item, field, text);
    });
    TRY(first);
    if (item.kind == Kind::scene) return check_class(names.scene());
    if (item.kind == Kind::joint) return check_ends(names, item);
    if (item.kind == Kind::force) return check_attraction(names, item);
    return check_touch(names, item);
}

// No item may have the name of another's copy.
Status check_unique(const Names& names, const Item& item) {
    const Item* repeated = names.item(item.name.substr(0, item.name.rfind('_')), Kind::body);
    if (repeated == nullptr || repeated == &item || !names.refers_to(Refers::body, item.name, *repeated)) return {};
    return Error{name_taken(item.name, *repeated), {}, item.line};
}

}  // namespace

Status check_points(const Names& names, const Item& body) {
    if (!body.has(key::material) && !body.has(key::young)) return {};
    const double points = plate_points(names, body);
    if (points > limits::plate_points)
        return fault(
            body, body.has(key::spacing) ? key::spacing : key::points,
            fmt::format("a plate of about {:.0f} points is past the limit of {}", points, limits::plate_points));
    TRY(check_all_plates(points * copy_count(body), body));
    return body[key::pinned].is_list() || body.has(key::drive_points) ? check_pins(body, point_count(names, body))
                                                                      : Status();
}

std::string name_taken(const std::string& name, const Item& by) {
    const std::string where = by.line > 0 ? fmt::format(" on line {}", by.line) : "";
    return fmt::format("the name '{}' is taken by the {}{}", name, name_of(by.kind), where);
}

Status check_references(const Scene& scene) {
    const Names names(scene);
    const Items items = scene.items();
    std::array<int, kind_count> counts{};
    double plates = 0;
    for (const Item* item : items) {
        if (item->kind == Kind::body)
            TRY(in_file(scene.file, check_all_plates(plates += plate_points(names, *item) * copy_count(*item), *item)));
        const bool is_limited = item->kind == Kind::fluid || item->kind == Kind::sensor || item->kind == Kind::force;
        if (++counts[static_cast<std::size_t>(item->kind)] > limits::regions && is_limited)
            return Error{fmt::format("the {}s are past the limit of {}", name_of(item->kind), limits::regions),
                         scene.file, item->line};
    }
    // Bodies come first, since what refers to one may have to mesh it.
    for (const bool bodies : {true, false})
        for (const Item* item : items)
            if ((item->kind == Kind::body) == bodies)
                for (const Status& sound : {check_unique(names, *item), check_references(names, *item)})
                    TRY(in_file(scene.file, sound));
    return {};
}

}  // namespace wobble::scene
