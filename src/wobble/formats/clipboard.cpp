#include <algorithm>
#include <unordered_set>

#include <wobble/formats/scene_file.hpp>
#include <wobble/formats/toml/reader.hpp>
#include <wobble/formats/toml/writer.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/joints.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::formats {
namespace {

using scene::Item;
using scene::Kind;

bool can_be_pasted(const Item& item) {
    return item.kind >= Kind::material && item.kind != Kind::force && item.kind != Kind::event;
}

void move_by(Item& item, Vec2d offset) {
    if (offset == Vec2d{}) return;
    if (item.kind == Kind::joint ? item.has(key::at)
                                 : find_parameter(item, key::at) != nullptr && !item.has(key::follow))
        item.set(key::at, item[key::at].vector() + offset);
    if (std::vector<Vec2d> anchors = item[key::anchors].points(); !anchors.empty()) {
        for (std::size_t end = 0; end < 2; ++end)
            anchors[end] += item[key::ends].list()[end].text() == "world" ? offset : Vec2d{};
        item.set(key::anchors, anchors);
    }
    if (std::vector<Vec2d> pulleys = pulleys_of(item); !pulleys.empty()) {
        for (Vec2d& pulley : pulleys) pulley += offset;
        item.set(key::over, pulleys);
    }
}

// Copies share a glue, a group or an assembly with each other, and not with what they were copied from.
void renew(scene::Key key, std::vector<Item>& items, const scene::Scene& into) {
    std::unordered_set<std::string> in_use;
    for (const Item* item : into.items())
        if (item->has(key)) in_use.insert(to_text((*item)[key]));
    std::unordered_map<std::string, std::string> renewed;
    for (Item& item : items)
        if (const std::string shared = to_text(item[key]); in_use.contains(shared))
            item.set(key, renewed.try_emplace(shared, item.name).first->second);
}

}  // namespace

std::string copy_items(const scene::Scene& scene, std::span<const std::string> names) {
    const scene::Names index(scene);
    std::unordered_set<const Item*> chosen;
    for (const std::string& name : names) chosen.insert(index.item(name));
    for (const Item* joint : scene.all(Kind::joint)) {
        std::vector<std::string> ends = wheels_of(*joint);
        std::ranges::remove_copy((*joint)[key::ends].texts(), std::back_inserter(ends), "world");
        const bool inside = std::ranges::all_of(
            ends, [&](const std::string& end) { return chosen.contains(index.body(scene::named_in(end)).item); });
        if (inside)
            chosen.insert(joint);
        else
            chosen.erase(joint);
    }
    for (const Item* control : scene.all(Kind::control))
        for_each_reference(*control, [&](const scene::Field&, scene::Refers, const std::string& text) {
            const Item* target = index.item(scene::named_in(text));
            if (target != nullptr && chosen.contains(target) && can_be_pasted(*target)) chosen.insert(control);
        });
    for (const Item* item : scene.items())
        if (chosen.contains(item)) chosen.insert(index.item((*item)[key::material].text(), Kind::material));
    std::string text;
    for (const Item* item : scene.items())
        if (chosen.contains(item) && can_be_pasted(*item)) text += (text.empty() ? "" : "\n") + item_text(*item, true);
    return text;
}

Result<std::vector<Item>> paste_items(const scene::Scene& into, std::string_view text, Vec2d offset) {
    std::vector<Item> items = TRY(in_file("the pasted text", parse_items(text)));
    const scene::Names names(into);
    // A material that the scene has already is shared, not copied.
    std::erase_if(items, [&](const Item& item) {
        return !can_be_pasted(item) ||
               (item.kind == Kind::material && names.item(item.name, Kind::material) != nullptr);
    });

    if (items.empty()) return Error{"the pasted text holds no body, joint or solid"};

    std::unordered_set<std::string> used;
    for (const Item& item : items) used.insert(item.name);
    std::unordered_map<std::string, int> last_number;
    const scene::Scene nothing;
    for (Item& item : items) {
        standardise(item);
        if (item.name.empty() || names.taken(item.name)) {
            std::string stem = item.name.substr(0, item.name.find_last_not_of("0123456789") + 1), name;
            if (stem.empty()) stem = name_of(item.kind);
            do name = stem + std::to_string(++last_number[stem]);
            while (names.taken(name) || !used.insert(name).second);
            for (Item& user : items)
                if (!item.name.empty()) rename_in(user, nothing, item, name);
            item.name = name;
        }
        TRY(in_file("the pasted text", check_item(item)));
        move_by(item, offset);
    }
    for (const scene::Key key : std::array<scene::Key, 3>{key::glue, key::group, key::assembly})
        renew(key, items, into);
    return items;
}

}  // namespace wobble::formats
