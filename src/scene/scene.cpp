#include <wobble/scene/scene.hpp>

#include <array>
#include <unordered_set>

#include <wobble/base/files.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::scene {

std::string_view name_of(Kind kind) {
    constexpr std::array<std::string_view, kind_count> names{"scene", "world", "view",  "game",  "tiles",  "material",
                                                             "body",  "joint", "solid", "event", "control"};
    return names[static_cast<std::size_t>(kind)];
}

const Value& Item::operator[](std::string_view key) const {
    static const Value none;
    for (const Field& field : fields)
        if (field.key == key) return field.value;
    return none;
}

Item& Item::set(std::string_view key, Value value) {
    const auto field = std::find_if(fields.begin(), fields.end(), [&](const Field& f) { return f.key == key; });
    if (field == fields.end()) {
        if (!value.empty()) fields.push_back({std::string(key), std::move(value)});
    } else if (value.empty()) {
        fields.erase(field);
    } else {
        field->value = std::move(value);
    }
    return *this;
}

bool Item::operator==(const Item& other) const {
    return kind == other.kind && name == other.name && fields.size() == other.fields.size() &&
           std::all_of(fields.begin(), fields.end(), [&](const Field& f) { return f.value == other[f.key]; });
}

const Item* Scene::find(std::string_view name) const {
    for (const Item& item : items)
        if (item.name == name) return &item;
    return nullptr;
}

Item* Scene::find(std::string_view name) { return const_cast<Item*>(std::as_const(*this).find(name)); }

std::vector<const Item*> Scene::all(Kind kind) const {
    std::vector<const Item*> found;
    for (const Item& item : items)
        if (item.kind == kind) found.push_back(&item);
    return found;
}

const Item& Scene::single(Kind kind) const {
    for (const Item& item : items)
        if (item.kind == kind) return item;
    return blank_single(kind);
}

Item& Scene::ensure(Kind kind) {
    for (Item& item : items)
        if (item.kind == kind) return item;
    return add(blank_single(kind));
}

std::string Scene::title() const {
    const std::string& name = single(Kind::scene)["name"].text();
    return name.empty() ? stem_of(file) : name;
}

double Scene::rate() const { return value_of(*this, single(Kind::world), "rate").number(); }

std::string Scene::unused_name(std::string_view stem) const {
    const Names names(*this);
    for (int number = 1;; ++number) {
        std::string name = std::string(stem) + std::to_string(number);
        if (!names.taken(name)) return name;
    }
}

bool Scene::operator==(const Scene& other) const {
    for (int i = 0; i < kind_count; ++i) {
        const auto kind = static_cast<Kind>(i);
        // An empty table says no more than a missing one, except that [game] makes an arena.
        if (is_single(kind) && kind != Kind::game) {
            if (single(kind) != other.single(kind)) return false;
            continue;
        }
        const std::vector<const Item*> mine = all(kind), theirs = other.all(kind);
        if (!std::equal(mine.begin(), mine.end(), theirs.begin(), theirs.end(),
                        [](const Item* a, const Item* b) { return *a == *b; }))
            return false;
    }
    return true;
}

Status complete(Scene& scene) {
    // A file always has this table first, and an Insert's index must mean the same once the scene is read back.
    if (std::ranges::count(scene.items, Kind::scene, &Item::kind) == 0)
        scene.items.insert(scene.items.begin(), blank_single(Kind::scene));
    std::unordered_set<std::string> taken;
    for (const Item& item : scene.items) {
        if (!item.name.empty()) taken.insert(item.name);
        if (item.has("add.name")) taken.insert(item["add.name"].text());
    }
    std::array<int, kind_count> counts{};
    for (Item& item : scene.items) {
        const int ordinal = ++counts[static_cast<std::size_t>(item.kind)];
        if (is_single(item.kind)) {
            item.name = name_of(item.kind);
        } else if (item.name.empty()) {
            item.name = automatic_name(item.kind, ordinal);
            while (taken.contains(item.name)) item.name += '_';
        }
        standardise(item);
    }
    return check(scene);
}

}  // namespace wobble::scene
