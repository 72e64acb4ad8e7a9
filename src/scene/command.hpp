#pragma once

#include <wobble/physics/ids.hpp>
#include <wobble/scene/scene.hpp>

// All that can be done to a scene in motion, between two frames. One whose target is gone does nothing.
namespace wobble::scene {

// These three are the user's edits. They change the Scene as well as the World.

// A constant is patched in place. A starting value makes that item anew, at its starting place.
struct Edit {
    std::string name, key;  // the key "name" renames the item
    Value value;            // empty for the default
    bool operator==(const Edit&) const = default;
};
struct Insert {
    Item item;
    int index = -1;  // among Scene::items; -1 is the end
    bool operator==(const Insert&) const = default;
};
struct Erase {
    std::string name;
    bool operator==(const Erase&) const = default;
};

// The rest change only the World.

struct Set {
    std::string path;
    Value value;
    bool operator==(const Set&) const = default;
};
struct Add {
    Item body;  // or a joint or a solid. If its name is empty or taken, it is given another
    bool operator==(const Add&) const = default;
};
struct Remove {
    std::string name;  // of a body, a joint or a solid
    bool operator==(const Remove&) const = default;
};
struct Grab {
    physics::PointId point{};
    Vec2d to;
    bool operator==(const Grab&) const = default;
};
struct Release {
    bool operator==(const Release&) const = default;
};
struct Push {
    physics::BodyId body{};
    Vec2d force;  // N, until the next push; held controls add to it
    bool operator==(const Push&) const = default;
};
struct PushPoint {
    physics::PointId point{};
    Vec2d force;  // N, until the next push on that point
    bool operator==(const PushPoint&) const = default;
};
struct Kick {
    physics::BodyId body{};
    Vec2d velocity;
    bool operator==(const Kick&) const = default;
};
struct Place {
    physics::BodyId body{};
    std::vector<Vec2d> positions, velocities;  // of its points, in a Frame's order
    bool operator==(const Place&) const = default;
};
struct Cut {
    physics::JointId joint{};
    bool operator==(const Cut&) const = default;
};
struct Split {
    physics::BodyId blob{};
    bool operator==(const Split&) const = default;
};
struct Merge {
    physics::BodyId kept{}, gone{};
    bool operator==(const Merge&) const = default;
};
// Works the scene's [[control]]s. Keys are "a" to "z", "0" to "9", "left", "right", "up", "down", "space", "enter",
// "tab", "shift", "control", "alt", "backspace" and the US keyboard's punctuation marks.
struct Key {
    std::string key;
    bool down = true;
    bool operator==(const Key&) const = default;
};

using Command = std::variant<Edit, Insert, Erase, Set, Add, Remove, Grab, Release, Push, PushPoint, Kick, Place, Cut,
                             Split, Merge, Key>;

inline bool is_edit(const Command& command) { return command.index() < 3; }

// A command that was applied after the row of `frame`, before the next step.
struct TimedCommand {
    std::int64_t frame = 0;
    Command command;
    bool operator==(const TimedCommand&) const = default;
};

// One line of text that reads back exactly, such as ["grab", 12, [1.5, 2]].
std::string encode(const Command& command);
Result<Command> decode_command(std::string_view text);

}  // namespace wobble::scene
