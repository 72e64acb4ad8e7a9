#include <wobble/scene/check.hpp>

#include <fmt/format.h>

#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

template <class T>
Status status_of(const Result<T>& result) {
    return result ? Status{} : result.error();
}

Status check_reference(const Names& names, Refers refers, const std::string& text) {
    const auto unless = [&](bool found, Kind kind) { return found ? Status{} : names.unknown(text, kind); };
    const auto is = [&](Kind kind) { return names.item(text, kind) != nullptr; };
    switch (refers) {
        case Refers::material:
            return unless(is(Kind::material) || predefined_material(text) != nullptr, Kind::material);
        case Refers::joint:
            return unless(is(Kind::joint), Kind::joint);
        case Refers::point:
            return status_of(names.point(text));
        case Refers::path:
            return status_of(parse_path(names, text));
        case Refers::quantity:
            return status_of(Probe::parse(names, text));
        case Refers::part:
            if (is(Kind::joint) || is(Kind::solid) || is(Kind::tiles)) return {};
            [[fallthrough]];
        case Refers::bodies:
            if (is(Kind::body)) return {};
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
        const Names::Point end = *names.point(text);
        if (names.item(end.body.item->name) != end.body.item)
            return Error{fmt::format("a joint cannot end on '{}', which is only added later", named_in(text))};
        const Result<Names::Point> first = names.point(field.value.list()[0].text());
        const bool second = &text == &field.value.list()[1].text();
        if (second && first && first->body.item == end.body.item && first->body.copy == end.body.copy &&
            first->index == end.index)
            return Error{"a joint's two ends are the same point"};
    } else if (field.key.is_any(key::split, key::merge, key::rejoin)) {
        if ((*names.body(text).item)[key::shape].text() != "blob")
            return Error{fmt::format("only a blob can {}, and '{}' is not one", field.key.text(), text)};
    } else if (field.key == key::set) {
        if (text == "world.rate") return Error{"the rate cannot change during a run"};
        const Path path = *parse_path(names, text);
        if (path.parameter->refers != Refers::nothing && item[key::value].is_text())
            TRY(check_reference(names, path.parameter->refers, item[key::value].text()));
        if (path.part == Path::whole) return status_of(conformed(*path.parameter, item[key::value]));
        if (!std::isfinite(item[key::value].number(physics::never)))
            return Error{fmt::format("{} must be a number", text)};
    }
    return {};
}

Status check_references(const Names& names, const Item& item) {
    Status first;
    for_each_reference(item, [&](const Field& field, Refers refers, const std::string& text) {
        if (!first) return;
        first = check_reference(names, refers, text);
        if (first) first = check_use(names, item, field, text);
        if (!first) first = Error{first.error().cause, {}, field.line > 0 ? field.line : item.line};
    });
    return first;
}

// No item may have the name of another's copy.
Status check_unique(const Names& names, const Item& item) {
    const Item* repeated = names.item(item.name.substr(0, item.name.rfind('_')), Kind::body);
    if (repeated == nullptr || repeated == &item || !names.refers_to(Refers::body, item.name, *repeated)) return {};
    return Error{name_taken(item.name, *repeated), {}, item.line};
}

}  // namespace

std::string name_taken(const std::string& name, const Item& by) {
    const std::string where = by.line > 0 ? fmt::format(" on line {}", by.line) : "";
    return fmt::format("the name '{}' is taken by the {}{}", name, name_of(by.kind), where);
}

Status check_references(const Scene& scene) {
    const Names names(scene);
    for (const Item* item : scene.items())
        for (const Status& sound : {check_unique(names, *item), check_references(names, *item)})
            TRY(in_file(scene.file, sound));
    return {};
}

}  // namespace wobble::scene
