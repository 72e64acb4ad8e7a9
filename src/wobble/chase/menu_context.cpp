#include <wobble/chase/menu_context.hpp>

#include <imgui.h>

#include <wobble/platform/system.hpp>

namespace wobble::chase {

using namespace widgets;

MenuContext::MenuContext(Host& window) : host(window), settings_(game::load_settings(game::settings_file())) {
    speaker.set_volume(settings_.volume / 100.0, settings_.music / 100.0);
    if (settings_.full_screen && !in_browser) host.set_full_screen(true);
}

Navigation MenuContext::read(const Input& input) {
    if (input.pressed("f11")) {
        game::Settings changed = settings_;
        changed.full_screen = host.full_screen();
        change(std::move(changed));
    }
    return navigator_.read(input, host.size());
}

bool MenuContext::choose(Choice& choice, const Navigation& navigation) {
    using Outcome = Choice::Outcome;
    const Outcome outcome = choice.update(navigation);
    if (outcome != Outcome::none) speaker.play(outcome == Outcome::chosen ? audio::Sound::choose : audio::Sound::move);
    return outcome == Outcome::chosen;
}

void MenuContext::change(game::Settings settings) {
    if (const Status saved = game::save_settings(game::settings_file(), settings_, settings); !saved)
        notice = "The settings were not saved. " + saved.error().message();
    if (settings.full_screen != settings_.full_screen) host.set_full_screen(settings.full_screen);
    speaker.set_volume(settings.volume / 100.0, settings.music / 100.0);
    settings_ = std::move(settings);
}

game::ScoreTable MenuContext::scores() {
    game::ScoreTable table;
    for (const std::string& file : game::score_files()) {
        const Result<game::ScoreTable> loaded = game::load_scores(file);
        if (!loaded) notice = loaded.error().message();
        if (loaded) std::ranges::copy(loaded->entries, std::back_inserter(table.entries));
    }
    for (const auto& [entry, film] : unsaved_) table.entries.push_back(entry);
    return table;
}

void MenuContext::add_run(const game::Entry& entry, const game::Film& film) {
    // Those that failed before are tried again, in case the disk has room by now.
    unsaved_.emplace_back(entry, film);
    std::erase_if(unsaved_, [&](const auto& run) {
        const Result<std::size_t> added = game::add_run(run.first, run.second);
        if (!added) notice = "The score was not saved. " + added.error().message();
        return static_cast<bool>(added);
    });
}

void MenuContext::copy_link(const game::Entry& entry, const game::Arena& arena) {
    const Result<std::string> link = game::score_link(entry, arena);
    if (link) ImGui::SetClipboardText(game::full_address(*link).c_str());
    notice =
        link ? "The link is on the clipboard. It shows this run, and offers its seed to beat." : link.error().cause;
}

Backdrop& MenuContext::backdrop() { return backdrop_ ? *backdrop_ : backdrop_.emplace(); }

Result<std::unique_ptr<Screen>> make_screen(Host& host, const Destination& destination) {
    using Place = Destination::Place;
    const auto context = std::make_shared<MenuContext>(host);
    if (destination.place == Place::settings) return settings_screen(context);
    if (destination.place == Place::scores) return scores_screen(context, {destination.name});
    if (destination.place == Place::challenge)
        return challenge_screen(context, TRY(game::read_challenge(destination.name)));
    if (destination.place != Place::play) return title_screen(context);
    if (destination.name.empty()) return arenas_screen(context);
    game::Arena arena = TRY(game::load_arena(destination.name));
    return play_screen(context, std::move(arena), {});
}

}  // namespace wobble::chase
