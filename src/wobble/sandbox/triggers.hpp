#pragma once

#include <wobble/scene/parameters.hpp>
#include <wobble/scene/revision.hpp>

// Events and controls with sound first values, for the user to change.
namespace wobble::sandbox {

// The names that a key of this sort can take, or the first few hundred of them.
std::vector<std::string> names_for(const scene::Scene& scene, scene::Refers refers);
// Of what the scene's spawners add.
std::vector<std::string> spawned_names(const scene::Scene& scene);
// The body that a trigger is most likely about. Empty if there is none.
std::string likely_mover(const scene::Scene& scene, const std::vector<std::string>& selection = {});

// One of key::time, every, when and touch.
scene::Key cause_of(const scene::Item& event);
Result<scene::Item> with_cause(const scene::Scene& scene, scene::Item event, scene::Key cause);
// `action` is the key of one of scene::actions().
Result<scene::Item> with_action(const scene::Scene& scene, scene::Item trigger, scene::Key action);
void add_marble(scene::Item& trigger, const scene::Scene& scene, Vec2d at, double radius);

// Adds it to the scene's probes.
void plot(scene::Revision& revision, const std::string& quantity);

}  // namespace wobble::sandbox
