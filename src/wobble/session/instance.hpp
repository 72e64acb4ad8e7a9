#pragma once

#include <map>
#include <unordered_map>

#include <wobble/base/shared.hpp>
#include <wobble/physics/world.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/compile.hpp>

namespace wobble::session {

// A compiled scene made real: a World, and which of its bodies, joints and solids each item has become.
class Instance {
public:
    Instance(const scene::CompiledScene& scene, physics::Execution execution, int refinement);

    physics::World& world() { return world_; }
    const physics::World& world() const { return world_; }
    const Shared<scene::Labels>& labels() const { return labels_; }

    void apply(const scene::Update& update);
    // Whether a patch would turn a body into an elastic plate, or back, for which it must be made anew.
    bool needs_remaking(const scene::Update& update) const;
    // Says that a body was added under another name, its own being in use. Forces and touches on that take it in.
    void add_to_family(scene::ItemId family, scene::ItemId member);
    void end(scene::Ending ending) { labels_.change().ending = std::move(ending); }
    void remove(scene::Ref part);
    void split(physics::BodyId blob);
    void merge(physics::BodyId kept, physics::BodyId gone);
    // What is removed or made anew loses its name at once, but leaves the world only with this call, which takes one
    // pass over the world however many are leaving. It must come before the world is stepped or shown.
    void clear_away();
    // Tells laws of the bodies that have come and gone, and of the quantities that they hold through a frame. It must
    // come before the world is stepped.
    void feed_laws();
    scene::Frame frame() const;

    // Each is none, or empty, if it is not in the world.
    bool has(scene::ItemId item) const { return placements_->contains(item); }
    std::vector<physics::BodyId> bodies(const scene::BodyTarget& target) const;
    physics::BodyId body(const scene::BodyTarget& target) const;
    physics::PointId point(const scene::Target<physics::PointId>& target) const;
    std::vector<physics::BodyId> family(scene::Ref ref) const;  // bodies(), and those that were added under its name
    // All that something is to a touch.
    struct Toucher {
        std::vector<physics::BodyId> bodies;  // in order
        std::vector<physics::SolidId> solids;
        physics::SensorId sensor{};
        bool is_walls = false;
    };
    Toucher toucher(scene::Ref ref) const;
    std::string force_name(physics::ForceId force) const;
    physics::BodyId nearest_half(physics::BodyId blob) const;  // of the others that its item has been split into

private:
    // What one item became.
    struct Placement {
        std::vector<physics::AddedBody> bodies;  // a copy that was removed has no first point
        physics::JointId joint{};
        std::vector<physics::SolidId> solids;
        std::vector<physics::BodyId> halves;  // that have been split from it
        std::string glue;
        std::vector<int> clamped;  // as in a CompiledBody
        bool is_clamped = false, is_plate = false;
        physics::FluidId fluid{};
        physics::SensorId sensor{};
        physics::ForceId force{};
        std::string caption;  // its name
    };
    using LawUser = std::variant<scene::CompiledJoint, scene::CompiledForce>;
    struct Leaving {
        std::vector<physics::BodyId> bodies;
        std::vector<physics::JointId> joints;
        std::vector<physics::SolidId> solids;
    };

    const Placement* placement(scene::ItemId item) const;
    physics::AddedBody copy_of(scene::Ref ref) const;
    void make(const scene::Update& update);
    void make_joint(const scene::CompiledJoint& joint, Placement& placed);
    void patch(const scene::Update& update);
    void keep_laws(const scene::Update& update);
    physics::Law bound(scene::CompiledLaw& law, std::optional<scene::Frame>& now) const;
    static physics::BodyProperties properties_of(const scene::CompiledBody& body, const Placement& placed,
                                                 int point_count);
    void relabel(const scene::Update& update);
    void unmake(scene::ItemId item);  // removes it and all that has been split from it
    // Sticks the bodies that share this glue, of which those before `first_new` are stuck already.
    void stick(const std::vector<physics::BodyId>& bodies, physics::BodyId first_new, const physics::State& state);
    std::map<std::string, std::vector<physics::BodyId>> glued() const;
    physics::WorldSettings settings(const scene::CompiledWorld& world) const;

    int refinement_;
    Shared<std::unordered_map<scene::ItemId, Placement>> placements_;
    Shared<scene::Labels> labels_;
    physics::World world_;
    Leaving leaving_;
    Shared<std::map<scene::ItemId, std::vector<scene::ItemId>>> families_;
    Shared<std::map<scene::ItemId, LawUser>> law_users_;
    bool laws_are_stale_ = false, laws_hold_values_ = false;
};

}  // namespace wobble::session
