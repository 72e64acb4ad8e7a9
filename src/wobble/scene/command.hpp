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

// The user's edit. Logs and recordings keep only its SceneEdit, which is far smaller, and a run that is repeated makes
// that again. All the other commands leave the scene as it is, and change only the run.
using SharedChange = std::shared_ptr<const Change>;

struct Set {
    Path path;
    Value value;
};
struct Add {
    Item body;  // or a joint or a solid. If its name is empty or taken, it is given another
};
struct Remove {
    Target<std::string> part;  // a body, or anything else that is in the world
};
struct Grab {
    Target<physics::PointId> point;
    Vec2d to;
};
struct Release {};
struct Push {
    BodyTarget body;
    Vec2d force;  // N, until the next push; held controls add to it
};
struct PushPoint {
    physics::PointId point{};
    Vec2d force;  // N, until the next push on that point
};
struct Kick {
    BodyTarget body;
    Vec2d velocity;
};
struct Place {
    physics::BodyId body{};
    std::vector<Vec2d> positions, velocities;  // of its points, in a Frame's order
};
struct Cut {
    physics::JointId joint{};
};
struct Split {
    BodyTarget blob;
};
struct Merge {
    BodyTarget kept, gone;
};
// Merges it with the nearest piece that was split from it.
struct Rejoin {
    Ref blob;
};
// Ends the run. Only an event or a control gives it.
struct Finish {
    std::string text;
    std::optional<double> time;  // s, if its cause was before this frame's time
};
// Works the scene's [[control]]s. Keys are "a" to "z", "0" to "9", "left", "right", "up", "down", "space", "enter",
// "tab", "shift", "control", "alt", "backspace" and the US keyboard's punctuation marks.
struct Press {
    std::string key;
    bool down = true;
};

using Command = std::variant<SharedChange, SceneEdit, Set, Add, Remove, Grab, Release, Push, PushPoint, Kick, Place,
                             Cut, Split, Merge, Rejoin, Finish, Press>;
using Commands = std::vector<Command>;

// Null if the command is not an edit.
inline const SceneEdit* edit_in(const Command& command) {
    const auto* change = std::get_if<SharedChange>(&command);
    return change != nullptr ? &(*change)->edit : std::get_if<SceneEdit>(&command);
}

// The edit of a change that gives an item another name, or null.
inline const Edit* renaming_in(const Command& command) {
    const auto* change = std::get_if<SharedChange>(&command);
    return change && (*change)->what.renamed_from != ItemId::none ? std::get_if<Edit>(&(*change)->edit) : nullptr;
}

// A command that was applied after the row of `frame`, before the next step.
struct TimedCommand {
    std::int64_t frame = 0;
    Command command;
};

// Those from frame `first` to just before frame `end`.
std::span<const TimedCommand> between(std::span<const TimedCommand> commands, std::int64_t first, std::int64_t end);

// One line of text that reads back exactly, such as ["grab", 12, [1.5, 2]]. A recording has the events in its scene,
// so a command with a Ref is never written.
std::string encode(const Command& command);
Result<Command> decode_command(std::string_view text);

}  // namespace wobble::scene
