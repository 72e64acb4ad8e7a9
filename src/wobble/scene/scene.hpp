#pragma once

#include <memory>
#include <tuple>

#include <wobble/base/persistent_map.hpp>
#include <wobble/scene/item.hpp>

namespace wobble::scene {

using Items = std::vector<const Item*>;

// One version of a scene: items in order, found by name and by whom they refer to. A copy takes constant time and
// shares its items, so undo, rewinding and background work each hold the version that they need.
class Scene {
public:
    // Null if there is none. An item lasts as long as any version that has it.
    const Item* find(ItemId id) const;
    const Item* find(std::string_view name) const { return find(id_of(name)); }
    // A one-of-a-kind table, which is empty if the scene has none.
    const Item& single(Kind kind) const;

    // Each is in the scene's order.
    Items items() const;
    Items all(Kind kind) const;
    // With a reference that may be to that item, its copy or its half. There may be very many events and controls.
    Items mentioning(ItemId id, bool with_triggers = true) const;
    Items making(std::string_view name) const;  // the events and controls that add a body of that name, or split it off

    std::size_t size() const { return by_id_.size(); }
    int index_of(const Item& item) const;
    // Of all the items, and of the bodies among that which events and controls add.
    Census census() const { return census_; }
    Census later_census() const { return later_census_; }

    // These check nothing, which is apply_edit()'s job. put() replaces the item of that name, or else inserts it at
    // `index`, where -1 is the end.
    void put(Item item, int index = -1);
    void erase(ItemId id);

    // `other` must have the same names.
    Scene in_order_of(const Scene& other) const;

    std::string title() const;  // its `name`, or else its file's stem
    const std::string& about() const { return single(Kind::scene)[key::about].text(); }
    std::vector<std::string> probes() const { return single(Kind::scene)[key::probes].texts(); }
    std::vector<std::string> sliders() const { return single(Kind::scene)[key::sliders].texts(); }
    double rate() const;  // frames a second at the start

    // `stem` and the first number that no item has taken: "blob1".
    std::string unused_name(std::string_view stem) const;

    // Whether it is this very version, which takes no time to tell.
    bool is(const Scene& other) const { return by_id_.is(other.by_id_); }
    // Compares the items alone, kind by kind.
    bool equals(const Scene& other, bool with_names) const;
    bool operator==(const Scene& other) const { return equals(other, true); }

    std::string file;                         // what errors name
    bool bundled = false;                     // `file` is built in, and cannot be saved over
    std::shared_ptr<const std::string> text;  // the TOML that was read, which saving patches

private:
    using Rank = double;                               // rises through the items, and leaves room between any two
    using Mention = std::tuple<ItemId, bool, ItemId>;  // what is mentioned, whether by a trigger, and by which item
    struct Entry {
        Rank rank = 0;
        std::shared_ptr<const Item> item;
    };

    static std::vector<Mention> mentions_in(const Item* item);
    Rank free_rank(int index);
    void count(const Item& item, double sign);

    PersistentMap<ItemId, Entry> by_id_;
    PersistentMap<Rank, std::shared_ptr<const Item>> by_rank_;
    PersistentMap<Mention, std::monostate> mentions_;
    Census census_, later_census_;
};

// Items as a reader or an importer makes them, unchecked and perhaps unnamed.
struct Draft {
    std::vector<Item> items;

    Item& add(Item item) { return items.emplace_back(std::move(item)); }
    // Adds a one-of-a-kind table if there is none.
    Item& ensure(Kind kind);
    // Names the unnamed items and checks everything: keys, values, outlines, references and limits.
    Result<Scene> complete(const std::string& file = {}) &&;
};

}  // namespace wobble::scene
