#pragma once

#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/revision.hpp>
#include <wobble/widgets/soft_keys.hpp>

namespace wobble::sandbox {

// The keys and the effort of items that all have one sort of drive. `points_out` rings the arrow keys' chip.
void show_drive(const scene::Scene& scene, const scene::Items& items, bool points_out, Requests& requests);
// The keys that cut these joints.
void show_release(const scene::Scene& scene, const scene::Items& joints, Requests& requests);

// A button that lists every key that a scene can have.
std::optional<std::string> choose_key(const std::string& shown, float width = 0);

}  // namespace wobble::sandbox
