#include <wobble/chase/menu_context.hpp>

#include <fmt/format.h>

#include <wobble/chase/hud.hpp>
#include <wobble/chase/practice_sliders.hpp>
#include <wobble/chase/results.hpp>
#include <wobble/game/scores/daily.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/soft_keys.hpp>

namespace wobble::chase {
namespace {

using audio::Sound;
using game::Mode;

// Seconds for each of 3, 2 and 1. Someone who has just been caught knows what is coming.
constexpr double first_count = 0.7, resuming_count = 0.4, again_count = 0.15;
constexpr double lesson_time = 5;  // s of the first run for which the controls stay in view
constexpr double deaf_time = 0.5;  // s after a catch in which a late dash is not taken for a choice

enum PauseButton : std::size_t { resume, restart, leave };
constexpr std::array pause_labels{"Go on", "Start again", "Leave"};

class PlayScreen final : public widgets::Screen {
public:
    PlayScreen(SharedContext context, game::Arena arena, PlayOptions options)
        : context_(std::move(context)),
          arena_(std::move(arena)),
          options_(std::move(options)),
          mode_(game::Rules::of(arena_.scene, options_.mode).mode) {
        if (options_.practice) sliders_.emplace(arena_.scene);
        start(first_count);
        observe();
    }

    void update(const widgets::Input& input, double seconds) override {
        const Navigation navigation = context_->read(input);
        clock_ += seconds;
        by_touch_ = input.by_touch;
        if (sliders_)
            for (const auto& [path, value] : sliders_->update(input, navigation)) tune(path, value);
        const bool stop = navigation.back || input.pressed("pad_start") || (!input.focused && options_.bot.empty());
        if (stop && is_playing()) {
            pause_menu_.selected = resume;
            observe();
            return enter(Phase::paused);
        }
        switch (phase_) {
            case Phase::countdown:
                return count_down();
            case Phase::running:
                return run(input, seconds);
            case Phase::paused:
                return pause(navigation);
            case Phase::caught:
                return play_catch(navigation, seconds);
            case Phase::results: {
                const Results::Next next = results_->update(input, navigation, seconds);
                if (next == Results::Next::again) start_again();
                if (next == Results::Next::leave) context_->host.show(arenas_screen(context_));
            }
        }
    }

    void draw(view::DrawList& list) override {
        Page page(list, context_->host.size());
        const game::Chase& chase = live_->chase();
        draw_hud(page, arena_.scene.title(), subtitle(), mode_, chase.sight().standing);
        draw_targets(page, chase.rules(), chase.score(), ranked() ? medals_ : game::medal_names.size(), best_);
        if (sliders_) sliders_->draw(page);
        if (phase_ == Phase::results) return results_->draw(page);
        live_->draw(list, room_viewport(page), context_->settings().less_motion,
                    ResultsCard::width * page.layout().zoom);
        if (is_playing() && !sliders_) draw_strip(page);
        if (is_playing() && by_touch_) draw_soft_keys(list);
        if (phase_ == Phase::countdown) draw_call(page, std::to_string(count_), 1);
        if (phase_ == Phase::running && clock_ < 0.4) draw_call(page, "Go", static_cast<float>(1 - clock_ / 0.4));
        if (phase_ == Phase::paused) {
            page.veil(0.7F);
            draw_call(page, "Paused", 1);
            draw_buttons(page, pause_menu_, pause_labels);
        }
        if (phase_ == Phase::countdown || phase_ == Phase::paused) page.notice(context_->notice);
    }

    bool idle() const override { return phase_ == Phase::paused || (phase_ == Phase::results && results_->is_idle()); }
    widgets::Drag drag() const override { return is_playing() ? widgets::Drag::steers : widgets::Drag::points; }
    bool wants_text() const override { return phase_ == Phase::results && results_->is_naming(); }

private:
    enum class Phase { countdown, running, paused, caught, results };

    bool is_playing() const { return phase_ == Phase::countdown || phase_ == Phase::running; }
    // A link's run never enters the table, since a stranger chose its seed and perhaps its arena.
    bool ranked() const {
        return !options_.practice && !options_.rival && !options_.versus &&
               (options_.bot.empty() || !options_.name.empty());
    }
    game::Board board() const { return {arena_.name, mode_, options_.day}; }
    // Two players take turns to run: 0 is the first.
    int runner() const { return first_score_ ? 1 : 0; }

    std::string subtitle() const {
        if (options_.versus) return fmt::format("Player {} runs, and player {} chases", runner() + 1, 2 - runner());
        if (ranked()) return options_.day.empty() ? scene::title_of(name_of(mode_)) : "Daily run of " + options_.day;
        return options_.practice ? "Practice, not ranked"
               : options_.rival  ? "A challenge"
                                 : "The " + options_.bot + " bot";
    }

    void enter(Phase phase) {
        phase_ = phase;
        clock_ = 0;
    }

    void start(double count_time) {
        results_.reset();
        began_ = game::today();
        const game::ScoreTable table = context_->scores();
        best_ = options_.rival    ? std::vector{*options_.rival}
                : options_.versus ? std::vector<game::Entry>()
                                  : table.best(board());
        if (!first_score_) seed_ = options_.seed ? *options_.seed : game::fresh_seed();
        all_medals_ = all_medals_won(table);
        live_.emplace(arena_, seed_, mode_, &context_->speaker, look_named(context_->settings().look, all_medals_));
        medals_ = medals_won(table, arena_.name, live_->chase().rules());
        const auto bot = game::make_bot(options_.bot, live_->chase());
        driver_ = bot ? *bot : [this](const game::Sight&) { return latches_[0].take(); };
        if (options_.versus) live_->chaser_driver = [this](const game::Sight&) { return latches_[1].take(); };
        if (Result<game::Film> ghost = mode_ == Mode::trial && !best_.empty() ? load_film(best_.front()) : Error{})
            live_->ghost = *std::move(ghost);
        film_ = {};
        film_.take(live_->chase());
        ++runs_;
        count_from_three(count_time);
    }

    void start_again() {
        if (options_.day == began_ && began_ != game::today())
            return context_->host.show(arenas_screen(context_));  // for the new daily run
        options_.observer = nullptr;
        if (options_.bot.empty()) options_.name.clear();
        context_->notice.clear();
        if (options_.versus && results_)
            first_score_ = first_score_ ? std::nullopt : std::optional(live_->chase().score());
        start(options_.versus ? first_count : again_count);
    }

    void count_from_three(double count_time) {
        count_time_ = count_time;
        count_ = 3;
        latches_ = {};
        context_->speaker.play(Sound::count);
        enter(Phase::countdown);
    }

    void count_down() {
        const int count = 3 - static_cast<int>(clock_ / count_time_);
        if (std::exchange(count_, count) != count) context_->speaker.play(count > 0 ? Sound::count : Sound::go);
        if (count <= 0) enter(Phase::running);
    }

    void run(const widgets::Input& input, double seconds) {
        const game::Settings& settings = context_->settings();
        latches_[0].see(steering(input, settings, options_.versus ? std::optional(runner()) : std::nullopt));
        latches_[1].see(steering(input, settings, 1 - runner()));
        if (mode_ == Mode::trial && (input.pressed("backspace") || input.pressed("pad_y"))) return start_again();
        const game::Chase& chase = live_->chase();
        const double before = chase.score();
        report(live_->advance(seconds, driver_, [&] {
            observe();
            if (ranked()) film_.take(chase);
        }));
        const bool passes_best = !best_.empty() && before <= best_.front().score && chase.score() > best_.front().score;
        const bool passes_medal =
            ranked() && medals_for(chase.rules(), chase.score()) > std::max(medals_, medals_for(chase.rules(), before));
        if (mode_ != Mode::trial && (passes_best || passes_medal)) context_->speaker.play(Sound::fanfare);
        if (chase.over()) end();
    }

    std::string remark() const {
        const double score = live_->chase().score();
        if (options_.rival)
            return live_->chase().counts() && is_better(mode_, score, options_.rival->score) ? "You beat it"
                                                                                             : "Not this time";
        if (!options_.versus) return subtitle();
        if (!first_score_) return "Now player 2 must beat that";
        return score == *first_score_ ? "A draw" : fmt::format("Player {} wins", score > *first_score_ ? 2 : 1);
    }

    std::string feats(const game::ScoreTable& table) const {
        std::vector<std::string> parts;
        if (first_score_) parts.push_back("Player 1 had " + score_with_unit(mode_, *first_score_));
        if (const int count = live_->near_misses(); count > 0)
            parts.push_back(fmt::format("{} near miss{}", count, count == 1 ? "" : "es"));
        if (live_->bursts() > 0) parts.push_back(fmt::format("{} burst", live_->bursts()));
        if (!options_.day.empty() && ranked())
            parts.push_back(fmt::format("{}-day streak", streak(table, game::today())));
        return fmt::to_string(fmt::join(parts, " · "));
    }

    void end() {
        const game::Chase& chase = live_->chase();
        game::ScoreTable table = context_->scores();
        ResultsCard card{.mode = mode_,
                         .score = chase.score(),
                         .counts = chase.counts(),
                         .remark = remark(),
                         .best = ranked() ? table.best(board()) : best_};
        std::optional<game::Entry> entry;
        if (ranked() && chase.counts()) card.rank = table.rank(board(), chase.score());
        if (card.rank > 0 && card.rank <= game::places) {
            entry = entry_of(arena_, chase, options_.name.empty() ? context_->settings().name : options_.name,
                             options_.day);
            entry->date = began_;
            table.entries.push_back(*entry);
        }
        const auto is_new = [&, now = all_medals_won(table)](const Look& look) {
            return look.medals > all_medals_ && look.medals <= now;
        };
        if (ranked()) note_medal(card, chase.rules(), medals_, std::ranges::any_of(all_looks(), is_new));
        card.feats = feats(table);
        results_.emplace(context_, arena_, *live_, std::move(card), std::move(entry), std::move(film_));
        results_->is_persons = options_.bot.empty();
        results_->may_link = !options_.practice && !options_.versus && chase.counts();
        results_->shows_hints = !sliders_;
        if (options_.versus && !first_score_) results_->again = "Change places";
        enter(Phase::caught);
    }

    void pause(const Navigation& navigation) {
        const bool chosen = context_->choose(pause_menu_, navigation);
        if (navigation.back || (chosen && pause_menu_.selected == resume)) return count_from_three(resuming_count);
        if (chosen && pause_menu_.selected == restart) start_again();
        if (chosen && pause_menu_.selected == leave) context_->host.show(arenas_screen(context_));
    }

    void play_catch(const Navigation& navigation, double seconds) {
        const bool chosen = navigation.choose && (clock_ > deaf_time || (mode_ == Mode::survive && !options_.versus));
        if (chosen && !results_->is_naming() && !options_.versus) return start_again();
        const Status advanced = live_->advance(seconds, driver_);
        if (advanced && !live_->finished() && !chosen && !navigation.back) return;
        if (results_->is_naming()) context_->speaker.play(results_->rank() == 1 ? Sound::fanfare : Sound::choose);
        enter(Phase::results);
    }

    void tune(const std::string& path, double value) {
        report(scene::set(arena_.scene, path, value));  // for the runs to come
        report(live_->chase().tune(path, value));
    }

    void observe() {
        if (options_.observer && !report(options_.observer(live_->chase()))) options_.observer = nullptr;
    }

    bool report(const Status& status) {
        if (!status) context_->notice = status.error().message();
        return static_cast<bool>(status);
    }

    void draw_strip(Page& page) const {
        const game::Sight& sight = live_->chase().sight();
        const bool teaches = options_.bot.empty() && sight.time < lesson_time && (runs_ == 1 || options_.versus);
        if (teaches || mode_ == Mode::trial)
            page.hints(control_hints(context_->settings(), mode_, by_touch_,
                                     options_.versus ? std::optional(runner()) : std::nullopt),
                       strip_middle);
        else if (sight.standing.newcomer)
            draw_newcomer(page, *sight.standing.newcomer);
    }

    void draw_soft_keys(view::DrawList& list) const {
        const Vec2f window = context_->host.size();
        widgets::draw_soft_key(list, view::rect_at({12, window.y - 68}, {56, 56}), "escape", widgets::icon::pause);
        if (mode_ != Mode::survive)
            widgets::draw_soft_key(list, view::rect_at(window - Vec2f{124, 124}, {108, 108}), "pad_a",
                                   mode_ == Mode::hunt ? "Dash" : "Hop");
    }

    SharedContext context_;
    game::Arena arena_;
    PlayOptions options_;
    Mode mode_;
    std::optional<PracticeSliders> sliders_;
    Choice pause_menu_{view::rect_at({515, 360}, {250, 44}), {0, 54}, pause_labels.size()};
    int runs_ = 0;
    std::uint64_t seed_ = 0;
    std::string began_;                  // the day, which is what a streak goes by
    std::optional<double> first_score_;  // of two players

    Phase phase_ = Phase::countdown;
    double clock_ = 0;       // real seconds in this phase
    double count_time_ = 0;  // s
    int count_ = 0;
    std::optional<LiveChase> live_;
    game::Film film_;
    std::array<game::KeyLatch, 2> latches_;  // the runner's and the chaser's
    game::Bot driver_;
    std::vector<game::Entry> best_;
    std::size_t medals_ = 0, all_medals_ = 0;  // before this run
    bool by_touch_ = false;
    std::optional<Results> results_;  // last, since it refers to the rest
};

}  // namespace

std::unique_ptr<widgets::Screen> play_screen(SharedContext context, game::Arena arena, PlayOptions options) {
    return std::make_unique<PlayScreen>(std::move(context), std::move(arena), std::move(options));
}

}  // namespace wobble::chase
