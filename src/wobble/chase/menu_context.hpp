#pragma once

#include <wobble/audio/speaker.hpp>
#include <wobble/chase/backdrop.hpp>
#include <wobble/chase/controls.hpp>
#include <wobble/game/chase.hpp>
#include <wobble/game/scores/challenge.hpp>
#include <wobble/game/scores/film.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/widgets/screen.hpp>

namespace wobble::chase {

struct PlayOptions {
    std::optional<std::uint64_t> seed;  // for every run; without it, each has its own
    bool practice = false;
    std::string bot;   // plays in the user's place
    std::string name;  // offered for the score table, which a bot's run enters only if this is given
    // Is shown the first run at its start and after each step, until it is over, and again on a pause.
    std::function<Status(const game::Chase&)> observer;
    std::optional<game::Entry> rival;  // from a link: the run to beat, in place of the top ten
    game::Mode mode{};
    std::string day;      // of a daily run, whose seed is given too
    bool versus = false;  // a second player is the chaser
};

// What the game's screens hand on to each other.
class MenuContext {
public:
    explicit MenuContext(widgets::Host& window);

    // Call once a frame.
    Navigation read(const widgets::Input& input);
    // Moves the selection, with its sounds. True if it was chosen.
    bool choose(Choice& choice, const Navigation& navigation);

    const game::Settings& settings() const { return settings_; }
    // Applies and saves them.
    void change(game::Settings settings);

    // Those in the files, and any that could not be saved there.
    game::ScoreTable scores();
    void add_run(const game::Entry& entry, const game::Film& film);

    // Puts it on the clipboard, and says so.
    void copy_link(const game::Entry& entry, const game::Arena& arena);

    Backdrop& backdrop();

    widgets::Host& host;
    audio::Speaker speaker;
    std::string notice;  // the last thing that went wrong, or was done

private:
    game::Settings settings_;
    Navigator navigator_;
    std::vector<std::pair<game::Entry, game::Film>> unsaved_;
    std::optional<Backdrop> backdrop_;
};

using SharedContext = std::shared_ptr<MenuContext>;

std::unique_ptr<widgets::Screen> title_screen(SharedContext context);
std::unique_ptr<widgets::Screen> arenas_screen(SharedContext context);
std::unique_ptr<widgets::Screen> settings_screen(SharedContext context);
std::unique_ptr<widgets::Screen> scores_screen(SharedContext context, const game::Board& board, std::size_t row = 0);
std::unique_ptr<widgets::Screen> keys_screen(SharedContext context);
std::unique_ptr<widgets::Screen> play_screen(SharedContext context, game::Arena arena, PlayOptions options);
// Shows an entry's run, and then returns to its row of the table.
Result<std::unique_ptr<widgets::Screen>> watch_screen(SharedContext context, game::Entry entry, std::size_t row);

// Plays and verifies a run from a link, and offers its seed to beat.
std::unique_ptr<widgets::Screen> challenge_screen(SharedContext context, game::Challenge challenge);

// The title, the scores, the settings, a challenge or play. With no arena named, the last one chosen is meant.
Result<std::unique_ptr<widgets::Screen>> make_screen(widgets::Host& host, const widgets::Destination& destination);

}  // namespace wobble::chase
