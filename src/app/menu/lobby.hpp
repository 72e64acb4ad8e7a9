#pragma once

#include <wobble/app/menu/backdrop.hpp>
#include <wobble/app/menu/menu.hpp>
#include <wobble/audio/speaker.hpp>
#include <wobble/game/scores/table.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/ui/menu/controls.hpp>

namespace wobble::app {

// What the game's screens hand on to each other.
class Lobby {
public:
    explicit Lobby(Host& window);

    // Call once a frame.
    ui::Navigation read(const ui::Input& input);
    // Moves the selection, with its sounds. True if it was chosen.
    bool choose(ui::Choice& choice, const ui::Navigation& navigation);

    const game::Settings& settings() const { return settings_; }
    // Applies and saves them.
    void change(game::Settings settings);

    // Those in the file, and any that could not be saved there.
    game::ScoreTable scores();
    void add_score(const game::Entry& entry);

    Backdrop& backdrop();

    Host& host;
    audio::Speaker speaker;
    std::string notice;  // the last thing that went wrong

private:
    game::Settings settings_;
    ui::Navigator navigator_;
    std::vector<game::Entry> unsaved_;
    std::optional<Backdrop> backdrop_;
};

using SharedLobby = std::shared_ptr<Lobby>;

std::unique_ptr<Screen> title_screen(SharedLobby lobby);
std::unique_ptr<Screen> arenas_screen(SharedLobby lobby);
std::unique_ptr<Screen> settings_screen(SharedLobby lobby);
std::unique_ptr<Screen> scores_screen(SharedLobby lobby, const std::string& arena, std::size_t row = 0);
std::unique_ptr<Screen> play_screen(SharedLobby lobby, game::Arena arena, PlayOptions options);
// Plays an entry again, and then returns to its row of the table. The entry's keys must be whole.
std::unique_ptr<Screen> watch_screen(SharedLobby lobby, game::Arena arena, game::Entry entry, std::size_t row);

}  // namespace wobble::app
