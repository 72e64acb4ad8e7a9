#pragma once

#include <span>

#include <wobble/physics/definitions.hpp>
#include <wobble/physics/shapes/tiles.hpp>
#include <wobble/scene/names.hpp>

// From a scene's keys to what physics is made from.
namespace wobble::scene {

// All but the point of the central force, which only a World can name.
physics::WorldSettings world_settings(const Names& names);

// Indices of points are as written, so they may count from the end, and `pinned = true` is left out.
physics::BodyProperties body_properties(const Names& names, const Item& body);
// Without any law.
physics::JointProperties joint_properties(const Names& names, const Item& joint);
// Of a solid's first copy, or of the tiles.
physics::SolidDef solid_def(const Names& names, const Item& solid);

std::optional<physics::shapes::Tile> tile_of(char symbol);

// Of a fluid or a sensor.
Aabbd box_of(const Item& region);
physics::FluidDef fluid_def(const Item& fluid);

}  // namespace wobble::scene
