#pragma once

#include <numbers>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/definitions.hpp>
#include <wobble/scene/item.hpp>

// The geometry that a body's keys describe.
namespace wobble::scene {

inline constexpr double degree = std::numbers::pi / 180;  // rad

// The item's own value, or the table's default: for keys that no material gives.
const Value& given_or_default(const Item& item, Key key);

// Unless it is an elastic plate. settings.hpp has the forms that know whether it is.
physics::Shape shape_of(const Item& body);
int point_count(const Item& body);
bool can_be_plate(const Item& body);
physics::Shape plate_of(const Item& body);
// Its `pinned.within`, or an empty box.
Aabbd clamp_of(const Item& body);
// Of its mass, in its own coordinates.
Vec2d centre_of(const physics::Shape& shape);
// Indices with the negative ones counted from the end.
std::vector<int> point_indices(const Value& list, int count);

// Found without building the shape, so that limits come before memory.
Census census(const Item& body);

// Where a point of the shape starts, before any repeat or joint's `angle` moves it.
Vec2d starting_place(const Item& body, Vec2d point);

}  // namespace wobble::scene
