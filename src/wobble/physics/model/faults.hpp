#pragma once

#include <string>

#include <wobble/physics/model/model.hpp>

// Why a World must refuse a definition, or nothing if it is sound.
namespace wobble::physics {

std::string fault_in(const BodyDef& body);
std::string fault_in(const BodyProperties& properties, bool is_plate);
std::string fault_in(const Model& model, const JointDef& joint);
std::string fault_in(const JointProperties& properties);
std::string fault_in(const SolidDef& solid);
std::string fault_in(const ForceDef& force);
std::string fault_in(const FluidDef& fluid);
std::string fault_in(const Aabbd& box);

}  // namespace wobble::physics
