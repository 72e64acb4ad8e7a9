#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <unordered_map>

#include <wobble/scene/parameters.hpp>
#include <wobble/scene/scene.hpp>

// How items refer to each other.
namespace wobble::scene {

// A reference, compiled.
struct Ref {
    static constexpr int every_copy = -1, centre = std::numeric_limits<int>::min();

    ItemId item{};
    int copy = every_copy;
    int point = 0;  // a negative one counts from the end

    bool operator==(const Ref&) const = default;
};

// Says what names mean in a scene, over which may lie the items that a run has changed or added. Both must outlive it.
class Names {
public:
    Names(const Scene& scene, const Scene* overrides = nullptr) : scene_(scene), overrides_(overrides) {}

    const Scene& scene() const { return scene_; }
    const Item* item(ItemId id) const;
    const Item* item(std::string_view name) const { return item(id_of(name)); }
    const Item* item(std::string_view name, Kind kind) const;
    const Item& single(Kind kind) const;  // as Scene::single()
    Items mentioning(ItemId id) const;    // as Scene::mentioning(), without the triggers

    struct Body {
        const Item* item = nullptr;
        int copy = 0;  // of a repeated item, from 0
    };
    // One body: an item, a repeat's copy, or one that an event or a control makes. Its `item` is null if there is none.
    Body body(std::string_view name) const;
    bool taken(std::string_view name) const { return item(name) != nullptr || body(name).item != nullptr; }

    struct Point {
        Body body;
        int index = 0;
    };
    // "BODY", "BODY:INDEX" or "BODY:hub".
    Result<Point> point(std::string_view text) const;
    // The same, or "BODY:centre", whose index is Ref::centre; or "world", which has no body.
    Result<Point> end(std::string_view text) const;

    // Of a point, a body, a joint or a solid. It need not exist yet.
    Ref ref(std::string_view text) const;
    // Whether the reference is to this item, to one of its copies or to a half that is split from it.
    bool refers_to(Refers refers, std::string_view reference, const Item& item) const;

    // Why `name` is not a `kind`, with the nearest name that is.
    Error unknown(std::string_view name, Kind kind) const;

private:
    const Item* later_body(std::string_view name) const;

    const Scene& scene_;
    const Scene* overrides_;
    mutable std::unordered_map<ItemId, std::optional<Item>> later_;
    mutable std::unordered_map<const Item*, int> point_counts_;
};

// Of the body that a split makes. The second is `blob`_half2, and so on.
std::string half_name(const std::string& blob, int number = 1);

// The index that "", "3", "-1" or "hub" means among `count` points.
std::optional<int> point_index(std::string_view text, int count);

// "bob" of "bob:2.vx".
std::string_view named_in(std::string_view reference);

// Calls `visit` with each text in the item that names something. A formula comes whole.
void for_each_reference(const Item& item, const std::function<void(const Field&, Refers, const std::string&)>& visit);
// Replaces each such text, or each name in a formula, by what `change` returns. An empty result takes the text out.
void change_references(Item& item, const std::function<std::string(Refers, const std::string&)>& change);
// The same for one quantity or formula.
std::string with_names_changed(const std::string& formula,
                               const std::function<std::string(const std::string&)>& change);
// Makes the user's references to `item` say `name` instead.
void rename_in(Item& user, const Names& names, const Item& item, const std::string& name);

// Puts every value that fits its parameter into standard form.
void standardise(Item& item);

}  // namespace wobble::scene
