#pragma once

#include <wobble/chase/page.hpp>
#include <wobble/game/scores/verify.hpp>

namespace wobble::chase {

// One of the ten places. `entry` is null for a place that nobody has taken.
void draw_score_row(Page& page, view::Rect row, std::size_t rank, const game::Entry* entry, bool lit);

// To the right of a row.
void draw_verdict(Page& page, Vec2f anchor, game::Verdict verdict);

}  // namespace wobble::chase
