#include <wobble/app/menu/lobby.hpp>

#include <wobble/app/menu/live_chase.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/ui/menu/hud.hpp>

namespace wobble::app {
namespace {

class WatchScreen final : public Screen {
public:
    WatchScreen(SharedLobby lobby, game::Arena arena, game::Entry entry, std::size_t row)
        : lobby_(std::move(lobby)),
          arena_(std::move(arena)),
          entry_(std::move(entry)),
          row_(row),
          live_(arena_, entry_.seed, &lobby_->speaker),
          keys_(game::replayer(entry_, arena_).value()) {}

    void update(const ui::Input& input, double seconds) override {
        constexpr int fast_forward = 4;
        const ui::Navigation navigation = lobby_->read(input);
        paused_ ^= navigation.choose;
        bool done = navigation.back || live_.finished();
        for (int i = paused_ ? 0 : ui::steering(input).right ? fast_forward : 1; i > 0 && !done; --i)
            done = !live_.advance(seconds, keys_);
        if (done) lobby_->host.show(scores_screen(lobby_, entry_.arena, row_));
    }

    void draw(view::DrawList& list) override {
        ui::Page page(list, lobby_->host.size());
        live_.draw(list, ui::room_viewport(page, true), lobby_->settings().less_motion);
        ui::draw_hud(page, entry_.name, arena_.scene.title() + " · replay · " + entry_.date, live_.chase().score(), {});
        page.hints({{"Space", paused_ ? "Go on" : "Pause"}, {"→", "Hold to hurry"}, {"Esc", "Back"}});
    }

    bool idle() const override { return paused_; }

private:
    SharedLobby lobby_;
    game::Arena arena_;
    game::Entry entry_;
    std::size_t row_;
    LiveChase live_;
    game::Bot keys_;
    bool paused_ = false;
};

}  // namespace

std::unique_ptr<Screen> watch_screen(SharedLobby lobby, game::Arena arena, game::Entry entry, std::size_t row) {
    return std::make_unique<WatchScreen>(std::move(lobby), std::move(arena), std::move(entry), row);
}

}  // namespace wobble::app
