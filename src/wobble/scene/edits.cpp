#include <wobble/scene/edits.hpp>

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include <wobble/scene/check.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

Error taken(const std::string& name) { return {fmt::format("the name '{}' is taken", name)}; }
Error missing(const std::string& name) { return {fmt::format("nothing is named '{}'", name)}; }

// Each makes the edit in `change.scene`, and fills in the rest.
Status make(Change& change, const Insert& insert) {
    Item item = TRY(sound_item(insert.item));
    if (change.scene.find(item.name) != nullptr) return taken(item.name);
    change.inverse = Erase{item.name};
    change.what = {ItemChange::inserted, item.kind, item.id()};
    change.scene.put(std::move(item), insert.index);
    return {};
}

Status make(Change& change, const Erase& erase) {
    const Item* item = change.scene.find(erase.name);
    if (item == nullptr) return missing(erase.name);
    change.inverse = Insert{*item, change.scene.index_of(*item)};
    change.what = {ItemChange::erased, item->kind, item->id()};
    change.scene.erase(item->id());
    return {};
}

Status make_rename(Change& change, const Item& item, const std::string& name) {
    if (Status valid = check_item(Item{item.kind, name, item.fields}); !valid) return Error{valid.error().cause};
    if (name != item.name && Names(change.scene).taken(name)) return taken(name);
    // Either way round, its users would gain or lose the predefined keys, and a rename back could not tell them apart.
    if (item.kind == Kind::material &&
        (predefined_material(name) != nullptr || predefined_material(item.name) != nullptr))
        return Error{"a predefined material keeps its name"};
    change.inverse = Edit{name, key::name, item.name};
    change.what = {ItemChange::tuned, item.kind, id_of(name), item.id()};
    rename(change.scene, item, name);
    return {};
}

Status make(Change& change, const Edit& edit) {
    if (change.scene.find(edit.name) == nullptr) {
        std::optional<Item> implied = implied_item(edit.name);
        return implied ? make(change, Insert{implied->set(edit.key, edit.value)}) : missing(edit.name);
    }
    const Item before = *change.scene.find(edit.name);
    if (edit.key == key::name && before.kind != Kind::scene && before.kind != Kind::constants)
        return make_rename(change, before, edit.value.text());
    Item after = TRY(sound_item(Item(before).set(edit.key, edit.value)));
    change.inverse = Edit{edit.name, edit.key, before[edit.key]};
    change.what = change_of(after, edit.key);
    change.scene.put(std::move(after));
    return {};
}

// A table such as [world] or a predefined material is still there once it is erased, with its defaults.
bool vanishes(const Item& item) {
    if (item.kind == Kind::material) return predefined_material(item.name) == nullptr;
    return !is_single(item.kind) || item.kind == Kind::tiles;
}

}  // namespace

Result<Change> apply_edit(Scene scene, const SceneEdit& edit) {
    Change change{edit, {}, std::move(scene)};
    TRY(std::visit([&](const auto& each) { return make(change, each); }, edit));
    TRY(check_total(change.scene.census()));
    return change;
}

bool could_break(const Change& change) {
    const auto* edit = std::get_if<Edit>(&change.edit);
    const Item* item = edit != nullptr ? change.scene.find(edit->name) : nullptr;
    const Parameter* parameter = item != nullptr ? find_parameter(*item, edit->key) : nullptr;
    if (parameter == nullptr || parameter->refers != Refers::nothing || is_trigger(item->kind)) return true;
    // A formula may need the value that has gone, and a plate has other points than a body of springs.
    if (edit->value.empty() || (edit->key == key::young && std::get_if<Edit>(&change.inverse) != nullptr &&
                                std::get<Edit>(change.inverse).value.empty()))
        return true;
    // Geometry can change how many points and copies there are; place and motion cannot.
    return parameter->starting && !edit->key.is_any(key::at, key::angle, key::velocity, key::spin);
}

Result<Item> sound_item(Item item) {
    if (is_single(item.kind)) item.name = name_of(item.kind);
    standardise(item);
    if (Status valid = check_item(item); !valid) return Error{valid.error().cause};
    return item;
}

std::optional<Item> implied_item(std::string_view name) {
    for (Kind kind : {Kind::scene, Kind::world, Kind::view, Kind::game, Kind::tiles})
        if (name == name_of(kind)) return blank_single(kind);
    if (is_handbook_material(name)) return *predefined_material(name);
    if (predefined_material(name) != nullptr) return Item{Kind::material, std::string(name)};
    return std::nullopt;
}

ItemChange change_of(const Item& item, Key key) {
    const Parameter* parameter = find_parameter(item, key);
    return {parameter != nullptr && parameter->starting ? ItemChange::reshaped : ItemChange::tuned, item.kind,
            item.id()};
}

void rename(Scene& scene, const Item& item, const std::string& name) {
    const Scene before = scene;
    for (const Item* old : before.mentioning(item.id())) {
        Item user = *old;
        rename_in(user, before, item, name);
        scene.put(std::move(user));
    }
    if (scene.find(item.name) == nullptr) return;
    Item renamed = *scene.find(item.name);
    const int index = scene.index_of(renamed);
    scene.erase(renamed.id());
    renamed.name = name;
    scene.put(std::move(renamed), index);
}

Edits erasure_of(const Scene& scene, Items items) {
    const Names names(scene);
    std::unordered_set<const Item*> gone;
    std::erase_if(items, [&](const Item* item) { return !gone.insert(item).second; });
    Scene mended = scene;
    for (std::size_t next = 0; next < items.size(); ++next) {
        const Item& item = *items[next];
        for (const Item* user : vanishes(item) ? scene.mentioning(item.id()) : Items()) {
            Item without = *mended.find(user->name);
            bool needs_it = false;
            change_references(without, [&](Refers refers, const std::string& text) {
                if (!names.refers_to(refers, text, item)) return text;
                const bool is_one_of_many = user->kind == Kind::force && refers == Refers::bodies;
                needs_it = needs_it || (refers != Refers::material && !is_single(user->kind) && !is_one_of_many);
                return std::string();
            });
            needs_it = needs_it || (user->kind == Kind::force && !check_item(without));
            if (!needs_it) mended.put(std::move(without));
            if (needs_it && gone.insert(user).second) items.push_back(user);
        }
    }
    Edits edits = edits_between(scene, mended).value();
    std::erase_if(edits, [&](const SceneEdit& edit) { return gone.contains(scene.find(std::get<Edit>(edit).name)); });
    // Undo then puts bodies back before their joints.
    std::vector<std::tuple<Kind, int, const Item*>> order;
    for (const Item* item : items) order.emplace_back(item->kind, scene.index_of(*item), item);
    std::ranges::sort(order, std::greater());
    for (const auto& [kind, index, item] : order) edits.emplace_back(Erase{item->name});
    return edits;
}

std::optional<Edits> edits_between(const Scene& from, const Scene& to) {
    if (from.is(to)) return Edits();
    if (from.size() != to.size()) return std::nullopt;
    // Only the order within a kind matters, and saving groups the kinds.
    Items old_items = from.items(), new_items = to.items();
    for (Items* items : {&old_items, &new_items}) std::ranges::stable_sort(*items, {}, &Item::kind);
    Edits edits;
    for (std::size_t i = 0; i < old_items.size(); ++i) {
        const Item &before = *old_items[i], &after = *new_items[i];
        if (&before == &after) continue;
        if (before.kind != after.kind || before.name != after.name) return std::nullopt;
        for (const Field& field : after.fields)
            if (before[field.key] != field.value) edits.emplace_back(Edit{after.name, field.key, field.value});
        for (const Field& field : before.fields)
            if (!after.has(field.key)) edits.emplace_back(Edit{after.name, field.key, {}});
    }
    return edits;
}

}  // namespace wobble::scene
