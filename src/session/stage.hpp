#pragma once

#include <set>

#include <wobble/physics/world.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/frame.hpp>
#include <wobble/session/indexed_scene.hpp>

namespace wobble::session {

// A World, and the items that it was made from, kept in step: the scene as events and controls have left it.
class Stage {
public:
    Stage(Shared<scene::Scene> scene, physics::Execution execution, int refinement);

    physics::World& world() { return world_; }
    const physics::World& world() const { return world_; }
    const scene::Scene& scene() const { return scene_.scene(); }
    scene::Names names() { return scene_.names(); }
    const Shared<scene::Labels>& labels() const { return labels_; }

    // An Edit, an Insert or an Erase.
    Status edit(const scene::Command& command);
    // Returns how many of them apply_leading() takes.
    Result<std::size_t> edit_leading(CommandSpan edits);
    Status set(std::string_view path, scene::Value value);
    Status add(scene::Item item);
    void remove(const std::string& name);
    void split(physics::BodyId blob);
    void merge(physics::BodyId kept, physics::BodyId gone);
    // What is removed or made anew loses its name at once, but leaves the world only with this call, which takes one
    // pass over the world however many are leaving. It must come before the world is stepped or shown.
    void clear_away();

    // Each is none, or empty, if it is not in the world. A repeated item's name stands for all its copies.
    std::vector<physics::BodyId> bodies(const std::string& name) const;
    physics::BodyId body(const std::string& name) const;
    physics::BodyId nearest_half(const std::string& name) const;  // of the others that its item has been split into
    physics::PointId point(std::string_view text) const;

    // A warning is kept only the first time.
    void warn(const std::string& text);
    std::vector<std::string> take_warnings() { return std::exchange(fresh_warnings_, {}); }

private:
    // What one item became.
    struct Placement {
        std::vector<physics::AddedBody> bodies;  // a copy that was removed has no first point
        int point_count = 0;
        bool repeated = false;
        physics::JointId joint{};
        std::vector<physics::SolidId> solids;
        std::vector<physics::BodyId> halves;  // that have been split from it
    };
    struct Leaving {
        std::vector<physics::BodyId> bodies;
        std::vector<physics::JointId> joints;
        std::vector<physics::SolidId> solids;
    };
    using Placements = std::unordered_map<std::string, Placement>;

    const Placement* placement(const std::string& name) const;
    std::optional<std::pair<physics::AddedBody, int>> added(std::string_view name) const;  // and its count of points

    void place(const scene::Names& names, const scene::Item& item, const scene::Shifts& shifts = {});
    void place_body(const scene::Names& names, const scene::Item& item, const scene::Shifts& shifts);
    void glue_all();
    void glue(const scene::Item& body);  // to those that share its glue
    void remake(const scene::Names& names, const scene::Item& item);
    void follow(const scene::Names& names, const scene::Command& edit, const scene::Command& inverse);
    void follow_all(CommandSpan edits);
    void unmake(const std::string& name);  // removes it and all that has been split from it
    void remove_copy(const std::string& name);
    void patch(const scene::Names& names, const scene::Item& item);
    void patch_all(const scene::Names& names, const std::vector<const scene::Item*>& items);
    void relabel(const scene::Item& item);
    void check_drive(const scene::Item& item);
    void check_strains(const scene::Item& item, const physics::Elasticity& elasticity);
    physics::WorldSettings settings(const scene::Names& names) const;

    IndexedScene scene_;
    int refinement_;
    Shared<Placements> placements_;
    Shared<scene::Labels> labels_;
    physics::World world_;
    Leaving leaving_;
    Shared<std::set<std::string>> warnings_;
    std::vector<std::string> fresh_warnings_;
};

}  // namespace wobble::session
