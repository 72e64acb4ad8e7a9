#pragma once

#include <wobble/chase/controls.hpp>
#include <wobble/game/mode.hpp>

namespace wobble::chase {

// Survive, Hunt and Trials, at the top right of a menu. Tab, a pad's X or a click changes it.
bool choose_mode(game::Mode& mode, const widgets::Input& input, const Navigation& navigation);
void draw_mode_tabs(Page& page, game::Mode mode);

// One of a row of choices.
void draw_pill(Page& page, view::Rect rect, const std::string& label, bool on);

}  // namespace wobble::chase
