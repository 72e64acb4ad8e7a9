#pragma once

#include <span>

#include <wobble/physics/events.hpp>
#include <wobble/physics/model/model.hpp>

// Changes to a Model between frames. Bodies are given by their index.
namespace wobble::physics {

// The body's points take their ids from the model, which it is appended to.
Body& add_body(Model& model, const BodyDef& definition);
void kick(Body& body, Vec2d velocity);
void apply_impulse(Body& body, Vec2d at, Vec2d impulse);
// What is now at this place in the world, from the pivot at rest.
Vec2d rest_arm_at(const Body& body, Vec2d place);
void place(const Model& model, Body& body, std::span<const Vec2d> positions, std::span<const Vec2d> velocities);
void set_properties(const Model& model, Body& body, const BodyProperties& properties);
// Makes a stiff plate rigid, or elastic again. It keeps its momentum and angular momentum.
void set_frozen(Body& body, bool frozen);
void set_properties(Link& link, const JointProperties& properties, double time);

// Removes the joints that are marked as torn, and opens cracks. Each piece that comes loose becomes a body.
std::vector<TearEvent> remove_torn_joints(Model& model);

// Only such a body can be split or merged.
bool is_whole_blob(const Body& body);
// Cuts a blob across its longer axis, and returns the new half.
const Body& split_blob(Model& model, int body);
void merge_blobs(Model& model, int kept, int gone);

}  // namespace wobble::physics
