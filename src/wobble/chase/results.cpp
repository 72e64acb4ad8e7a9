#include <wobble/chase/results.hpp>

#include <fmt/chrono.h>

#include <wobble/base/text.hpp>
#include <wobble/chase/hud.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::chase {

Results::Results(SharedContext context, const game::Arena& arena, const LiveChase& live, ResultsCard card,
                 std::optional<game::Entry> entry, game::Film film)
    : context_(std::move(context)),
      arena_(arena),
      live_(live),
      card_(std::move(card)),
      entry_(std::move(entry)),
      film_(std::move(film)),
      unsaved_(entry_.has_value()) {}

Results::Next Results::update(const widgets::Input& input, const Navigation& navigation, double seconds) {
    clock_ += seconds;
    if (const std::optional<Status> written = gif_.poll())
        context_->notice = *written ? "Saved " + gif_path_ : written->error().message();
    if (unsaved_) return ask_name(input, navigation);
    if (replay_) {
        replay_->advance(seconds);
        if (replay_->finished() || navigation.choose || navigation.back || navigation.clicked) replay_.reset();
        return Next::stay;
    }
    if (input.pressed("r") || input.pressed("pad_y")) replay_ = live_.last_seconds();
    if (input.pressed("g") && !gif_.running()) start_gif();
    const std::string& name = context_->settings().name;
    if (input.pressed("l") && may_link)
        context_->copy_link(entry_.value_or(game::entry_of(arena_, live_.chase(), name.empty() ? "Anonymous" : name)),
                            arena_);
    const Next next = navigation.choose || navigation.clicks(ResultsCard::button()) ? Next::again
                      : navigation.back                                             ? Next::leave
                                                                                    : Next::stay;
    if (next != Next::stay && gif_.running()) gif_.finish();
    return next;
}

Results::Next Results::ask_name(const widgets::Input& input, const Navigation& navigation) {
    // A letter that is still held from steering repeats, and is not meant for the name. Nor is a late dash.
    const bool fresh_key = std::ranges::any_of(input.keys, [](auto& key) { return key.down && !key.repeat; });
    const bool repeating = !fresh_key && !(input.keys.empty() && input.keys_down.empty());
    if (name_selected_ && !repeating && (!trimmed(input.text).empty() || input.pressed("backspace"))) {
        entry_->name.clear();
        name_selected_ = false;
    }
    if (!name_selected_) edit_name(entry_->name, input);
    const bool plays_again = input.pressed("tab") || input.pressed("pad_x");
    if (!plays_again && !navigation.back && (!navigation.choose || input.pressed("space"))) return Next::stay;
    save();
    return plays_again && context_->notice.empty() ? Next::again : Next::stay;
}

void Results::save() {
    if (!std::exchange(unsaved_, false)) return;
    game::Settings settings = context_->settings();
    if (is_persons) settings.name = entry_->name;
    context_->change(std::move(settings));
    if (entry_->name.empty()) entry_->name = "Anonymous";
    context_->add_run(*entry_, film_);
}

void Results::start_gif() {
    const std::string folder = user_folder(UserFolder::data) + "/gifs";
    gif_path_ =
        (in_browser ? "" : folder + "/") + fmt::format("wobble-{:%Y-%m-%d-%H%M%S}.gif", local_time(std::time(nullptr)));
    const Status made = make_folders(folder);
    context_->notice = made ? "Making the GIF…" : made.error().message();
    if (made) gif_.start(write_gif(live_.last_seconds(), gif_path_));
}

void Results::draw(Page& page) {
    const bool less_motion = context_->settings().less_motion;
    if (replay_) {
        replay_->draw(page.list(), room_viewport(page), less_motion);
        return page.hints({{"Enter", "Skip the replay"}}, strip_middle);
    }
    const float covered = ResultsCard::width * page.layout().zoom;
    view::Rect room = room_viewport(page);
    if (less_motion) room.high.x -= covered;  // there is no close-up to move the catch aside
    live_.draw(page.list(), room, less_motion, covered);
    card_.draw(page, entry_ ? &*entry_ : nullptr);
    if (unsaved_) {
        ResultsCard::draw_name_field(page, entry_->name, name_selected_, std::fmod(clock_, 1) < 0.6);
        page.hints({{"Enter", "Save"}, {"Tab", "Save and play again"}}, strip_middle);
    } else {
        const view::Rect button = ResultsCard::button();
        draw_buttons(page, {{button.low - Vec2f{80, 0}, button.high}, {0, 1}, 1}, std::array{again.c_str()});
        std::vector<Hint> hints{{"Enter", again}, {"R", "Replay"}, {"G", "Save a GIF"}, {"Esc", "Arenas"}};
        if (may_link) hints.insert(hints.end() - 1, {"L", "Copy link"});
        if (shows_hints) page.hints(hints, strip_middle);
    }
    page.notice(context_->notice, 410, 720);
}

void note_medal(ResultsCard& card, const game::Rules& rules, std::size_t won_before, bool earns_look) {
    const std::size_t won = card.counts ? medals_for(rules, card.score) : 0;
    card.is_medal_won = won > won_before;
    if (!card.is_medal_won && won_before >= rules.medals.size()) return;
    card.medal = card.is_medal_won ? won - 1 : won_before;
    const std::string_view name = game::medal_names[*card.medal];
    card.medal_line = card.is_medal_won
                          ? fmt::format("{} medal!", name)
                          : fmt::format("{} is at {}", name, score_with_unit(rules.mode, rules.medals[won_before]));
    if (earns_look) card.medal_line += " A new look is in Settings";
}

}  // namespace wobble::chase
