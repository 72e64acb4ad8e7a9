#include <wobble/session/indexed_scene.hpp>

#include <wobble/scene/edits.hpp>
#include <wobble/session/referents.hpp>

namespace wobble::session {

using scene::Item;
using scene::Kind;

void IndexedScene::Index::note(const Item& item, std::size_t at) {
    directory.indices.emplace(item.name, at);
    if (item.has("material")) mentions[item["material"].text()].insert(at);
    if (item.has("glue")) mentions[to_text(item["glue"])].insert(at);
    for (const scene::Value& end : item["ends"].list()) {
        const std::string_view name = scene::named_in(end.text());
        for (const std::string_view stem : {name, name.substr(0, name.rfind('_'))})
            mentions[std::string(stem)].insert(at);
    }
}

const IndexedScene::Index& IndexedScene::index() {
    if (index_) return **index_;
    Index& made = index_.emplace().change();
    made.directory.indices.reserve(scene_->items.size());
    made.directory.later = std::make_shared<const scene::LaterBodies>(later_bodies_of(*scene_));
    for (std::size_t at = 0; const Item& item : scene_->items) {
        made.note(item, at++);
        // What an event adds is counted when it does.
        if (item.kind < Kind::event) static_cast<void>(made.size.add(total_size(item)));
    }
    return made;
}

Result<Commands> IndexedScene::apply_leading(CommandSpan edits) {
    const auto* edit = std::get_if<scene::Edit>(&edits.front());
    const Item* item = edit != nullptr ? names().item(edit->name) : nullptr;
    if (item != nullptr && item->kind < Kind::event && edit->key != "name") {
        Commands inverse{scene::Edit{edit->name, edit->key, (*item)[edit->key]}};
        const Status changed = put(Item(*item).set(edit->key, edit->value));
        if (!changed) return changed.error();
        return inverse;
    }
    if (edit != nullptr && item == nullptr && !scene::implied_item(edit->name))
        return Error{"nothing is named '" + edit->name + "'"};
    Result<Commands> inverses = session::apply_leading(scene_.change(), edit != nullptr ? edits.first(1) : edits);
    if (inverses) index_.reset();
    return inverses;
}

Status IndexedScene::put(Item item) {
    Result<Item> sound = sound_item(std::move(item));
    if (!sound) return sound.error();
    const Item* old = names().item(sound->name);
    const scene::Census was = old != nullptr ? total_size(*old) : scene::Census{}, now = total_size(*sound);
    scene::SizeTotal size = index().size;
    if (Status fits = size.add({now.points - was.points, now.joints - was.joints}); !fits) return fits;

    const std::size_t at = old != nullptr ? static_cast<std::size_t>(old - scene_->items.data()) : scene_->items.size();
    // Most changes leave the index as it is, and so shared with the snapshots.
    const auto differs = [&](const char* key) { return (*old)[key] != (*sound)[key]; };
    if (old == nullptr || now.points != was.points || now.joints != was.joints || differs("material") ||
        differs("glue") || differs("ends")) {
        index_->change().note(*sound, at);
        index_->change().size = size;
    }
    std::vector<Item>& items = scene_.change().items;
    (at < items.size() ? items[at] : items.emplace_back()) = *std::move(sound);
    return {};
}

std::string IndexedScene::unused_name(const std::string& stem) {
    index();
    int& taken = index_->change().numbers_taken[stem];
    while (names().taken(stem + std::to_string(taken + 1))) ++taken;
    return stem + std::to_string(taken + 1);
}

IndexedScene::Items IndexedScene::mentioning(const std::string& name,
                                             const std::function<bool(const Item&)>& still_does) {
    Items items;
    if (const auto found = index().mentions.find(name); found != index().mentions.end())
        for (const std::size_t at : found->second)
            if (still_does(scene_->items[at])) items.push_back(&scene_->items[at]);
    return items;
}

IndexedScene::Items IndexedScene::joints_on(const Item& body) {
    Referents alone;
    alone.add(body);
    return mentioning(body.name, [&](const Item& joint) { return alone.hold_an_end_of(joint); });
}

IndexedScene::Items IndexedScene::joints_above(const Item& body) {
    const auto body_at = [&](const Item& joint, std::size_t end) {
        return names().body(scene::named_in(joint["ends"].list()[end].text())).item;
    };
    std::set<const Item*> joints, visited;
    for (Items waiting{&body}; !waiting.empty();) {
        const Item* lower = waiting.back();
        waiting.pop_back();
        if (!visited.insert(lower).second) continue;
        for (const Item* joint : joints_on(*lower)) {
            if (!joint->has("angle") || body_at(*joint, 1) != lower) continue;
            joints.insert(joint);
            if (const Item* upper = body_at(*joint, 0)) waiting.push_back(upper);
        }
    }
    return {joints.begin(), joints.end()};
}

IndexedScene::Items IndexedScene::users_of(const std::string& material) {
    return mentioning(material, [&](const Item& item) { return item["material"].text() == material; });
}

IndexedScene::Items IndexedScene::glued_with(const scene::Value& glue) {
    return mentioning(to_text(glue), [&](const Item& item) { return item["glue"] == glue; });
}

}  // namespace wobble::session
