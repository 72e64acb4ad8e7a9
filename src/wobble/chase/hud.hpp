#pragma once

#include <wobble/chase/page.hpp>
#include <wobble/game/scores/table.hpp>

// What is written over a run, and after it.
namespace wobble::chase {

// The part of the window under the clock, and above a strip of hints or sliders if there is one.
view::Rect room_viewport(const Page& page, bool strip);

// The clock, the best time, and the next one to beat. `best` is the arena's top ten, or empty if the run is not ranked.
void draw_hud(Page& page, const std::string& title, const std::string& subtitle, double seconds,
              std::span<const game::Entry> best);

// A word in the middle of the room, such as a number of the countdown.
void draw_call(Page& page, const std::string& word, float opacity);

struct Summary {
    double score = 0;
    std::size_t rank = 0;  // from 1; 0 for a run that is not ranked
    std::string remark;    // stands in for the rank of such a run
    int near_misses = 0;
    std::vector<game::Entry> best;  // before this run
};

// The time, the rank and the gap to the best, beside the top ten. `entry` is this run's, if it has a place there.
void draw_summary(Page& page, const Summary& summary, const game::Entry* entry);

// Under the summary's time. A `selected` name is replaced by whatever is typed next.
void draw_name_field(Page& page, const std::string& name, bool selected, bool caret);

// In the name field's place.
inline constexpr view::Rect again_button = view::rect_at({220, 476}, {300, 52});

}  // namespace wobble::chase
