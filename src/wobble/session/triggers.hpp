#pragma once

#include <wobble/scene/script.hpp>
#include <wobble/session/instance.hpp>

namespace wobble::session {

// Says which of a scene's events and controls are to act. Their commands are then applied like any other.
class Triggers {
public:
    // Events before `time` are past. Keys stay down, unless the controls have changed.
    void load(scene::Script script, double time, double rate);
    void press(const scene::Press& press);

    // Null once none is due. An event is due in the frame nearest to its time.
    const scene::Event* next_event(double time, double rate);
    // Those that it is about to give.
    std::span<const scene::Event> due(double time, double rate) const;

    struct Worked {
        std::vector<const scene::Control*> fired;  // those that act once for each press
        bool holds_changed = false;
    };
    // Call once before each step.
    Worked work_controls(const Instance& instance);
    // Those whose Set or Push lasts while their key is down, and is in force.
    std::vector<const scene::Control*> held() const;

private:
    struct ControlState {
        bool down = false;
        bool pressed = false;  // since it last acted, so that even a tap between two steps counts
        bool holding = false;
    };

    Shared<scene::Script> script_;
    std::size_t next_event_ = 0;
    std::vector<ControlState> controls_;
};

}  // namespace wobble::session
