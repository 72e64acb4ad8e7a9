#pragma once

#include <wobble/sandbox/requests.hpp>

namespace wobble::sandbox {

// Where a joint would go: at the pointer, or on a centre, a corner or another joint's end that is near it.
struct Spot {
    Vec2d at;
    std::vector<const physics::BodyInfo*> bodies;  // that are there, from the front to the back
    bool on_scenery = false;

    const physics::BodyInfo* top() const { return bodies.empty() ? nullptr : bodies.front(); }
};

Spot spot_at(const Context& context, Vec2d pointer);
// Those of the scene's own bodies that cover a place, or all but do.
std::vector<const physics::BodyInfo*> bodies_at(const Context& context, Vec2d at);
bool overlap(const scene::Frame& frame, const physics::BodyInfo& a, const physics::BodyInfo& b);
// The middle of a disc or a blob, which are the bodies that make wheels.
std::optional<Vec2d> hub_of(const Context& context, const physics::BodyInfo& body);

// Rings the spot, and outlines what would be joined there: all of it, or only the body in front.
void draw_spot(view::DrawList& list, const Context& context, const Spot& spot, bool all);

}  // namespace wobble::sandbox
