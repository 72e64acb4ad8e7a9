#pragma once

#include <wobble/game/moment.hpp>
#include <wobble/view/camera.hpp>

namespace wobble::chase {

// An arena's tint and pattern, which also give the eye something to judge speed by.
void draw_floor(view::DrawList& list, const view::Camera& camera, const game::Stage& stage);
view::Color rim_color(const game::Stage& stage);
view::Rect on_screen(const view::Camera& camera, const Aabbd& box);

}  // namespace wobble::chase
