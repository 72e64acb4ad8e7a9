#pragma once

#include <wobble/session/bulk_edits.hpp>

namespace wobble::session {

// The edits that erase these items of the scene and leave no reference broken: the joints, events and controls that
// need them go too, and whatever else names them no longer does.
Commands erasure_of(const scene::Scene& scene, std::vector<const scene::Item*> items);

}  // namespace wobble::session
