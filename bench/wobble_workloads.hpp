#pragma once

#include <numeric>

#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/physics/world.hpp>

#include "workloads.hpp"

namespace wobble::bench {

inline const physics::Material springy{.joints = {.stiffness = 2000}, .settle = 100};
inline const physics::Material blob_skin{.joints = {.stiffness = 1000}, .settle = 100, .bulk = 5000};

inline physics::World world_of(const Pile& pile, const physics::Material& material, physics::Execution execution,
                               bool sleep) {
    physics::World world({.walls = {.left = 0, .right = pile.width, .bottom = 0}, .sleep = sleep}, execution);
    for (std::size_t i = 0; i < pile.centres.size(); ++i) {
        std::vector<Vec2d> corners;
        for (int k = 0; k < pile.corners; ++k) corners.push_back(pile.corner(i, k));
        const physics::Shape shape =
            pile.corners == 3 ? physics::shapes::polygon(corners) : physics::shapes::blob(corners);
        world.add_body(
            {.shape = shape, .at = pile.centres[i], .properties = {.mass = shape.area, .material = material}});
    }
    return world;
}

inline physics::World net_of(int side, physics::Execution execution) {
    physics::BodyDef net{.shape =
                             physics::shapes::sheet(Vec2d{net_pitch, net_pitch} * (side - 1.0), side, side, false)};
    net.properties = {
        .mass = net_point_mass * side * side, .pinned = std::vector<int>(side), .collides = physics::Collides::nothing};
    std::iota(net.properties.pinned.begin(), net.properties.pinned.end(), 0);
    physics::World world({}, execution);
    world.add_body(net);
    return world;
}

}  // namespace wobble::bench
