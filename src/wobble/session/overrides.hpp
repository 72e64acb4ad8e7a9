#pragma once

#include <wobble/scene/command.hpp>

namespace wobble::session {

// What a run's events and controls have changed or added, lying over the version of the scene that it has reached.
class Overrides {
public:
    explicit Overrides(scene::Scene scene) : scene_(std::move(scene)) {}

    const scene::Scene& scene() const { return scene_; }
    scene::Names names() const { return {scene_, &items_}; }

    // Goes on to the next version. The user's edit wins over what the run did to the same key, or to the same name.
    scene::ItemChange follow(const scene::Change& change);
    Result<scene::ItemChange> set(const scene::Set& set);
    // In place of any item of its name.
    Result<scene::ItemChange> add(scene::Item item);
    // Of something that has left the world. It is dropped if it was added under a name that the scene does not know.
    void forget(scene::ItemId id);
    // `stem` and the first number that is free.
    std::string unused_name(const std::string& stem);

private:
    Status put(scene::Item item);
    void drop(scene::ItemId id);

    scene::Scene scene_, items_;
    PersistentMap<scene::ItemId, scene::Census>
        hidden_;  // the size of each of the scene's items that one of these hides
    scene::Census all_hidden_;
    PersistentMap<std::string, int> numbers_taken_;  // by stem
};

}  // namespace wobble::session
