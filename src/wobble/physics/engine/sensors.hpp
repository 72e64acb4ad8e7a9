#pragma once

#include <wobble/physics/events.hpp>
#include <wobble/physics/model/model.hpp>

namespace wobble::physics {

// Finds when bodies enter and leave sensors. A body's path through a frame is taken as the cubic that fits its place
// and velocity at both ends, so even one that crosses a sensor between two frames is timed.
class SensorWatch {
public:
    // Before the bodies move. What edits have put in a sensor, or taken out, counts from now.
    void begin_frame(Model& model, std::vector<SensorEvent>& events);
    // After they have moved, and before any comes apart.
    void end_frame(Model& model, std::vector<SensorEvent>& events);

private:
    struct Before {
        Motion motion;
        std::size_t first_point;
    };

    void follow(const Body& body, const Before& before, const Sensor& sensor, double seconds,
                std::vector<SensorEvent>& found) const;

    std::vector<Before> bodies_;
    std::vector<Vec2d> points_;
    double time_ = 0;
};

}  // namespace wobble::physics
