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
physics::JointProperties joint_properties(const Names& names, const Item& joint);
// Of a solid's first copy, or of the tiles.
physics::SolidDef solid_def(const Names& names, const Item& solid);

std::optional<physics::shapes::Tile> tile_of(char symbol);

// How far those of the joints with an `angle` move bodies at load, by the body's name.
using Shifts = std::unordered_map<std::string, Vec2d>;
Shifts joint_shifts(const Names& names, std::span<const Item* const> joints);

// The length of a joint's path between its ends' places as written.
double written_length(const Names& names, const Item& joint);

}  // namespace wobble::scene
