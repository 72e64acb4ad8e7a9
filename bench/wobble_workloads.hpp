#pragma once

#include <numeric>

#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/physics/world.hpp>

#include "workloads.hpp"

namespace wobble::bench {

inline const physics::Material springy{.joints = {.stiffness = 2000}, .settle = 100};
inline const physics::Material blob_skin{.joints = {.stiffness = 1000}, .settle = 100, .bulk = 5000};

inline physics::Shape shape_of(const Pile& pile, std::size_t body, const physics::Material& material) {
    const Form form = pile.form(body);
    if (form.corners == 0) return physics::shapes::disc(form.radius);
    std::vector<Vec2d> corners;
    for (int k = 0; k < form.corners; ++k) corners.push_back(pile.corner(body, k));
    return material.bulk > 0 ? physics::shapes::blob(corners) : physics::shapes::polygon(corners);
}

inline physics::World world_of(const Pile& pile, const physics::Material& material, physics::Execution execution,
                               bool sleep) {
    const physics::Walls box{.left = 0, .right = pile.width, .bottom = 0};
    physics::World world({.walls = pile.spin == 0 ? box : physics::Walls{}, .sleep = sleep}, execution);
    if (pile.spin != 0) {
        physics::SolidDef drum{.spin = pile.spin};
        for (const auto [centre, half] : slabs_of(pile)) {
            const Vec2d across{half.x, -half.y};
            drum.parts.push_back({.points = {centre - half, centre + across, centre + half, centre - across}});
        }
        world.add_solid(drum);
    }
    for (std::size_t i = 0; i < pile.centres.size(); ++i) {
        const physics::Shape shape = shape_of(pile, i, material);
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
