#pragma once

#include <functional>
#include <optional>

#include <wobble/app/screen.hpp>
#include <wobble/game/chase.hpp>

// The game's screens. `arena` may be empty, for the one last chosen.
namespace wobble::app {

Result<std::unique_ptr<Screen>> make_title_screen(Host& host, const std::string& arena);
Result<std::unique_ptr<Screen>> make_play_screen(Host& host, const std::string& arena);
Result<std::unique_ptr<Screen>> make_scores_screen(Host& host, const std::string& arena);
Result<std::unique_ptr<Screen>> make_settings_screen(Host& host, const std::string& arena);

struct PlayOptions {
    std::optional<std::uint64_t> seed;  // for every run; without it, each has its own
    bool practice = false;
    std::string bot;   // plays in the user's place
    std::string name;  // offered for the score table, which a bot's run enters only if this is given
    // Is shown the first run at its start and after each step, until it is over.
    std::function<Status(const game::Chase&)> observer;
};
std::unique_ptr<Screen> make_play_screen(Host& host, game::Arena arena, PlayOptions options);

}  // namespace wobble::app
