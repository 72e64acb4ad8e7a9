#include <wobble/scene/revision.hpp>

#include <algorithm>

#include <wobble/scene/check.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::scene {
namespace {

// One key at a time where the item is sound after each, since a run can then keep its motion.
void turn_into(const Scene& scene, const Item& before, const Item& after, Edits& edits) {
    std::vector<Edit> steps;
    for (const Field& field : before.fields)
        if (!after.has(field.key)) steps.push_back({after.name, field.key, {}});
    for (const Field& field : after.fields)
        if (before[field.key] != field.value) steps.push_back({after.name, field.key, field.value});
    Item between = before;
    const auto stays_sound = [&](const Edit& step) {
        return &step == &steps.back() || static_cast<bool>(check_item(between.set(step.key, step.value)));
    };
    if (std::ranges::all_of(steps, stays_sound)) return void(edits.insert(edits.end(), steps.begin(), steps.end()));
    edits.emplace_back(Erase{before.name});
    edits.emplace_back(Insert{after, scene.index_of(before)});
}

}  // namespace

void Revision::touch(const std::string& name) {
    if (known_.insert(name).second) touched_.push_back(name);
}

void Revision::put(Item item) {
    // Its pins may yet be moved to suit a new shape.
    const Result<Item> sound = sound_item(Item(item).set(key::pinned, {}).set(key::drive_points, {}));
    if (!sound) return refuse(sound.error().cause);
    item.name = sound->name;
    standardise(item);
    touch(item.name);
    scene_.put(std::move(item));
}

std::string Revision::add(std::string_view stem, Item item) {
    std::string name = item.name = scene_.unused_name(stem);
    put(std::move(item));
    return name;
}

void Revision::set(const std::string& name, Key key, Value value) {
    std::optional<Item> item = scene_.find(name) != nullptr ? *scene_.find(name) : implied_item(name);
    if (!item) return refuse("nothing is named '" + name + "'");
    if ((*item)[key] != value) put(std::move(item->set(key, std::move(value))));
}

void Revision::erase(const std::string& name) {
    touch(name);
    scene_.erase(id_of(name));
}

void Revision::refuse(std::string cause) {
    if (!refusal_) refusal_ = Error{std::move(cause)};
}

Result<Edits> Revision::edits() const {
    if (refusal_) return *refusal_;
    Items items;
    for (const std::string& name : touched_)
        if (const Item* item = scene_.find(name)) items.push_back(item);
    // A joint is made where its bodies are, so they go first.
    std::ranges::stable_sort(items, {}, &Item::kind);
    Edits edits;
    for (const Item* item : items) {
        if (const Item* before = first_.find(item->name))
            turn_into(first_, *before, *item, edits);
        else
            edits.emplace_back(Insert{*item});
    }
    for (const std::string& name : touched_)
        if (scene_.find(name) == nullptr && first_.find(name) != nullptr) edits.emplace_back(Erase{name});
    return edits;
}

bool is_replacement(std::span<const SceneEdit> edits) {
    const auto* erase = edits.size() >= 2 ? std::get_if<Erase>(edits.data()) : nullptr;
    const auto* insert = erase != nullptr ? std::get_if<Insert>(&edits[1]) : nullptr;
    return insert != nullptr && insert->item.name == erase->name;
}

}  // namespace wobble::scene
