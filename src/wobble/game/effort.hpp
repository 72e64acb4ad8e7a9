#pragma once

#include <wobble/game/sight.hpp>
#include <wobble/scene/command.hpp>

namespace wobble::game {

// What a body does with its muscles for one frame.
struct Effort {
    Vec2d force;  // N. It acts on the leading corners, so that the body stretches and turns into its path
    Vec2d kick;   // m/s
    // m/s^2 with which the points strain outward along the axis, and inward across it. Negative flattens the body.
    double stretch = 0;
    Vec2d axis{1, 0};
    std::vector<Vec2d> inner;  // N on each point, with no sum; or empty
    bool by_the_head = false;  // all the force is on its first point
};

// A force, with the stretch that suits the body's speed.
Effort running(const Mover& body, Vec2d force);

// Appends a push for each of the body's points, and any kick. The pushes add up to effort.force.
void exert(const Effort& effort, const Mover& body, const physics::State& state, std::vector<scene::Command>& commands);

}  // namespace wobble::game
