#include <wobble/scene/item.hpp>

#include <algorithm>
#include <array>

#include <xxhash.h>

namespace wobble::scene {

ItemId id_of(std::string_view name) { return static_cast<ItemId>(XXH3_64bits(name.data(), name.size())); }

std::string_view name_of(Kind kind) {
    constexpr std::array<std::string_view, kind_count> names{
        "scene", "world", "view",  "game",   "tiles", "constants", "material", "body",
        "joint", "solid", "fluid", "sensor", "force", "label",     "event",    "control"};
    return names[static_cast<std::size_t>(kind)];
}

const Value& Item::operator[](Key key) const {
    static const Value none;
    for (const Field& field : fields)
        if (field.key == key) return field.value;
    return none;
}

std::string_view Item::variety() const {
    if (kind != Kind::joint) return (*this)[key::shape].text();
    return has(key::kind) ? std::string_view((*this)[key::kind].text()) : "link";
}

Item& Item::set(Key key, Value value) {
    const auto field = std::ranges::find_if(fields, [&](const Field& f) { return f.key == key; });
    if (field == fields.end()) {
        if (!value.empty()) fields.push_back({key, std::move(value)});
    } else if (value.empty()) {
        fields.erase(field);
    } else {
        if (field->value != value) field->formulas.clear();
        field->value = std::move(value);
    }
    return *this;
}

bool Item::operator==(const Item& other) const {
    return kind == other.kind && name == other.name && fields.size() == other.fields.size() &&
           std::ranges::all_of(fields, [&](const Field& f) { return f.value == other[f.key]; });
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
    const Vec2d count = item[key::repeat_count].vector({1, 1});
    return Value(count.x * count.y).integer(limits::points);
}

std::string copy_name(const std::string& name, int copy) { return name + "_" + std::to_string(copy + 1); }

std::string copy_name(const Item& item, int copy) {
    return item.has(key::repeat_count) ? copy_name(item.name, copy) : item.name;
}

Vec2d copy_offset(const Item& item, int copy) {
    const int columns = static_cast<int>(item[key::repeat_count].vector({1, 1}).x);
    const int column = copy % columns, row = copy / columns;
    const Vec2d step = item[key::repeat_step].vector({1, 1});
    return {step.x * column, step.y * row};
}

Item added_body(const Item& trigger) {
    Item body{Kind::body, trigger[key::add_name].text(), {}, trigger.line};
    for (const Field& field : trigger.fields)
        if (field.key.is_added() && field.key != key::add_name)
            body.fields.push_back({field.key.added(false), field.value, field.line});
    return body;
}

}  // namespace wobble::scene
