#pragma once

#include <compare>
#include <vector>

#include <wobble/physics/ids.hpp>

namespace wobble::physics {

// A body, and what it presses on.
struct ContactEvent {
    BodyId body{};
    BodyId other{};   // above `body`; none for scenery
    SolidId solid{};  // none for another body or a wall

    auto operator<=>(const ContactEvent&) const = default;
};

struct SensorEvent {
    SensorId sensor{};
    BodyId body{};
    bool entered = false;  // or else it left
    double time = 0;       // s, interpolated within the frame
};

// A joint that has parted, or a piece that has come off a body.
struct TearEvent {
    JointId joint{};  // none for a piece
    BodyId body{};    // none for a joint that was added on its own
    BodyId piece{};
};

// What happened in the last frame.
struct Events {
    std::vector<ContactEvent> began, ended;  // only after World::report_contacts(true)
    std::vector<SensorEvent> sensors;        // for each sensor, in order of time
    std::vector<TearEvent> tears;            // under load, and not by World::cut()
};

}  // namespace wobble::physics
