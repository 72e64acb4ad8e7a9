#include <wobble/chase/menu_context.hpp>

#include <wobble/base/text.hpp>
#include <wobble/chase/hud.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/game/scores/verify.hpp>

namespace wobble::chase {
namespace {

// A run is played again if it can be, and otherwise its film is shown.
class WatchScreen final : public widgets::Screen {
public:
    WatchScreen(SharedContext context, game::Entry entry, std::size_t row)
        : context_(std::move(context)), entry_(std::move(entry)), row_(row) {}

    Status load() {
        const Result<game::Arena> arena = game::load_arena(entry_.arena);
        title_ = arena ? arena->scene.title() : file_name_of(entry_.arena);
        if (const auto keys = arena && same_version(entry_, *arena) ? replayer(entry_, *arena) : std::nullopt) {
            live_.emplace(*arena, entry_.seed, entry_.mode, &context_->speaker);
            keys_ = *keys;
            return {};
        }
        Result<game::Film> film = load_film(entry_);
        if (!film) return Error{"This run cannot be played again by this version, and has no film that can be read"};
        film_.emplace(*std::move(film), all_looks().front());
        return {};
    }

    void update(const widgets::Input& input, double seconds) override {
        constexpr int fast_forward = 4;
        const Navigation navigation = context_->read(input);
        paused_ ^= navigation.choose;
        bool done = navigation.back || (live_ ? live_->finished() : film_->finished());
        for (int i = paused_                                                              ? 0
                     : input.held("right") || steering(input, context_->settings()).right ? fast_forward
                                                                                          : 1;
             i > 0 && !done; --i) {
            if (film_) film_->advance(seconds);
            done = live_ && !live_->advance(seconds, keys_);
        }
        if (done) context_->host.show(scores_screen(context_, entry_.board(), row_));
    }

    void draw(view::DrawList& list) override {
        Page page(list, context_->host.size());
        const bool less_motion = context_->settings().less_motion;
        live_ ? live_->draw(list, room_viewport(page), less_motion)
              : film_->draw(list, room_viewport(page), less_motion);
        draw_hud(page, entry_.name, title_ + " · replay · " + entry_.date, entry_.mode,
                 (live_ ? live_->chase().sight() : film_->sight()).standing);
        page.hints({{"Space", paused_ ? "Go on" : "Pause"}, {"→", "Hold to hurry"}, {"Esc", "Back"}}, strip_middle);
    }

    bool idle() const override { return paused_; }

private:
    SharedContext context_;
    game::Entry entry_;
    std::size_t row_;
    std::string title_;
    std::optional<LiveChase> live_;
    game::Bot keys_;
    std::optional<Replay> film_;
    bool paused_ = false;
};

}  // namespace

Result<std::unique_ptr<widgets::Screen>> watch_screen(SharedContext context, game::Entry entry, std::size_t row) {
    auto screen = std::make_unique<WatchScreen>(std::move(context), std::move(entry), row);
    TRY(screen->load());
    return {std::move(screen)};
}

}  // namespace wobble::chase
