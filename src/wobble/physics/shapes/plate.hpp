#pragma once

#include <wobble/physics/shapes/shape.hpp>

namespace wobble::physics::shapes {

// Shares out the mass of a shape with an outline by area, so that its centre of mass is its centroid, and gives it a
// uniform plate's radius of gyration. The shares add up to 1, or are left empty where they would all be equal.
void make_uniform_plate(Shape& shape);

}  // namespace wobble::physics::shapes
