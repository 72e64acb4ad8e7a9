#include <wobble/chase/menu_context.hpp>

#include <fmt/format.h>

#include <wobble/chase/hud.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/platform/job.hpp>

namespace wobble::chase {
namespace {

using namespace view;

enum Button : std::size_t { beat, watch, leave };
constexpr std::array labels{"Beat it", "Watch again", "Main menu"};

class ChallengeScreen final : public widgets::Screen {
public:
    ChallengeScreen(SharedContext context, game::Challenge challenge)
        : context_(std::move(context)), entry_(std::move(challenge.entry)), arena_(std::move(challenge.arena)) {
        verifying_.start(game::verify(entry_, arena_));
        start();
    }

    void update(const widgets::Input& input, double seconds) override {
        const Navigation navigation = context_->read(input);
        verdict_ = verifying_.poll().value_or(verdict_);
        if (watching_) {
            watching_ = live_->advance(seconds, keys_) && !live_->finished() && !navigation.choose && !navigation.back;
            return;
        }
        if (!context_->choose(menu_, navigation)) return;
        if (menu_.selected == watch) return start();
        context_->host.show(
            menu_.selected == leave
                ? title_screen(context_)
                : play_screen(context_, arena_, {.seed = entry_.seed, .rival = entry_, .mode = entry_.mode}));
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        live_->draw(list, room_viewport(page), context_->settings().less_motion);
        draw_hud(page, entry_.name, arena_.scene.title() + " · replay · " + entry_.date, entry_.mode,
                 live_->chase().sight().standing);
        if (watching_) return page.hints({{"Enter", "Skip to the challenge"}}, strip_middle);
        const bool is_false = verdict_ != game::Verdict::verified && verdict_ != game::Verdict::pending;
        page.veil(0.84F);
        page.fitted_text(
            fmt::format("{} {} {}", entry_.name,
                        std::array{"lasted", "scored", "finished in"}[static_cast<std::size_t>(entry_.mode)],
                        score_with_unit(entry_.mode, entry_.score)),
            {640, 220}, 1100, {.size = 44, .align = Align::centre, .bold = true});
        page.text(is_false                             ? "Not verified: playing it again does not give that score"
                  : verdict_ == game::Verdict::pending ? "Checking…"
                                                       : "Verified: playing it again gives the same score",
                  {640, 284},
                  {.size = 20, .color = is_false ? palette::warning : palette::teal, .align = Align::centre});
        draw_buttons(page, menu_, labels);
    }

    bool idle() const override { return !watching_ && !verifying_.running(); }

private:
    void start() {
        live_.emplace(arena_, entry_.seed, entry_.mode, &context_->speaker);
        keys_ = game::replayer(entry_, arena_).value();
        watching_ = true;
    }

    SharedContext context_;
    game::Entry entry_;
    game::Arena arena_;
    std::optional<LiveChase> live_;
    game::Bot keys_;
    Job<game::Verdict> verifying_;
    game::Verdict verdict_ = game::Verdict::pending;
    Choice menu_{rect_at({515, 350}, {250, 44}), {0, 54}, labels.size()};
    bool watching_ = true;
};

}  // namespace

std::unique_ptr<widgets::Screen> challenge_screen(SharedContext context, game::Challenge challenge) {
    return std::make_unique<ChallengeScreen>(std::move(context), std::move(challenge));
}

}  // namespace wobble::chase
