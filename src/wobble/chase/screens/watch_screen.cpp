#include <wobble/chase/menu_context.hpp>

#include <wobble/chase/hud.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/game/scores/verify.hpp>

namespace wobble::chase {
namespace {

class WatchScreen final : public widgets::Screen {
public:
    WatchScreen(SharedContext context, game::Arena arena, game::Entry entry, std::size_t row)
        : context_(std::move(context)),
          arena_(std::move(arena)),
          entry_(std::move(entry)),
          row_(row),
          live_(arena_, entry_.seed, &context_->speaker),
          keys_(game::replayer(entry_, arena_).value()) {}

    void update(const widgets::Input& input, double seconds) override {
        constexpr int fast_forward = 4;
        const Navigation navigation = context_->read(input);
        paused_ ^= navigation.choose;
        bool done = navigation.back || live_.finished();
        for (int i = paused_ ? 0 : steering(input).right ? fast_forward : 1; i > 0 && !done; --i)
            done = !live_.advance(seconds, keys_);
        if (done) context_->host.show(scores_screen(context_, entry_.arena, row_));
    }

    void draw(view::DrawList& list) override {
        Page page(list, context_->host.size());
        live_.draw(list, room_viewport(page, true), context_->settings().less_motion);
        draw_hud(page, entry_.name, arena_.scene.title() + " · replay · " + entry_.date, live_.chase().score(), {});
        page.hints({{"Space", paused_ ? "Go on" : "Pause"}, {"→", "Hold to hurry"}, {"Esc", "Back"}});
    }

    bool idle() const override { return paused_; }

private:
    SharedContext context_;
    game::Arena arena_;
    game::Entry entry_;
    std::size_t row_;
    LiveChase live_;
    game::Bot keys_;
    bool paused_ = false;
};

}  // namespace

std::unique_ptr<widgets::Screen> watch_screen(SharedContext context, game::Arena arena, game::Entry entry,
                                              std::size_t row) {
    return std::make_unique<WatchScreen>(std::move(context), std::move(arena), std::move(entry), row);
}

}  // namespace wobble::chase
