#pragma once

#include <set>
#include <span>

#include <wobble/scene/edits.hpp>

namespace wobble::scene {

using ItemNames = std::set<std::string>;

// A scene that is changed a whole item at a time, and that then gives the edits which lead to it.
class Revision {
public:
    explicit Revision(const Scene& scene) : first_(scene), scene_(scene) {}

    const Scene& scene() const { return scene_; }
    // Of all that has been put or erased, in order.
    const std::vector<std::string>& touched() const { return touched_; }

    // Adds it, or replaces the item of its name. An unsound one is left out, and makes edits() fail.
    void put(Item item);
    // The same under the first free name that is `stem` and a number, which it returns.
    std::string add(std::string_view stem, Item item);
    void set(const std::string& name, Key key, Value value);
    void erase(const std::string& name);
    void refuse(std::string cause);
    bool refused() const { return refusal_.has_value(); }

    Result<Edits> edits() const;

private:
    void touch(const std::string& name);

    Scene first_, scene_;
    std::vector<std::string> touched_;
    ItemNames known_;
    std::optional<Error> refusal_;
};

// Whether these begin by erasing an item and inserting another of its name, so that what refers to it should stay.
bool is_replacement(std::span<const SceneEdit> edits);

}  // namespace wobble::scene
