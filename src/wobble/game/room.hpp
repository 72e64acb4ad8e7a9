#pragma once

#include <functional>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/state.hpp>

namespace wobble::game {

// A map of the space between an arena's walls, for finding the way. Solids, pinned bodies and wheels on fixed axles
// are on it where they start.
class Room {
public:
    // The state must have all four walls.
    Room(const physics::State& first, const std::function<bool(physics::SolidId)>& is_left_out);

    const Aabbd& walls() const { return walls_; }
    // The nearest place that is at least `margin` inside the walls.
    Vec2d inside(Vec2d place, double margin) const;
    // Metres to the nearest wall or obstacle; negative inside one.
    double clearance(Vec2d place) const;
    // The direction in which clearance grows.
    Vec2d away(Vec2d place) const;

    bool in_sight(Vec2d from, Vec2d to) const;
    // A place in sight of `from`, on a short way round the obstacles to `to`; `to` itself if there is no way.
    Vec2d waypoint(Vec2d from, Vec2d to) const;

private:
    double obstacle_clearance(Vec2d place) const;
    Vec2d place_of(int node) const;
    int node_near(Vec2d place) const;

    Aabbd walls_;
    double spacing_ = 0;  // m between nodes
    int columns_ = 0, rows_ = 0;
    std::vector<double> clearances_;  // of each node from the obstacles, row by row; empty if there are none
};

}  // namespace wobble::game
