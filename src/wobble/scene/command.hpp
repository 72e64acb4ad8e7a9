#pragma once

#include <span>

#include <wobble/physics/ids.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/scene/paths.hpp>

// All that can be done to a scene in motion, between two frames. One whose target is gone does nothing.
namespace wobble::scene {

// The mouse and the game point at what is in the world now. An event holds a Ref to whatever its item is by then.
template <class Direct>
using Target = std::variant<Direct, Ref>;
using BodyTarget = Target<physics::BodyId>;

// The user's edit. All the other commands leave the scene as it is, and change only the run.
using SharedChange = std::shared_ptr<const Change>;

struct Set {
    Path path;
    Value value;
    bool operator==(const Set&) const = default;
};
struct Add {
    Item body;  // or a joint or a solid. If its name is empty or taken, it is given another
    bool operator==(const Add&) const = default;
};
struct Remove {
    Target<std::string> part;  // a body, a joint or a solid
    bool operator==(const Remove&) const = default;
};
struct Grab {
    Target<physics::PointId> point;
    Vec2d to;
    bool operator==(const Grab&) const = default;
};
struct Release {
    bool operator==(const Release&) const = default;
};
struct Push {
    BodyTarget body;
    Vec2d force;  // N, until the next push; held controls add to it
    bool operator==(const Push&) const = default;
};
struct PushPoint {
    physics::PointId point{};
    Vec2d force;  // N, until the next push on that point
    bool operator==(const PushPoint&) const = default;
};
struct Kick {
    BodyTarget body;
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
    BodyTarget blob;
    bool operator==(const Split&) const = default;
};
struct Merge {
    BodyTarget kept, gone;
    bool operator==(const Merge&) const = default;
};
// Merges it with the nearest piece that was split from it.
struct Rejoin {
    Ref blob;
    bool operator==(const Rejoin&) const = default;
};
// Works the scene's [[control]]s. Keys are "a" to "z", "0" to "9", "left", "right", "up", "down", "space", "enter",
// "tab", "shift", "control", "alt", "backspace" and the US keyboard's punctuation marks.
struct Press {
    std::string key;
    bool down = true;
    bool operator==(const Press&) const = default;
};

using Command = std::variant<SharedChange, Set, Add, Remove, Grab, Release, Push, PushPoint, Kick, Place, Cut, Split,
                             Merge, Rejoin, Press>;
using Commands = std::vector<Command>;

// Null if the command is not an edit.
inline const Change* change_in(const Command& command) {
    const auto* change = std::get_if<SharedChange>(&command);
    return change != nullptr ? change->get() : nullptr;
}

// A command that was applied after the row of `frame`, before the next step.
struct TimedCommand {
    std::int64_t frame = 0;
    Command command;
    bool operator==(const TimedCommand&) const = default;
};

// One line of text that reads back exactly, such as ["grab", 12, [1.5, 2]]. A recording has the events in its scene,
// so a command with a Ref is never written.
std::string encode(const Command& command);
// An edit is made in `scene`, which must be the version that the commands before it left.
Result<Command> decode_command(std::string_view text, Scene& scene);

}  // namespace wobble::scene
