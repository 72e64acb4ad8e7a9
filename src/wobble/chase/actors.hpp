#pragma once

#include <wobble/chase/looks.hpp>
#include <wobble/game/sight.hpp>
#include <wobble/view/camera.hpp>

// The player is round-cornered and wide-eyed, and a chaser is spiked and scowls, so that colour is not needed to tell
// them apart.
namespace wobble::chase {

enum class Feeling : std::uint8_t { calm, scared, caught };

// `clock` is in seconds, and drives blinking and the like.
void draw_player(view::DrawList& list, const view::Camera& camera, const game::Mover& body, view::Color color,
                 Feeling feeling, double clock, Look::Wear wear);
void draw_face(view::DrawList& list, const view::Camera& camera, const game::Mover& body, Feeling feeling,
               double clock);
void draw_chaser(view::DrawList& list, const view::Camera& camera, const game::Threat& chaser, view::Color color,
                 double clock);

}  // namespace wobble::chase
