#pragma once

#include <wobble/sandbox/tools/spots.hpp>
#include <wobble/sandbox/tools/work.hpp>

// Fixing one body to another at a place that they share.
namespace wobble::sandbox {

// The two ends of a pivot that is at `end`, the first being on `base`, or on the world if that is null.
scene::Attachments pivot_on(Work& work, const physics::BodyInfo* base, const scene::Attachment& end);
// The parts of a linkage lie in different planes, so they pass through each other. Call once a joint has been added.
void untangle(Work& work, const std::string& body);
// The scene's hinges, welds and sliders that are at this place now.
scene::Items pivots_at(const Context& context, Vec2d at);

// Joins all that is at the spot to the largest body there, or a lone body to the world, by a hinge or a weld.
void join_at(const Context& context, const Spot& spot, const std::string& kind, Requests& requests);

}  // namespace wobble::sandbox
