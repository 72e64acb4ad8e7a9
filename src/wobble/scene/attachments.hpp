#pragma once

#include <map>

#include <wobble/geometry/affine.hpp>
#include <wobble/scene/layout.hpp>

// Keeping joints and pins where they were put, while the bodies under them change.
namespace wobble::scene {

// What the user moved as one: a turn, a shift, an even scale and perhaps a mirror.
struct Carried {
    ItemNames items;
    Affine motion;
};

// Mends all that is attached to the bodies that have changed since `before`. Each attachment keeps its place on its
// body, in proportion if that was resized. What is pivoted to such a body goes with it, and rods change length to fit.
void keep_attachments(Revision& revision, const Scene& before, const Carried& carried = {});

// The same for edits of single values.
Result<Edits> keeping_attachments(const Scene& scene, const Edits& edits);

// Moves whatever was attached to these bodies to where `moved` says, which may be on another.
using Relocation = std::function<Attachment(const Attachment&)>;
void reattach(Revision& revision, const Layout& before, const ItemNames& bodies, const Relocation& moved);

// Makes bodies start where a run has brought them, and their joints act just as they did there. `coordinate` gives
// how far a hinge has turned, in degrees, or a slider has travelled.
void repose(Revision& revision, const std::map<std::string, Pose>& poses,
            const std::function<double(const Item& joint)>& coordinate);

}  // namespace wobble::scene
