#include <wobble/scene/names.hpp>

#include <limits>
#include <unordered_set>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formula/formula.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

// Which copy of `item` the name is, from 0.
std::optional<int> copy_named(const Item& item, std::string_view name) {
    if (!item.has(key::repeat_count)) return name == item.name ? std::optional(0) : std::nullopt;
    if (name.size() <= item.name.size() + 1) return std::nullopt;
    const int number = parse_whole<int>(name.substr(item.name.size() + 1)).value_or(0);
    if (number < 1 || number > copy_count(item) || name != copy_name(item, number - 1)) return std::nullopt;
    return number - 1;
}

std::optional<int> point_number(std::string_view text) {
    return text.empty() ? 0 : lower_case(text) == "hub" ? -1 : parse_whole<int>(text);
}

bool is_centre(std::string_view text) { return lower_case(text) == "centre" || lower_case(text) == "center"; }

// "drop_half" of "drop_half2".
std::string_view without_number(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

}  // namespace

const Item* Names::item(ItemId id) const {
    const Item* changed = overrides_ != nullptr ? overrides_->find(id) : nullptr;
    return changed != nullptr ? changed : scene_.find(id);
}

const Item* Names::item(std::string_view name, Kind kind) const {
    const Item* found = item(name);
    return found != nullptr && found->kind == kind ? found : nullptr;
}

const Item& Names::single(Kind kind) const {
    const Item* found = item(name_of(kind), kind);
    return found != nullptr ? *found : blank_single(kind);
}

Items Names::mentioning(ItemId id) const {
    Items users = scene_.mentioning(id, false);
    if (overrides_ == nullptr) return users;
    for (const Item*& user : users) user = item(user->id());
    const std::unordered_set<const Item*> known(users.begin(), users.end());
    std::ranges::copy_if(overrides_->mentioning(id), std::back_inserter(users),
                         [&](const Item* user) { return !known.contains(user); });
    return users;
}

const Item* Names::later_body(std::string_view name) const {
    const auto [entry, is_new] = later_.try_emplace(id_of(name));
    std::optional<Item>& body = entry->second;
    if (is_new) {
        for (const Item* trigger : scene_.making(name))
            if (!body && trigger->has(key::add_name)) body = added_body(*trigger);
        int splits = 0;
        for (const Item* trigger :
             without_number(name).ends_with(half_name("")) ? scene_.making(without_number(name)) : Items())
            if (!body && trigger->has(key::split) && name == half_name((*trigger)[key::split].text(), ++splits))
                body = Item{Kind::body, std::string(name)}.set(key::shape, "blob");
    }
    return body ? &*body : nullptr;
}

Names::Body Names::body(std::string_view name) const {
    for (const bool later : {false, true}) {
        for (const std::string_view stem : {name, name.substr(0, name.rfind('_'))}) {
            const Item* found = item(stem, Kind::body);
            if (found == nullptr && later) found = later_body(stem);
            if (const std::optional<int> copy = found != nullptr ? copy_named(*found, name) : std::nullopt)
                return {found, *copy};
        }
    }
    return {};
}

Ref Names::ref(std::string_view text) const {
    const std::string_view name = named_in(text), which = text.substr(std::min(name.size() + 1, text.size()));
    const int point = is_centre(which) ? Ref::centre : point_number(which).value_or(std::numeric_limits<int>::max());
    const Body found = item(name) != nullptr ? Body{} : body(name);
    return found.item != nullptr && found.item->name != name ? Ref{found.item->id(), found.copy, point}
                                                             : Ref{id_of(name), Ref::every_copy, point};
}

bool Names::refers_to(Refers refers, std::string_view reference, const Item& target) const {
    if (refers == Refers::material && target.kind != Kind::material) return false;
    const std::string_view name = named_in(reference);
    if (name == target.name) return true;
    const bool its_half = target.kind == Kind::body && without_number(name) == half_name(target.name);
    return (its_half && item(name) == nullptr) || copy_named(target, name).has_value();
}

Result<Names::Point> Names::point(std::string_view text) const {
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::string_view name = text.substr(0, colon), which = text.substr(std::min(colon + 1, text.size()));
    const Body found = body(name);
    if (found.item == nullptr) return unknown(name, Kind::body);
    if (colon == text.size()) return Point{found, 0};
    if (lower_case(which) == "hub" && Settings(*this, *found.item).is_plate())
        return Error{fmt::format("'{0}' is an elastic plate, which has no hub; a joint can end on {0}:centre", name)};
    if (lower_case(which) == "hub" && !(*found.item)[key::hub].flag())
        return Error{fmt::format("'{}' has no hub; a blob gets one from hub = true", name)};
    const auto [counted, is_new] = point_counts_.try_emplace(found.item);
    if (is_new) counted->second = point_count(*this, *found.item);
    const std::optional<int> index = point_index(which, counted->second);
    if (!index)
        return Error{fmt::format("'{}' has no point '{}'; its points are 0 to {}", name, which, counted->second - 1)};
    return Point{found, *index};
}

Result<Names::Point> Names::end(std::string_view text) const {
    if (text == "world") return Point{};
    const std::string_view name = named_in(text);
    if (name == text || text[name.size()] != ':' || !is_centre(text.substr(name.size() + 1))) return point(text);
    return Point{TRY(point(name)).body, Ref::centre};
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
    if (kind == Kind::material) std::ranges::copy(predefined_material_names(), std::back_inserter(known));
    return {fmt::format("there is no {} named '{}'{}", name_of(kind), name, suggestion(name, known))};
}

std::string half_name(const std::string& blob, int number) {
    return blob + "_half" + (number > 1 ? std::to_string(number) : "");
}

std::optional<int> point_index(std::string_view text, int count) {
    const std::optional<int> index = point_number(text);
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

std::string with_names_changed(const std::string& text, const std::function<std::string(const std::string&)>& change) {
    // It may be exactly a quantity, alone or against a number, of something whose name a formula would read as several
    // words.
    const std::size_t sign = text.find_last_of("<>");
    const std::string left(sign == text.npos ? text : trimmed(std::string_view(text).substr(0, sign)));
    const std::size_t dot = left.find('.');
    if (dot != left.npos && left.find('.', dot + 1) == left.npos && formula::is_name(left.substr(dot + 1)) &&
        (sign == text.npos || !formula::is_name(left))) {
        if (std::string other = change(left); other != left)
            return other.empty() || sign == text.npos ? other : other + " " + text.substr(sign);
    }
    const auto parsed = formula::Formula::parse(text);
    const auto* const formula = std::get_if<formula::Formula>(&parsed);
    std::string changed;
    std::size_t done = 0;
    for (const auto [index, begin, end] :
         formula != nullptr ? formula->mentions() : std::span<const formula::Mention>()) {
        const std::string& name = formula->names()[index];
        const std::string other = name.find('.') == name.npos ? name : change(name);
        if (other.empty()) return {};
        if (other != name) changed.append(text, done, begin - done).append(formula::spelled(other)), done = end;
    }
    return changed.append(text, done);
}

void change_references(Item& item, const std::function<std::string(Refers, const std::string&)>& change) {
    Item changed;
    for_each_reference(item, [&](const Field& field, Refers refers, const std::string& text) {
        const auto change_name = [&](const std::string& name) { return change(refers, name); };
        std::string replacement =
            refers >= Refers::quantity ? with_names_changed(text, change_name) : change_name(text);
        if (refers == Refers::law && replacement != text && !replacement.empty() && formula::is_name(text))
            replacement = formula::spelled(replacement);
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

void rename_in(Item& user, const Names& names, const Item& item, const std::string& name) {
    change_references(user, [&](Refers refers, const std::string& text) {
        return names.refers_to(refers, text, item) ? name + text.substr(item.name.size()) : text;
    });
}

void standardise(Item& item) {
    // Which other keys apply depends on the shape.
    for (const Key key : {Key(key::shape), key::add_shape, Key(key::kind)})
        if (item[key].is_text()) item.set(key, lower_case(item[key].text()));
    for (Field& field : item.fields) {
        const Parameter* parameter = find_parameter(item, field.key);
        if (parameter == nullptr ||
            (parameter->words.empty() && !holds_text(field.value) && parameter->refers != Refers::law))
            continue;
        if (Result<Value> standard = conformed(*parameter, field.value)) field.value = *std::move(standard);
    }
}

}  // namespace wobble::scene
