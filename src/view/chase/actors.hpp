#pragma once

#include <wobble/game/sight.hpp>
#include <wobble/view/camera.hpp>

// The player is round-cornered and wide-eyed, and a chaser is spiked and scowls, so that colour is not needed to tell
// them apart.
namespace wobble::view {

enum class Feeling : std::uint8_t { calm, scared, caught };

// `clock` is in seconds, and drives blinking and the like.
void draw_player(DrawList& list, const Camera& camera, const game::Mover& body, Color color, Feeling feeling,
                 double clock);
void draw_face(DrawList& list, const Camera& camera, const game::Mover& body, Feeling feeling, double clock);
void draw_chaser(DrawList& list, const Camera& camera, const game::Threat& chaser, Color color, double clock);

// The lane that a crouching chaser will lunge along, which fills as the moment nears.
void draw_aim(DrawList& list, const Camera& camera, const game::Threat& chaser, double reach, Color color);
void draw_arrival(DrawList& list, const Camera& camera, const game::Arrival& arrival, Color color);

}  // namespace wobble::view
