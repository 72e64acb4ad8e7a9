#include <wobble/scene/scene.hpp>

#include <algorithm>
#include <limits>
#include <unordered_set>

#include <wobble/base/text.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::scene {
namespace {

// No name holds a colon.
ItemId maker_of(std::string_view name) { return id_of(":" + std::string(name)); }

void name_the_unnamed(std::vector<Item>& items) {
    std::unordered_set<std::string> taken;
    for (const Item& item : items) taken.insert({item.name, item[key::add_name].text()});
    std::array<int, kind_count> counts{};
    for (Item& item : items) {
        const int ordinal = ++counts[static_cast<std::size_t>(item.kind)];
        if (is_single(item.kind)) item.name = name_of(item.kind);
        if (!item.name.empty()) continue;
        item.name = automatic_name(item.kind, ordinal);
        while (taken.contains(item.name)) item.name += '_';
    }
}

}  // namespace

const Item* Scene::find(ItemId id) const {
    const Entry* entry = by_id_.find(id);
    return entry != nullptr ? entry->item.get() : nullptr;
}

const Item& Scene::single(Kind kind) const { return Names(*this).single(kind); }

Items Scene::items() const {
    constexpr Rank last = std::numeric_limits<Rank>::max();
    Items items;
    items.reserve(size());
    by_rank_.for_each(-last, last, [&](Rank, const auto& item) { items.push_back(item.get()); });
    return items;
}

Items Scene::all(Kind kind) const {
    Items found = items();
    std::erase_if(found, [&](const Item* item) { return item->kind != kind; });
    return found;
}

std::vector<Scene::Mention> Scene::mentions_in(const Item* item) {
    std::vector<Mention> mentions;
    if (item == nullptr) return mentions;
    const auto add = [&](ItemId id) { mentions.emplace_back(id, is_trigger(item->kind), item->id()); };
    const auto add_named = [&](const std::string& written) {
        const std::string_view name = named_in(written);
        add(id_of(name));
        if (const std::size_t bar = name.rfind('_'); bar != name.npos) add(id_of(name.substr(0, bar)));
        return written;
    };
    for_each_reference(*item, [&](const Field&, Refers refers, const std::string& written) {
        if (refers < Refers::quantity) return void(add_named(written));
        with_names_changed(written, add_named);
        add(id_of(name_of(Kind::constants)));
    });
    std::ranges::sort(mentions);
    mentions.erase(std::unique(mentions.begin(), mentions.end()), mentions.end());
    if (item->has(key::add_name)) add(maker_of((*item)[key::add_name].text()));
    if (item->has(key::split)) add(maker_of(half_name((*item)[key::split].text())));
    return mentions;
}

Items Scene::mentioning(ItemId id, bool with_triggers) const {
    std::vector<const Entry*> entries;
    mentions_.for_each({id, false, ItemId{}}, {id, with_triggers, ItemId{~std::uint64_t{0}}},
                       [&](const Mention& mention, auto) { entries.push_back(by_id_.find(std::get<2>(mention))); });
    std::ranges::sort(entries, {}, &Entry::rank);
    Items items;
    for (const Entry* entry : entries) items.push_back(entry->item.get());
    return items;
}

Items Scene::making(std::string_view name) const { return mentioning(maker_of(name)); }

int Scene::index_of(const Item& item) const {
    return static_cast<int>(by_rank_.index_of(by_id_.find(item.id())->rank));
}

void Scene::put(Item item, int index) {
    const ItemId id = item.id();
    const Entry old = by_id_.find(id) != nullptr ? *by_id_.find(id) : Entry{free_rank(index)};
    if (const std::vector<Mention> was = mentions_in(old.item.get()), now = mentions_in(&item); was != now) {
        for (const Mention& mention : was) mentions_.erase(mention);
        for (const Mention& mention : now) mentions_.set(mention, {});
    }
    if (old.item) count(*old.item, -1);
    count(item, 1);
    const auto shared = std::make_shared<const Item>(std::move(item));
    by_id_.set(id, {old.rank, shared});
    by_rank_.set(old.rank, shared);
}

void Scene::erase(ItemId id) {
    if (find(id) == nullptr) return;
    const Entry old = *by_id_.find(id);
    for (const Mention& mention : mentions_in(old.item.get())) mentions_.erase(mention);
    count(*old.item, -1);
    by_id_.erase(id);
    by_rank_.erase(old.rank);
}

// A small step leaves room for the many that an undo puts back one after another.
Scene::Rank Scene::free_rank(int index) {
    const std::size_t place = std::min(static_cast<std::size_t>(index), size());
    if (place == size()) return place == 0 ? 0 : by_rank_.key_at(place - 1) + 1;
    const Rank next = by_rank_.key_at(place), before = place == 0 ? next - 1 : by_rank_.key_at(place - 1);
    const Rank rank = before + std::min((next - before) / 2, 0x1p-20);
    if (before < rank && rank < next) return rank;
    *this = in_order_of(*this);
    return free_rank(index);
}

Scene Scene::in_order_of(const Scene& other) const {
    Scene ordered = *this;
    ordered.by_rank_ = {};
    ordered.by_id_ = {};
    ordered.census_ = ordered.later_census_ = {};
    for (const Item* item : other.items()) ordered.put(*find(item->id()));
    return ordered;
}

void Scene::count(const Item& item, double sign) {
    const Census size = total_size(item);
    census_.add(size, sign);
    if (is_trigger(item.kind)) later_census_.add(size, sign);
}

std::string Scene::title() const {
    const std::string& name = single(Kind::scene)[key::name].text();
    return name.empty() ? stem_of(file) : name;
}

double Scene::rate() const { return given_or_default(single(Kind::world), key::rate).number(); }

std::string Scene::unused_name(std::string_view stem) const {
    const Names names(*this);
    for (int number = 1;; ++number)
        if (std::string name = std::string(stem) + std::to_string(number); !names.taken(name)) return name;
}

bool Scene::equals(const Scene& other, bool with_names) const {
    const auto by_kind = [](Items items) {
        // An empty table says no more than a missing one, except that [game] makes an arena.
        std::erase_if(items, [](const Item* item) {
            return is_single(item->kind) && item->kind != Kind::game && item->fields.empty();
        });
        std::ranges::stable_sort(items, {}, &Item::kind);
        return items;
    };
    return std::ranges::equal(by_kind(items()), by_kind(other.items()), [&](const Item* a, const Item* b) {
        return with_names || a->kind <= Kind::material ? *a == *b : Item{a->kind, b->name, a->fields} == *b;
    });
}

Item& Draft::ensure(Kind kind) {
    const auto found = std::ranges::find(items, kind, &Item::kind);
    return found != items.end() ? *found : add(blank_single(kind));
}

Result<Scene> Draft::complete(const std::string& file) && {
    // A file always has this table first, and an Insert's index must mean the same once the scene is read back.
    if (std::ranges::count(items, Kind::scene, &Item::kind) == 0)
        items.insert(items.begin(), blank_single(Kind::scene));
    name_the_unnamed(items);
    Scene scene;
    scene.file = file;
    for (Item& item : items) {
        const int line = item.line;
        standardise(item);
        TRY(in_file(file, check_item(item)));
        if (const Item* other = scene.find(item.name)) return Error{name_taken(item.name, *other), file, line};
        scene.put(std::move(item));
        if (Status fits = check_total(scene.census()); !fits) return Error{fits.error().cause, file, line};
    }
    TRY(check_references(scene));
    return scene;
}

}  // namespace wobble::scene
