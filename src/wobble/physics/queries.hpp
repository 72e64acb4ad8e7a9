#pragma once

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/ids.hpp>

// What a World answers when it is asked about one thing.
namespace wobble::physics {

// A body as a whole.
struct BodyMotion {
    Vec2d centre, velocity;  // of its mass
    double angle = 0;        // rad: of the rest shape's best fit, unwrapped
    double spin = 0;         // rad/s
    double mass = 0;         // kg
    Aabbd box;
    bool asleep = false;
};

struct RayHit {
    BodyId body{};    // none for scenery
    SolidId solid{};  // none for a body or a wall
    Vec2d at, normal;
    double fraction = 0;  // of the way along the ray
};

}  // namespace wobble::physics
