#pragma once

#include <functional>
#include <unordered_map>

#include <wobble/scene/parameters.hpp>

// How items are named, and how they refer to each other.
namespace wobble::scene {

// The bodies that events and controls make, by name.
using LaterBodies = std::unordered_map<std::string, Item>;
LaterBodies later_bodies_of(const Scene& scene);

// What each Names would otherwise work out anew. It holds no pointers into the scene, so it can be kept up to date.
struct Directory {
    std::unordered_map<std::string, std::size_t> indices;  // among Scene::items
    std::shared_ptr<const LaterBodies> later;
};

// Finds a scene's items in constant time. It holds pointers, so the scene must not change meanwhile.
class Names {
public:
    explicit Names(const Scene& scene) : scene_(scene) {}
    Names(const Scene& scene, const Directory& directory)
        : scene_(scene), directory_(&directory), later_(directory.later) {}

    const Scene& scene() const { return scene_; }
    const Item* item(std::string_view name) const;
    const Item* item(std::string_view name, Kind kind) const;
    const Item& single(Kind kind) const;  // as Scene::single()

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

    // Why `name` is not a `kind`, with the nearest name that is.
    Error unknown(std::string_view name, Kind kind) const;

private:
    Body declared_body(std::string_view name) const;
    const LaterBodies& later_bodies() const;

    const Scene& scene_;
    const Directory* directory_ = nullptr;
    mutable int searches_ = 0;
    mutable std::unordered_map<std::string_view, const Item*> index_;
    mutable std::shared_ptr<const LaterBodies> later_;
    mutable std::unordered_map<const Item*, int> point_counts_;
};

const Item& blank_single(Kind kind);
std::string automatic_name(Kind kind, int ordinal);  // "body3"

int copy_count(const Item& item);
std::string copy_name(const Item& item, int copy);  // "crate_3", or the item's own name if it is not repeated
Vec2d copy_offset(const Item& item, int copy);
std::string half_name(const std::string& blob);  // of the body that a split makes

// The body that an event or a control adds.
Item added_body(const Item& trigger);

// The index that "", "3", "-1" or "hub" means among `count` points.
std::optional<int> point_index(std::string_view text, int count);

// "bob" of "bob:2.vx".
std::string_view named_in(std::string_view reference);

// Calls `visit` with each text in the item that names something.
void for_each_reference(const Item& item, const std::function<void(const Field&, Refers, const std::string&)>& visit);

// Replaces each such text by what `change` returns. An empty result takes it out.
void change_references(Item& item, const std::function<std::string(Refers, const std::string&)>& change);

// Whether the reference is to this item or to one of its copies.
bool refers_to(Refers refers, std::string_view reference, const Item& item);

// Puts every value that fits its parameter into standard form.
void standardise(Item& item);

}  // namespace wobble::scene
