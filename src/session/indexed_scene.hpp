#pragma once

#include <set>

#include <wobble/scene/check.hpp>
#include <wobble/session/bulk_edits.hpp>
#include <wobble/session/shared.hpp>

namespace wobble::session {

// A scene in which changing or adding one item does not look through the others, so that a run with many events takes
// linear time. The index is made when it is first needed, and again after items are inserted, erased or renamed.
class IndexedScene {
public:
    using Items = std::vector<const scene::Item*>;  // in the scene's order

    explicit IndexedScene(Shared<scene::Scene> scene) : scene_(std::move(scene)) {}

    const scene::Scene& scene() const { return *scene_; }
    scene::Names names() { return {*scene_, index().directory}; }

    // As the function of that name, but it takes Edits one at a time.
    Result<Commands> apply_leading(CommandSpan edits);
    // Adds the item, in place of any of its name. It must not be an event or a control.
    Status put(scene::Item item);
    // As Scene::unused_name().
    std::string unused_name(const std::string& stem);

    Items joints_on(const scene::Item& body);     // or on its copies or its half
    Items joints_above(const scene::Item& body);  // those whose `angle` places it, and what it hangs from, and so on
    Items users_of(const std::string& material);
    Items glued_with(const scene::Value& glue);

private:
    struct Index {
        void note(const scene::Item& item, std::size_t at);

        scene::Directory directory;
        // The items that name a body, a material or a glue, or that once did.
        std::unordered_map<std::string, std::set<std::size_t>> mentions;
        std::unordered_map<std::string, int> numbers_taken;  // by stem
        scene::SizeTotal size;
    };

    const Index& index();
    Items mentioning(const std::string& name, const std::function<bool(const scene::Item&)>& still_does);

    Shared<scene::Scene> scene_;
    std::optional<Shared<Index>> index_;
};

}  // namespace wobble::session
