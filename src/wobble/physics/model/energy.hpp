#pragma once

#include <wobble/physics/model/model.hpp>

namespace wobble::physics {

// Fills in the kinetic, potential and elastic energy. Points that are pinned or driven count as scenery.
Ledger energy_of(const Model& model);

void add_energy(const Model& model, const Body& body, Ledger& ledger);

double potential_energy(const Model& model, const Body& body);
double elastic_energy(const Body& body);
double elastic_energy(const Model& model, const Link& link, double time);
double kinetic_energy(const Body& body);

// N; tension is positive.
double joint_force(const Body& body, const Joint& joint);

// The acceleration that a central force gives a point at `offset` from its centre.
Vec2d central_pull(const CentralForce& force, Vec2d offset);

}  // namespace wobble::physics
