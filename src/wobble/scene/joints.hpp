#pragma once

#include <unordered_map>

#include <wobble/physics/definitions.hpp>
#include <wobble/scene/names.hpp>

// Where a scene's joints are.
namespace wobble::scene {

// In the order of JointKind.
inline constexpr std::string_view joint_kinds[] = {"link", "hinge", "weld", "slider", "gear"};

// How far those of the joints with an `angle` move bodies at load, by the body's name.
using Shifts = std::unordered_map<std::string, Vec2d>;
Shifts joint_shifts(const Names& names, std::span<const Item* const> joints);

// Its kind, anchors and axis: all that is fixed once it is made, but for the ids.
physics::JointDef joint_layout(const Names& names, const Item& joint, const Shifts& shifts);
// Where an end is in the world, as written.
Vec2d written_place(const Names& names, const Item& joint, std::size_t end);
// The length of a link's path between those places.
double written_length(const Names& names, const Item& joint);

// The two forms of `over`. One of them is empty.
std::vector<Vec2d> pulleys_of(const Item& joint);
std::vector<std::string> wheels_of(const Item& joint);

// Whether this end is a lone point that is not pinned, and so has no angle.
bool is_free_point(const Names& names, const Item& joint, std::size_t end);

}  // namespace wobble::scene
