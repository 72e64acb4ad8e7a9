#include <wobble/session/bulk_edits.hpp>

#include <unordered_set>

#include <wobble/scene/check.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/session/referents.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;
using scene::Scene;

bool is_part(const Item& item) { return item.kind >= Kind::body && item.kind <= Kind::solid; }

// Whether the item may join a pass that began with one of the kind `first`.
bool joins(const Item& item, std::optional<Kind>& first) {
    if (!first) first = item.kind;
    return item.kind == *first && is_part(item);
}

Commands erase_leading(Scene& scene, CommandSpan edits) {
    Commands inverses;
    std::optional<Kind> kind;
    auto item = scene.items.rbegin();
    for (const scene::Command& edit : edits) {
        const auto* erase = std::get_if<scene::Erase>(&edit);
        if (erase == nullptr) break;
        item = std::find_if(item, scene.items.rend(), [&](const Item& each) { return each.name == erase->name; });
        if (item == scene.items.rend() || !joins(*item, kind)) break;
        inverses.emplace_back(scene::Insert{std::exchange(*item, {}), static_cast<int>(&*item - scene.items.data())});
    }
    std::erase_if(scene.items, [](const Item& each) { return each.name.empty(); });
    return inverses;
}

// The leading Inserts that are sound and in order, each with its item in standard form and the index it will have.
std::vector<scene::Insert> sound_inserts(const Scene& scene, CommandSpan edits) {
    const scene::Names names(scene);
    std::vector<scene::Insert> inserts;
    std::unordered_set<std::string_view> new_names;
    std::optional<Kind> kind;
    for (const scene::Command& edit : edits) {
        const auto* insert = std::get_if<scene::Insert>(&edit);
        if (insert == nullptr || !joins(insert->item, kind)) break;
        const Item& item = insert->item;
        const int end = static_cast<int>(scene.items.size() + inserts.size());
        const int index = insert->index < 0 ? end : std::min(insert->index, end);
        const bool moves_a_body = item.kind == Kind::joint && item.has("angle");
        if (moves_a_body || (!inserts.empty() && index <= inserts.back().index)) break;
        Result<Item> sound = sound_item(item);
        if (!sound || names.item(item.name) != nullptr || !new_names.insert(item.name).second) break;
        inserts.push_back({*std::move(sound), index});
    }
    return inserts;
}

// Leaves out the first that something refers to, and all after it.
void keep_unreferred(const Scene& scene, std::vector<scene::Insert>& inserts) {
    Referents coming;
    for (const scene::Insert& insert : inserts) coming.add(insert.item);
    std::unordered_set<const Item*> referred;
    const auto note = [&](const scene::Field&, scene::Refers refers, const std::string& text) {
        referred.insert(coming.find(refers, text));
    };
    for (const Item& user : scene.items) for_each_reference(user, note);
    for (const scene::Insert& insert : inserts) for_each_reference(insert.item, note);
    inserts.erase(std::ranges::find_if(inserts, [&](const auto& each) { return referred.contains(&each.item); }),
                  inserts.end());
}

Result<Commands> insert_leading(Scene& scene, CommandSpan edits) {
    std::vector<scene::Insert> inserts = sound_inserts(scene, edits);
    if (inserts.size() > 1) keep_unreferred(scene, inserts);
    Commands inverses;
    if (inserts.size() <= 1) return inverses;

    std::vector<Item> old = std::exchange(scene.items, {});
    auto next = old.begin();
    for (scene::Insert& insert : inserts) {
        while (std::ssize(scene.items) < insert.index) scene.add(std::move(*next++));
        inverses.emplace_back(scene::Erase{scene.add(std::move(insert.item)).name});
    }
    while (next != old.end()) scene.add(std::move(*next++));
    if (const Status size = check_limits(scene); !size) {
        erase_leading(scene, Commands(inverses.rbegin(), inverses.rend()));
        return Error{size.error().cause};
    }
    return inverses;
}

Commands change_leading(Scene& scene, CommandSpan edits) {
    const scene::Names names(scene);
    Commands inverses;
    for (const scene::Command& command : edits) {
        const auto* edit = std::get_if<scene::Edit>(&command);
        const Item* item = edit != nullptr && edit->key != "name" ? names.item(edit->name) : nullptr;
        if (item == nullptr || !is_part(*item)) break;
        Result<Item> changed = with_value(*item, edit->key, edit->value);
        if (!changed || is_larger(*changed, *item)) break;
        inverses.emplace_back(scene::Edit{edit->name, edit->key, (*item)[edit->key]});
        scene.items[static_cast<std::size_t>(item - scene.items.data())].fields = std::move(changed->fields);
    }
    return inverses;
}

}  // namespace

Result<Commands> apply_leading(Scene& scene, CommandSpan edits) {
    if (edits.size() > 1 && edits[0].index() == edits[1].index()) {
        Result<Commands> inverses = std::holds_alternative<scene::Erase>(edits[0])    ? erase_leading(scene, edits)
                                    : std::holds_alternative<scene::Insert>(edits[0]) ? insert_leading(scene, edits)
                                                                                      : change_leading(scene, edits);
        if (!inverses || !inverses->empty()) return inverses;
    }
    Result<scene::Command> inverse = apply_edit(scene, edits.front());
    if (!inverse) return inverse.error();
    return Commands{*std::move(inverse)};
}

}  // namespace wobble::session
