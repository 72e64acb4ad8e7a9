#pragma once

#include <functional>
#include <optional>

#include <wobble/game/chase.hpp>
#include <wobble/widgets/screen.hpp>

// The game's screens. `arena` may be empty, for the one last chosen.
namespace wobble::chase {

Result<std::unique_ptr<widgets::Screen>> make_title_screen(widgets::Host& host, const std::string& arena);
Result<std::unique_ptr<widgets::Screen>> make_play_screen(widgets::Host& host, const std::string& arena);
Result<std::unique_ptr<widgets::Screen>> make_scores_screen(widgets::Host& host, const std::string& arena);
Result<std::unique_ptr<widgets::Screen>> make_settings_screen(widgets::Host& host, const std::string& arena);

struct PlayOptions {
    std::optional<std::uint64_t> seed;  // for every run; without it, each has its own
    bool practice = false;
    std::string bot;   // plays in the user's place
    std::string name;  // offered for the score table, which a bot's run enters only if this is given
    // Is shown the first run at its start and after each step, until it is over.
    std::function<Status(const game::Chase&)> observer;
};
std::unique_ptr<widgets::Screen> make_play_screen(widgets::Host& host, game::Arena arena, PlayOptions options);

}  // namespace wobble::chase
