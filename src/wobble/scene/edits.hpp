#pragma once

#include <optional>

#include <wobble/scene/scene.hpp>

// How one version of a scene becomes the next.
namespace wobble::scene {

struct Edit {
    std::string name;
    Key key;      // key::name renames the item, and mends what refers to it
    Value value;  // empty for the default
    bool operator==(const Edit&) const = default;
};
struct Insert {
    Item item;
    int index = -1;  // among the scene's items; -1 is the end
    bool operator==(const Insert&) const = default;
};
struct Erase {
    std::string name;
    bool operator==(const Erase&) const = default;
};
using SceneEdit = std::variant<Edit, Insert, Erase>;
using Edits = std::vector<SceneEdit>;

// What became of one item.
struct ItemChange {
    enum How : std::uint8_t {
        tuned,     // a constant, which a run patches in place
        reshaped,  // a starting value, for which a run makes the item anew, at its starting place
        inserted,
        erased,
    };
    How how = tuned;
    Kind kind{};
    ItemId item{};
    ItemId renamed_from{};
};

// An edit that has been made. A run takes it as it is, and cannot refuse it.
struct Change {
    SceneEdit edit, inverse;
    Scene scene;  // the version that it made
    ItemChange what;
};

// It checks the item and the limits, but not references between items: a batch of edits may break and mend those.
Result<Change> apply_edit(Scene scene, const SceneEdit& edit);
// Whether check_references() is needed after it.
bool could_break(const Change& change);

// The item in standard form, or why it is unsound.
Result<Item> sound_item(Item item);
// The empty table, or the override of a predefined material, that an Edit adds if the scene has no such name.
std::optional<Item> implied_item(std::string_view name);
// What a change to this key does to the item.
ItemChange change_of(const Item& item, Key key);
// Gives `item` another name in the scene, if it is there, and in all that refers to it.
void rename(Scene& scene, const Item& item, const std::string& name);

// The edits that erase these items and leave no reference broken: the joints, events and controls that need them go
// too, and whatever else names them no longer does.
Edits erasure_of(const Scene& scene, Items items);
// The Edits that turn one scene into the other, if they have the same items and nothing else differs.
std::optional<Edits> edits_between(const Scene& from, const Scene& to);

}  // namespace wobble::scene
