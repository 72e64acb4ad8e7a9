#pragma once

#include <wobble/physics/definitions.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/scene/frame.hpp>
#include <wobble/scene/laws.hpp>
#include <wobble/scene/names.hpp>

// A scene as a run takes it: typed, in SI units, with materials and defaults filled in and ids in place of names.
namespace wobble::scene {

struct CompiledWorld {
    physics::WorldSettings settings;
    Ref centre;  // of the central force, if that is a point of a body
};

struct CompiledBody {
    physics::BodyDef def;  // a patch has only its properties
    bool all_pinned = false;
    std::vector<int> clamped;   // the points within its `pinned.within`
    bool is_clamped = false;    // some of it is within that, and so all of it is held while it is rigid
    std::vector<Vec2d> places;  // one a copy
    bool repeated = false;
    std::string glue;
    BodyLabel label;  // less its ids, and the number of the copy
};

struct CompiledJoint {
    std::array<std::optional<Ref>, 2> ends;  // none for the world
    std::vector<Ref> wheels;
    physics::JointDef def;  // without ids or a law. A patch has only its properties
    CompiledLaw law;
    JointLabel label;
};

struct CompiledSolid {
    physics::SolidDef def;
    std::vector<Vec2d> places;  // one a copy
    SolidLabel label;
};

struct CompiledFluid {
    physics::FluidDef def;
    FluidLabel label;
};

struct CompiledSensor {
    Aabbd box;
    SensorLabel label;
};

struct CompiledForce {
    std::string name;
    std::vector<Ref> bodies;
    std::vector<CompiledLaw> laws;  // two on each body, or one between them
};

// One thing for a run to do to its world.
struct Update {
    enum Action : std::uint8_t {
        make,    // in place of whatever the item was before
        remake,  // the same, unless the run has removed the item
        patch,   // its constants and its label; the motion goes on
        remove,
        take_over,  // what was `renamed_from`
    };
    Action action = make;
    ItemId item{};
    std::variant<std::monostate, CompiledWorld, CompiledBody, CompiledJoint, CompiledSolid, CompiledFluid,
                 CompiledSensor, CompiledForce, Caption>
        part;
    std::vector<std::string> warnings;  // of keys that can do nothing
    ItemId renamed_from{};
};

struct CompiledScene {
    CompiledWorld world;
    std::vector<Update> parts;  // the bodies, the joints, and then the rest
};
CompiledScene compile(const Scene& scene);

// Only what the change touches. `names` are as it left them.
std::vector<Update> compile(const Names& names, const ItemChange& change);

// The scene's [view].
struct ViewSettings {
    std::optional<Vec2d> at;
    double height = 0;  // m; 0 to fit the scene
    std::string follow;
    std::vector<std::string> show;
};
ViewSettings view_settings(const Scene& scene);

}  // namespace wobble::scene
