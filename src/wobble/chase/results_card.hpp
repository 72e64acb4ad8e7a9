#pragma once

#include <wobble/chase/page.hpp>
#include <wobble/game/scores/table.hpp>

namespace wobble::chase {

// What is said of a run once it is over. It stands at the right, so that the catch stays in sight.
struct ResultsCard {
    game::Mode mode{};
    double score = 0;
    bool counts = true;    // false of a trial that was not finished
    std::size_t rank = 0;  // from 1; 0 for a run that is not ranked
    std::string remark;    // stands in for the rank of such a run
    std::string feats;
    std::optional<std::size_t> medal;  // that the next line is about
    bool is_medal_won = false;
    std::string medal_line;
    std::vector<game::Entry> best;  // before this run

    static constexpr float width = 470;  // that it takes from the right of the page

    // For the name, and then for playing again.
    static view::Rect button();
    // `entry` is this run's, if it has a place in the top ten.
    void draw(Page& page, const game::Entry* entry) const;
    // A `selected` name is replaced by whatever is typed next.
    static void draw_name_field(Page& page, const std::string& name, bool selected, bool caret);
};

}  // namespace wobble::chase
