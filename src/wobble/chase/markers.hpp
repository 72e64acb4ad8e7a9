#pragma once

#include <wobble/game/moment.hpp>
#include <wobble/view/camera.hpp>

// What is drawn in the room to tell the player something.
namespace wobble::chase {

// The lane that a crouching chaser will lunge along, which fills as the moment nears. A bouncer's turns at the walls.
void draw_aim(view::DrawList& list, const view::Camera& camera, const game::Threat& chaser, const Aabbd& walls,
              view::Color color);
void draw_arrival(view::DrawList& list, const view::Camera& camera, const game::Arrival& arrival, view::Color color);
// Where and how far the dash would go.
void draw_spring(view::DrawList& list, const view::Camera& camera, const game::Sight& sight, view::Color color);
// A ring that shows how long a dazed chaser can still be struck.
void draw_opening(view::DrawList& list, const view::Camera& camera, const game::Threat& chaser);
// A pointer over the chaser that a second player steers, which is filled while it may lunge.
void draw_pointer(view::DrawList& list, const view::Camera& camera, const game::Threat& chaser);
void draw_gem(view::DrawList& list, const view::Camera& camera, const game::Gem& gem);
void draw_hazard(view::DrawList& list, const view::Camera& camera, const game::Mover& hazard, double clock);
void draw_prop(view::DrawList& list, const view::Camera& camera, const game::Prop& prop, float opacity = 1);

}  // namespace wobble::chase
