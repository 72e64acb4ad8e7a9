#pragma once

#include <span>

#include <wobble/physics/model/model.hpp>

// Mends an outline that has crossed itself in spite of its contacts.
namespace wobble::physics {

inline bool can_tangle(const Body& body, const WorldSettings& settings) {
    return !body.rigid && body.has_outline && settings.area_guard && body.collides;
}

bool is_tangled(const Body& body);

// Whether a mesh has a triangle inside out, and had one at the last call. Its springs can hold a fold against the
// guard.
bool stays_folded(Body& body);

// The points about each crossing get back the shape that they had a frame ago, and move on as one: a rigid impact
// zone (Provot, 1997). Failing that all its points do, and failing that they move toward the rest shape.
// It takes the first of those that gives a simple outline and adds no energy.
// `before`: where its points were a frame ago, if that is known. `loads`: its contacts, which it keeps its footing on.
void untangle(const Model& model, Body& body, const std::vector<Vec2d>& before, std::span<const Load> loads);

}  // namespace wobble::physics
