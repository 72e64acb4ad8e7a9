#include <wobble/session/overrides.hpp>

#include <wobble/scene/check.hpp>

namespace wobble::session {

using scene::Item;
using scene::ItemChange;

ItemChange Overrides::follow(const scene::Change& change) {
    const ItemChange& what = change.what;
    const auto* edit = std::get_if<scene::Edit>(&change.edit);
    const bool renames = what.renamed_from != scene::ItemId::none;
    std::optional<Item> own;
    if (const Item* found = edit != nullptr ? items_.find(edit->name) : nullptr) own = *found;
    drop(what.item);
    if (renames) {
        drop(what.renamed_from);
        rename(items_, *scene_.find(what.renamed_from), edit->value.text());
    }
    scene_ = change.scene;
    if (!own) return what;
    if (renames)
        own->name = edit->value.text();
    else
        own->set(edit->key, edit->value);
    // Where the two cannot go together, the item is made anew, as the user has it.
    return put(*std::move(own)) ? what : ItemChange{ItemChange::reshaped, what.kind, what.item, what.renamed_from};
}

Result<ItemChange> Overrides::set(const scene::Set& set) {
    const Result<scene::Path> path = resolve(names(), set.path);
    scene::Value whole = TRY(path ? whole_value(names(), *path, set.value) : path.error());
    const Item* found = names().item(path->name);
    std::optional<Item> item = found != nullptr ? *found : scene::implied_item(path->name);
    if (!item) return Error{"nothing is named '" + path->name + "'"};
    const ItemChange change = change_of(*item, path->key);
    TRY(put(std::move(item->set(path->key, std::move(whole)))));
    return change;
}

Result<ItemChange> Overrides::add(Item item) {
    const ItemChange change{ItemChange::inserted, item.kind, item.id()};
    TRY(put(std::move(item)));
    return change;
}

std::string Overrides::unused_name(const std::string& stem) {
    int taken = numbers_taken_.find(stem) != nullptr ? *numbers_taken_.find(stem) : 0;
    while (names().taken(stem + std::to_string(taken + 1))) ++taken;
    numbers_taken_.set(stem, taken);
    return stem + std::to_string(taken + 1);
}

Status Overrides::put(Item item) {
    Item sound = TRY(sound_item(std::move(item)));
    if (sound.kind == scene::Kind::body) TRY(check_points(names(), sound));
    const Item* old = names().item(sound.id());
    const scene::Census replaced = old != nullptr ? total_size(*old) : scene::Census{};
    // What an event adds is counted when it does.
    scene::Census total = scene_.census();
    for (const scene::Census& more : {items_.census(), total_size(sound)}) total.add(more);
    for (const scene::Census& less : {scene_.later_census(), all_hidden_, replaced}) total.add(less, -1);
    TRY(check_total(total));
    if (items_.find(sound.id()) == nullptr) {
        hidden_.set(sound.id(), replaced);
        all_hidden_.add(replaced);
    }
    items_.put(std::move(sound));
    return {};
}

void Overrides::forget(scene::ItemId id) {
    const Item* const added = scene_.find(id) == nullptr ? items_.find(id) : nullptr;
    if (added != nullptr && scene_.making(added->name).empty()) drop(id);
}

void Overrides::drop(scene::ItemId id) {
    if (const scene::Census* size = hidden_.find(id)) all_hidden_.add(*size, -1);
    hidden_.erase(id);
    items_.erase(id);
}

}  // namespace wobble::session
