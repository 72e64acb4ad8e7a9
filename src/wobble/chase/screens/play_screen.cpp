#include <algorithm>

#include <wobble/chase/menu_context.hpp>

#include <wobble/chase/hud.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/chase/practice_sliders.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/soft_keys.hpp>

namespace wobble::chase {
namespace {

using audio::Sound;

// Seconds for each of 3, 2 and 1. Someone who has just been caught knows what is coming.
constexpr double first_count = 0.7, resuming_count = 0.4, again_count = 0.15;
constexpr double lesson_time = 4;  // s of the first run for which the controls stay in view

enum PauseButton : std::size_t { resume, restart, leave };
constexpr std::array pause_labels{"Go on", "Start again", "Leave"};

class PlayScreen final : public widgets::Screen {
public:
    PlayScreen(SharedContext context, game::Arena arena, PlayOptions options)
        : context_(std::move(context)), arena_(std::move(arena)), options_(std::move(options)) {
        if (options_.practice) sliders_.emplace(arena_.scene);
        start(first_count);
        observe();
    }

    // Closing the window while it asks for a name does not lose the run.
    ~PlayScreen() override { save(); }

    void update(const widgets::Input& input, double seconds) override {
        const Navigation navigation = context_->read(input);
        clock_ += seconds;
        by_touch_ = input.by_touch;
        if (sliders_)
            for (const auto& [path, value] : sliders_->update(input, navigation)) tune(path, value);
        const bool stop = navigation.back || input.pressed("pad_start") || (!input.focused && options_.bot.empty());
        if (stop && (phase_ == Phase::countdown || phase_ == Phase::running)) {
            pause_menu_.selected = resume;
            observe();
            return enter(Phase::paused);
        }
        switch (phase_) {
            case Phase::countdown:
                return count_down();
            case Phase::running:
                latch_.see(steering(input));
                return run(seconds);
            case Phase::paused:
                return pause(navigation);
            case Phase::caught:
                return play_catch(navigation, seconds);
            case Phase::naming:
                return ask_name(input, navigation);
            case Phase::summary:
                if (navigation.choose || navigation.clicks(again_button)) start_again();
                if (navigation.back) context_->host.show(arenas_screen(context_));
                if (input.pressed("l") && !options_.practice)
                    context_->copy_link(entry_.value_or(game::entry_of(arena_, live_->chase(), own_name())), arena_);
        }
    }

    void draw(view::DrawList& list) override {
        Page page(list, context_->host.size());
        live_->draw(list, room_viewport(page, options_.practice), context_->settings().less_motion);
        const double score = live_->chase().score();
        draw_hud(page, arena_.scene.title(), ranked() ? "Ranked" : summary_.remark, score, summary_.best);
        const bool starting = phase_ == Phase::countdown || (phase_ == Phase::running && score < lesson_time);
        if (starting && runs_ == 1 && options_.bot.empty())
            page.hints({{by_touch_ ? "Drag anywhere" : "Arrows or WASD", "Run, and do not let it touch you"},
                        {"Esc", "Pause"}},
                       580);
        if (by_touch_ && drag() == widgets::Drag::steers)
            widgets::draw_soft_key(list, view::rect_at({12, context_->host.size().y - 68}, {56, 56}), "escape",
                                   widgets::icon::pause);
        if (phase_ == Phase::countdown) draw_call(page, std::to_string(count_), 1);
        if (phase_ == Phase::running && clock_ < 0.4) draw_call(page, "Go", static_cast<float>(1 - clock_ / 0.4));
        if (phase_ == Phase::paused) {
            page.veil(0.7F);
            draw_call(page, "Paused", 1);
            draw_buttons(page, pause_menu_, pause_labels);
        }
        if (phase_ == Phase::naming || phase_ == Phase::summary) draw_summary(page);
        if (phase_ != Phase::running && phase_ != Phase::caught) page.notice(context_->notice);
        if (sliders_) sliders_->draw(page);
    }

    bool idle() const override { return phase_ == Phase::paused || phase_ == Phase::summary; }

    widgets::Drag drag() const override {
        return phase_ == Phase::countdown || phase_ == Phase::running ? widgets::Drag::steers : widgets::Drag::points;
    }
    bool wants_text() const override { return phase_ == Phase::naming; }

private:
    enum class Phase { countdown, running, paused, caught, naming, summary };

    // A link's run never enters the table, since a stranger chose its seed and perhaps its arena.
    bool ranked() const {
        return !options_.practice && !options_.rival && (options_.bot.empty() || !options_.name.empty());
    }

    std::string own_name() const { return context_->settings().name.empty() ? "Anonymous" : context_->settings().name; }
    std::vector<game::Entry> to_beat() const {
        return options_.rival ? std::vector{*options_.rival} : context_->scores().best(arena_.name);
    }

    void enter(Phase phase) {
        phase_ = phase;
        clock_ = 0;
    }

    void start(double count_time) {
        live_.emplace(arena_, options_.seed ? *options_.seed : game::fresh_seed(), &context_->speaker);
        const auto bot = game::make_bot(options_.bot, live_->chase());
        driver_ = bot ? *bot : [this](const game::Sight&) { return latch_.take(); };
        summary_ = {.remark = options_.practice ? "Practice, not ranked"
                              : options_.rival  ? "A challenge"
                                                : "The " + options_.bot + " bot",
                    .best = to_beat()};
        entry_.reset();
        ++runs_;
        count_from_three(count_time);
    }

    void start_again() {
        options_.observer = nullptr;
        context_->notice.clear();
        start(again_count);
    }

    void count_from_three(double count_time) {
        count_time_ = count_time;
        count_ = 3;
        latch_ = {};
        context_->speaker.play(Sound::count);
        enter(Phase::countdown);
    }

    void count_down() {
        const int count = 3 - static_cast<int>(clock_ / count_time_);
        if (std::exchange(count_, count) != count) context_->speaker.play(count > 0 ? Sound::count : Sound::go);
        if (count <= 0) enter(Phase::running);
    }

    void run(double seconds) {
        const game::Chase& chase = live_->chase();
        const double before = chase.score(), best = summary_.best.empty() ? 0 : summary_.best.front().score;
        report(live_->advance(seconds, driver_, [this] { observe(); }));
        if ((ranked() || options_.rival) && best > 0 && before <= best && chase.score() > best)
            context_->speaker.play(Sound::fanfare);
        if (!chase.over()) return;

        const game::ScoreTable table = context_->scores();
        summary_.score = chase.score();
        summary_.near_misses = live_->near_misses();
        summary_.best = to_beat();
        if (options_.rival) summary_.remark = chase.score() > options_.rival->score ? "You beat it" : "Not this time";
        if (ranked()) summary_.rank = table.rank(arena_.name, chase.score());
        if (ranked() && summary_.rank <= game::places)
            entry_ = game::entry_of(arena_, chase, options_.name.empty() ? context_->settings().name : options_.name);
        unsaved_ = name_selected_ = entry_.has_value();
        enter(Phase::caught);
    }

    void pause(const Navigation& navigation) {
        const bool chosen = context_->choose(pause_menu_, navigation);
        if (navigation.back || (chosen && pause_menu_.selected == resume)) return count_from_three(resuming_count);
        if (chosen && pause_menu_.selected == restart) start_again();
        if (chosen && pause_menu_.selected == leave) context_->host.show(arenas_screen(context_));
    }

    void play_catch(const Navigation& navigation, double seconds) {
        if (navigation.choose && !entry_) return start_again();
        const Status advanced = live_->advance(seconds, driver_);
        if (advanced && !live_->finished() && !navigation.choose && !navigation.back) return;
        if (entry_) context_->speaker.play(summary_.rank == 1 ? Sound::fanfare : Sound::choose);
        enter(entry_ ? Phase::naming : Phase::summary);
    }

    void ask_name(const widgets::Input& input, const Navigation& navigation) {
        // A letter that is still held from steering repeats, and is not meant for the name.
        const bool fresh_key = std::ranges::any_of(input.keys, [](auto& key) { return key.down && !key.repeat; });
        const bool repeating = !fresh_key && !(input.keys.empty() && input.keys_down.empty());
        if (name_selected_ && !repeating && (!input.text.empty() || input.pressed("backspace"))) {
            entry_->name.clear();
            name_selected_ = false;
        }
        if (!name_selected_) edit_name(entry_->name, input);
        const bool again = input.pressed("tab") || input.pressed("pad_x");
        if (!again && !navigation.back && (!navigation.choose || input.pressed("space"))) return;
        save();
        if (again && context_->notice.empty()) return start_again();
        enter(Phase::summary);
    }

    void save() {
        if (!std::exchange(unsaved_, false)) return;
        game::Settings settings = context_->settings();
        if (options_.bot.empty()) settings.name = entry_->name;
        if (options_.bot.empty()) options_.name.clear();
        context_->change(std::move(settings));
        if (entry_->name.empty()) entry_->name = "Anonymous";
        context_->add_score(*entry_);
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

    void draw_summary(Page& page) {
        page.veil(0.84F);
        chase::draw_summary(page, summary_, entry_ ? &*entry_ : nullptr);
        const float y = context_->notice.empty() ? 620 : 80;
        if (phase_ == Phase::naming) {
            draw_name_field(page, entry_->name, name_selected_, std::fmod(clock_, 1) < 0.6);
            page.hints({{"Enter", "Save"}, {"Tab", "Save and play again"}}, y);
        } else {
            draw_buttons(page, {again_button, {0, 1}, 1}, std::array{"Play again"});
            if (options_.practice) return page.hints({{"Enter", "Play again"}, {"Esc", "Arenas"}}, y);
            page.hints({{"Enter", "Play again"}, {"L", "Copy link"}, {"Esc", "Arenas"}}, y);
        }
    }

    SharedContext context_;
    game::Arena arena_;
    PlayOptions options_;
    std::optional<PracticeSliders> sliders_;
    Choice pause_menu_{view::rect_at({515, 360}, {250, 44}), {0, 54}, pause_labels.size()};
    int runs_ = 0;

    Phase phase_ = Phase::countdown;
    double clock_ = 0;       // real seconds in this phase
    double count_time_ = 0;  // s
    int count_ = 0;
    std::optional<LiveChase> live_;
    game::KeyLatch latch_;
    game::Bot driver_;

    Summary summary_;
    std::optional<game::Entry> entry_;  // of a run that places
    bool by_touch_ = false, unsaved_ = false, name_selected_ = false;
};

}  // namespace

std::unique_ptr<widgets::Screen> play_screen(SharedContext context, game::Arena arena, PlayOptions options) {
    return std::make_unique<PlayScreen>(std::move(context), std::move(arena), std::move(options));
}

}  // namespace wobble::chase
