#pragma once

#include <wobble/sandbox/requests.hpp>

namespace wobble::sandbox {

// When an event or a control acts, and what it does.
void show_trigger(const scene::Scene& scene, const scene::Item& trigger, Requests& requests);
// The scene's events, controls and forces, and buttons that add one of those or a constant.
void show_trigger_list(const scene::Scene& scene, Requests& requests);

}  // namespace wobble::sandbox
