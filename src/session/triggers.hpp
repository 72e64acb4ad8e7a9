#pragma once

#include <map>

#include <wobble/session/stage.hpp>

namespace wobble::session {

// A scene's events and controls, and the pushes that they and the user have left on.
class Triggers {
public:
    // Takes up the stage's events and controls. Events before `time` are past.
    void load(Stage& stage, double time);

    void press(const scene::Key& key);
    void push(Stage& stage, physics::BodyId body, Vec2d force);

    // Call before each step. An event is due in the frame nearest to its time.
    void act(Stage& stage, double time);

    // Puts back what held keys have set, so that a change to the same value outlives the key. act() sets it again.
    void let_go(Stage& stage);

private:
    struct Script {
        std::vector<scene::Item> events;  // in order of time
        std::vector<scene::Item> controls;
    };
    struct ControlState {
        bool down = false;
        bool pressed = false;  // since it last acted, so that even a tap between two steps counts
        bool holding = false;
    };
    struct Saved {
        std::string name, key;
        scene::Value value;
    };

    void perform(Stage& stage, const scene::Item& trigger);
    void work_controls(Stage& stage);
    void hold(Stage& stage);

    Shared<Script> script_;
    std::size_t next_event_ = 0;
    std::vector<ControlState> controls_;
    std::map<physics::BodyId, Vec2d> pushes_;       // by commands and events
    std::map<physics::BodyId, Vec2d> held_pushes_;  // by controls, on top of those
    std::vector<Saved> saved_;
    bool stale_ = false;  // what is held is not all applied
};

}  // namespace wobble::session
