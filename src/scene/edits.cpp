#include <wobble/scene/edits.hpp>

#include <fmt/format.h>

#include <wobble/scene/check.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

Error taken(const std::string& name) { return {fmt::format("the name '{}' is taken", name)}; }
Error missing(const std::string& name) { return {fmt::format("nothing is named '{}'", name)}; }

// Counting a whole scene for each of many small items would make pasting them quadratic. Counting for every 64th lets
// it pass a limit by only a few thousand points, which check() still refuses.
Status check_limits_after(const Scene& scene, const Item& inserted) {
    constexpr std::size_t every = 64;
    constexpr double small = 100;
    const Census size = total_size(inserted);
    return size.points + size.joints > small || scene.items.size() % every == 0 ? check_limits(scene) : Status{};
}

Result<Command> insert(Scene& scene, Item given, int index) {
    Result<Item> item = sound_item(std::move(given));
    if (!item) return item.error();
    if (scene.find(item->name) != nullptr) return taken(item->name);
    const auto place = index < 0 || index > std::ssize(scene.items) ? scene.items.end() : scene.items.begin() + index;
    const auto inserted = scene.items.insert(place, *std::move(item));
    if (Status size = check_limits_after(scene, *inserted); !size) {
        scene.items.erase(inserted);
        return Error{size.error().cause};
    }
    return Command(Erase{inserted->name});
}

Result<Command> erase(Scene& scene, const std::string& name) {
    Item* item = scene.find(name);
    if (item == nullptr) return missing(name);
    Insert inverse{std::move(*item), static_cast<int>(item - scene.items.data())};
    scene.items.erase(scene.items.begin() + inverse.index);
    return Command(std::move(inverse));
}

Result<Command> rename(Scene& scene, Item& item, const std::string& name) {
    const Item before = item;
    Item renamed = item;
    renamed.name = name;
    if (Status valid = check_item(renamed); !valid) return Error{valid.error().cause};
    if (name != item.name && Names(scene).taken(name)) return taken(name);
    // Either way round, its users would gain or lose the predefined keys, and a rename back could not tell them apart.
    if (item.kind == Kind::material &&
        (predefined_material(name) != nullptr || predefined_material(item.name) != nullptr))
        return Error{"a predefined material keeps its name"};
    rename_references(scene.items, before, name);
    item.name = name;
    return Command(Edit{name, "name", before.name});
}

Result<Command> change(Scene& scene, const Edit& edit) {
    Item* item = scene.find(edit.name);
    if (item == nullptr) {
        std::optional<Item> implied = implied_item(edit.name);
        if (!implied) return missing(edit.name);
        return insert(scene, implied->set(edit.key, edit.value), -1);
    }
    if (edit.key == "name" && item->kind != Kind::scene) return rename(scene, *item, edit.value.text());

    Result<Item> other = with_value(*item, edit.key, edit.value);
    if (!other) return other.error();
    std::swap(*item, *other);
    if (is_larger(*item, *other))
        if (Status size = check_limits(scene); !size) {
            *item = *std::move(other);
            return Error{size.error().cause};
        }
    return Command(Edit{edit.name, edit.key, (*other)[edit.key]});
}

}  // namespace

Result<Command> apply_edit(Scene& scene, const Command& edit) {
    if (const auto* changed = std::get_if<Edit>(&edit)) return change(scene, *changed);
    if (const auto* inserted = std::get_if<Insert>(&edit)) return insert(scene, inserted->item, inserted->index);
    if (const auto* erased = std::get_if<Erase>(&edit)) return erase(scene, erased->name);
    return Error{"that command does not edit the scene"};
}

Result<Item> sound_item(Item item) {
    if (is_single(item.kind)) item.name = name_of(item.kind);
    standardise(item);
    if (Status valid = check_item(item); !valid) return Error{valid.error().cause};
    return item;
}

Result<Item> with_value(Item item, std::string_view key, Value value) {
    return sound_item(std::move(item.set(key, std::move(value))));
}

bool is_larger(const Item& item, const Item& other) {
    const Census size = total_size(item), others = total_size(other);
    return size.points > others.points || size.joints > others.joints;
}

std::optional<Item> implied_item(std::string_view name) {
    for (Kind kind : {Kind::scene, Kind::world, Kind::view, Kind::game, Kind::tiles})
        if (name == name_of(kind)) return blank_single(kind);
    if (predefined_material(name) != nullptr) return Item{Kind::material, std::string(name)};
    return std::nullopt;
}

bool is_starting(const Scene& scene, const Edit& edit) {
    const std::optional<Item> implied = implied_item(edit.name);
    const Item* item = scene.find(edit.name);
    if (item == nullptr && !implied) return false;
    const Parameter* parameter = find_parameter(item != nullptr ? *item : *implied, edit.key);
    return parameter != nullptr && parameter->starting;
}

void rename_references(std::vector<Item>& items, const Item& item, const std::string& name) {
    for (Item& user : items)
        change_references(user, [&](Refers refers, const std::string& text) {
            return refers_to(refers, text, item) ? name + text.substr(item.name.size()) : text;
        });
}

}  // namespace wobble::scene
