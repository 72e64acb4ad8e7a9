#pragma once

#include <wobble/geometry/affine.hpp>
#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/revision.hpp>

// What menus and keys do to the selection.
namespace wobble::sandbox {

scene::Items selected_items(const Context& context);

// About its middle. `factors` are 1 and -1.
void mirror(const Context& context, Vec2d factors, Requests& requests);
void set_assembled(const Context& context, bool on, Requests& requests);
// Pins every point where it is now.
void set_fixed(const Context& context, bool on, Requests& requests);
void set_passing_through(const Context& context, bool on, Requests& requests);
// Erases the joints between it and everything else.
void detach(const Context& context, Requests& requests);
// Its own material keys are dropped, or it would not feel like what was chosen.
void set_material(const Context& context, const scene::Items& items, const std::string& material, Requests& requests);
// Those that suit it, the scene's own first. The handbook's are many, so most come only when `all` are asked for.
std::vector<std::string> materials_for(const scene::Scene& scene, const scene::Item& item, bool all);

}  // namespace wobble::sandbox
