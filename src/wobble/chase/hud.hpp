#pragma once

#include <wobble/chase/page.hpp>
#include <wobble/game/scores/medals.hpp>
#include <wobble/game/sight.hpp>

// What is written round a run.
namespace wobble::chase {

// The part of the window between the score and the strip of hints or sliders.
view::Rect room_viewport(const Page& page);
inline constexpr float strip_middle = 692;

// The score, and in a hunt the multiplier.
void draw_hud(Page& page, const std::string& title, const std::string& subtitle, game::Mode mode,
              const game::Standing& standing);
// The best score, and the next medal after the `won` that are held already.
void draw_targets(Page& page, const game::Rules& rules, double score, std::size_t won,
                  std::span<const game::Entry> best);
// In the strip: what a wave's new chaser is, and how to beat it.
void draw_newcomer(Page& page, game::Breed breed);

// A word in the middle of the room, such as a number of the countdown.
void draw_call(Page& page, const std::string& word, float opacity);

view::Color medal_color(std::size_t medal);
void draw_medal(Page& page, Vec2f centre, float radius, std::size_t medal, bool is_won);

}  // namespace wobble::chase
