#pragma once

#include <wobble/scene/revision.hpp>

// What makes a hinge, a slider, a spring, a force or a body go: always, or while a key is down.
namespace wobble::sandbox {

inline constexpr double standard_gravity = 9.81;  // m/s²

enum class Drive : std::uint8_t { none, motor, muscle, force, push };
Drive drive_of(const scene::Scene& scene, const scene::Item& item);

// Left, down, A and S drive it backward, and any other key forward.
std::vector<std::string> driving_keys(const scene::Scene& scene, const scene::Item& item);
void set_driving_key(scene::Revision& revision, const std::string& name, const std::string& key, bool on);
bool runs_always(const scene::Scene& scene, const scene::Item& item);
void set_always(scene::Revision& revision, const std::string& name, bool on);

// What a forward key gives it, or else what it always has: a speed, a length, a law or a push's size.
scene::Value effort_of(const scene::Scene& scene, const scene::Item& item);
void set_effort(scene::Revision& revision, const std::string& name, const scene::Value& effort);

// The keys that cut a joint.
std::vector<std::string> releasing_keys(const scene::Scene& scene, const scene::Item& joint);
void set_releasing_key(scene::Revision& revision, const std::string& name, const std::string& key, bool on);

}  // namespace wobble::sandbox
