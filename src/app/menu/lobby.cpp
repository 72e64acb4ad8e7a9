#include <wobble/app/menu/lobby.hpp>

namespace wobble::app {

Lobby::Lobby(Host& window) : host(window), settings_(game::load_settings(game::settings_file())) {
    speaker.set_volume(settings_.volume / 100.0);
    if (settings_.full_screen) host.set_full_screen(true);
}

ui::Navigation Lobby::read(const ui::Input& input) {
    if (input.pressed("f11")) {
        game::Settings changed = settings_;
        changed.full_screen = host.full_screen();
        change(std::move(changed));
    }
    return navigator_.read(input, host.size());
}

bool Lobby::choose(ui::Choice& choice, const ui::Navigation& navigation) {
    using Outcome = ui::Choice::Outcome;
    const Outcome outcome = choice.update(navigation);
    if (outcome != Outcome::none) speaker.play(outcome == Outcome::chosen ? audio::Sound::choose : audio::Sound::move);
    return outcome == Outcome::chosen;
}

void Lobby::change(game::Settings settings) {
    if (const Status saved = game::save_settings(game::settings_file(), settings_, settings); !saved)
        notice = "The settings were not saved. " + saved.error().message();
    if (settings.full_screen != settings_.full_screen) host.set_full_screen(settings.full_screen);
    speaker.set_volume(settings.volume / 100.0);
    settings_ = std::move(settings);
}

game::ScoreTable Lobby::scores() {
    auto loaded = game::load_scores(game::score_file());
    if (!loaded) notice = loaded.error().message();
    game::ScoreTable table = loaded ? std::move(*loaded) : game::ScoreTable{};
    table.entries.insert(table.entries.end(), unsaved_.begin(), unsaved_.end());
    return table;
}

void Lobby::add_score(const game::Entry& entry) {
    // Those that failed before are tried again, in case the disk has room by now.
    unsaved_.push_back(entry);
    while (!unsaved_.empty()) {
        if (const auto added = game::add_score(game::score_file(), unsaved_.front()); !added) {
            notice = "The score was not saved. " + added.error().message();
            return;
        }
        unsaved_.erase(unsaved_.begin());
    }
}

Backdrop& Lobby::backdrop() { return backdrop_ ? *backdrop_ : backdrop_.emplace(); }

Result<std::unique_ptr<Screen>> make_title_screen(Host& host, const std::string&) {
    return title_screen(std::make_shared<Lobby>(host));
}

Result<std::unique_ptr<Screen>> make_settings_screen(Host& host, const std::string&) {
    return settings_screen(std::make_shared<Lobby>(host));
}

Result<std::unique_ptr<Screen>> make_scores_screen(Host& host, const std::string& arena) {
    return scores_screen(std::make_shared<Lobby>(host), arena);
}

Result<std::unique_ptr<Screen>> make_play_screen(Host& host, const std::string& arena) {
    if (arena.empty()) return arenas_screen(std::make_shared<Lobby>(host));
    auto loaded = game::load_arena(arena);
    if (!loaded) return loaded.error();
    return make_play_screen(host, std::move(*loaded), {});
}

std::unique_ptr<Screen> make_play_screen(Host& host, game::Arena arena, PlayOptions options) {
    return play_screen(std::make_shared<Lobby>(host), std::move(arena), std::move(options));
}

}  // namespace wobble::app
