#include <wobble/session/erasing.hpp>

#include <wobble/scene/settings.hpp>
#include <wobble/session/referents.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;
using scene::Refers;

// A table such as [world] or a predefined material is still there once it is erased, with its defaults.
bool vanishes(const Item& item) {
    if (item.kind == Kind::material) return scene::predefined_material(item.name) == nullptr;
    return !is_single(item.kind) || item.kind == Kind::tiles;
}

bool needs_any(const Item& user, const Referents& gone) {
    bool needs = false;
    for_each_reference(user, [&](const scene::Field&, Refers refers, const std::string& text) {
        needs = needs || (refers != Refers::material && gone.find(refers, text) != nullptr);
    });
    return needs && !is_single(user.kind);
}

void unname(const Item& user, const Referents& gone, Commands& edits) {
    std::vector<std::string> keys;
    for_each_reference(user, [&](const scene::Field& field, Refers refers, const std::string& text) {
        if (gone.find(refers, text) != nullptr && (keys.empty() || keys.back() != field.key)) keys.push_back(field.key);
    });
    if (keys.empty()) return;
    Item mended = user;
    change_references(mended,
                      [&](Refers refers, const std::string& text) { return gone.find(refers, text) ? "" : text; });
    for (const std::string& key : keys) edits.emplace_back(scene::Edit{user.name, key, mended[key]});
}

}  // namespace

Commands erasure_of(const scene::Scene& scene, std::vector<const Item*> items) {
    Referents gone;
    for (const Item* item : items)
        if (vanishes(*item)) gone.add(*item);
    for (std::size_t known = 0; std::exchange(known, items.size()) < items.size();)
        for (const Item& user : scene.items)
            if (needs_any(user, gone) && gone.add(user)) items.push_back(&user);

    Commands edits;
    for (const Item& user : scene.items)
        if (!gone.has(user)) unname(user, gone, edits);
    // Undo then puts bodies back before their joints, and each kind shares one pass in either direction.
    std::ranges::sort(items, std::greater(), [](const Item* item) { return std::pair(item->kind, item); });
    items.erase(std::unique(items.begin(), items.end()), items.end());
    for (const Item* item : items) edits.emplace_back(scene::Erase{item->name});
    return edits;
}

}  // namespace wobble::session
