#pragma once

#include <wobble/scene/command.hpp>
#include <wobble/scene/quantities.hpp>

// A scene's events and controls, compiled.
namespace wobble::scene {

struct Trigger {
    Command command;
    Kind kind{};  // these two are for a warning, should the command fail
    int line = 0;
};

struct Event : Trigger {
    double time = 0;  // s
};

// An event that may happen again and again.
struct Watch : Trigger {
    ItemId id{};
    bool once = false;
    // It has one of these three.
    double every = 0, first = 0;  // s
    std::optional<Condition> when;
    std::vector<Ref> touch;
};

struct Control : Trigger {
    std::string key;
    std::optional<Ref> grounded;  // it acts only while this body is supported
};

struct Script {
    std::vector<Event> events;  // in order of time
    std::vector<Watch> watches;
    std::vector<Control> controls;
};
Script compile_script(const Scene& scene);

// Whether one of the scene's controls uses this key of the keyboard.
bool has_control(const Scene& scene, std::string_view key);

// One of the things that an event or a control can do.
struct Action {
    std::string_view name;
    Key key;
    std::optional<Key> argument;
    // From the values of those two keys.
    Command (*compile)(const Names& names, const Item& trigger, const Value& target, const Value& argument);
};
std::span<const Action> actions();
// The first that it has the key of, or null.
const Action* action_of(const Item& trigger);

}  // namespace wobble::scene
