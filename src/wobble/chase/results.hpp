#pragma once

#include <wobble/chase/live_chase.hpp>
#include <wobble/chase/menu_context.hpp>
#include <wobble/chase/results_card.hpp>

namespace wobble::chase {

// From the end of a run to the start of the next: its card, its name, its replay and its GIF.
class Results {
public:
    // A run with an `entry` has a place in the top ten, and is saved once it has been named.
    Results(SharedContext context, const game::Arena& arena, const LiveChase& live, ResultsCard card,
            std::optional<game::Entry> entry, game::Film film);
    Results(const Results&) = delete;
    // Closing the window while it asks for a name does not lose the run.
    ~Results() { save(); }

    enum class Next : std::uint8_t { stay, again, leave };
    Next update(const widgets::Input& input, const Navigation& navigation, double seconds);
    // Draws the room too.
    void draw(Page& page);

    bool is_naming() const { return unsaved_; }
    bool is_idle() const { return !unsaved_ && !replay_ && !gif_.running(); }
    std::size_t rank() const { return card_.rank; }

    bool is_persons = true, may_link = true, shows_hints = true;
    std::string again = "Play again";

private:
    Next ask_name(const widgets::Input& input, const Navigation& navigation);
    void save();
    void start_gif();

    SharedContext context_;
    const game::Arena& arena_;
    const LiveChase& live_;
    ResultsCard card_;
    std::optional<game::Entry> entry_;
    game::Film film_;
    bool unsaved_, name_selected_ = true;
    double clock_ = 0;  // s
    std::optional<Replay> replay_;
    std::string gif_path_;
    Job<Status> gif_;
};

// Says in the card what a score wins, or how far off the next medal is.
void note_medal(ResultsCard& card, const game::Rules& rules, std::size_t won_before, bool earns_look);

}  // namespace wobble::chase
