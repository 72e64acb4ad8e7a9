#include <wobble/chase/menu_context.hpp>

#include <fmt/format.h>

#include <wobble/chase/hud.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/chase/mode_tabs.hpp>
#include <wobble/game/scores/daily.hpp>

namespace wobble::chase {
namespace {

using namespace view;
using game::Mode;

constexpr std::size_t rows_shown = 9;
constexpr Rect first_row = rect_at({60, 108}, {370, 48});
constexpr Vec2f row_step{0, 53};
constexpr Rect preview = rect_at({450, 102}, {776, 436});

enum Way : std::size_t { ranked, practice, versus };
constexpr std::array way_titles{"Ranked", "Practice", "Two players"};
Rect way_rect(std::size_t way) { return rect_at({60 + 125 * static_cast<float>(way), 604}, {120, 42}); }

// The arenas on the left, and a bot playing the chosen one on the right.
class ArenasScreen final : public widgets::Screen {
public:
    explicit ArenasScreen(SharedContext context)
        : context_(std::move(context)),
          table_(context_->scores()),
          mode_(game::mode_named(context_->settings().mode).value_or(Mode::survive)) {
        for (const std::string& name : game::arena_names()) arenas_.emplace_back(name, game::load_arena(name));
        list_rows(context_->settings().arena);
    }

    void update(const widgets::Input& input, double seconds) override {
        const Navigation navigation = context_->read(input);
        if (navigation.back) return context_->host.show(title_screen(context_));
        const std::size_t way = way_;
        if (choose_mode(mode_, input, navigation)) {
            context_->speaker.play(audio::Sound::move);
            list_rows(rows_[selected_].key());
        }
        way_ = (way_ + way_count() + static_cast<std::size_t>(navigation.across > 0) -
                static_cast<std::size_t>(navigation.across < 0)) %
               way_count();
        for (std::size_t i = 0; i < way_count(); ++i)
            if (navigation.clicks(way_rect(i))) way_ = i;
        if (way_ != way) context_->speaker.play(audio::Sound::move);
        // The choice covers every arena, and is moved up so that the page with the selected one is in view.
        Choice choice(row_rect(0), row_step, rows_.size());
        choice.selected = selected_;
        Navigation within = navigation;
        if (!Rect{first_row.low, first_row.high + row_step * (rows_shown - 1.0F)}.contains(navigation.pointer))
            within.pointer_moved = within.clicked = false;
        const bool chosen = context_->choose(choice, within) || navigation.clicks(preview);
        if (std::exchange(selected_, choice.selected) != choice.selected) start_preview();
        if (chosen && *rows_[selected_].arena) return start();
        if (live_ && !idle() && (!live_->advance(seconds, bot_) || live_->finished())) start_preview();
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        page.text(mode_ == Mode::trial ? "Choose a trial" : "Choose an arena", {60, 60}, {.size = 40, .bold = true});
        draw_mode_tabs(page, mode_);
        const std::size_t first = selected_ / rows_shown * rows_shown, end = std::min(first + rows_shown, rows_.size());
        for (std::size_t i = first; i < end; ++i) draw_row(page, i);
        if (end < rows_.size())
            page.text("↓ more", {245, 592}, {.size = 13, .color = palette::muted, .align = Align::centre});
        for (std::size_t i = 0; i < way_count(); ++i) draw_pill(page, way_rect(i), way_titles[i], i == way_);
        if (live_) live_->draw(list, page.layout().to_window(preview), context_->settings().less_motion);
        describe(page, rows_[selected_]);
        page.notice(context_->notice);
        page.hints({{"↑ ↓", "Arena"}, {"Tab", "Mode"}, {"← →", "Way to play"}, {"Enter", "Start"}, {"Esc", "Back"}});
    }

    bool idle() const override { return context_->settings().less_motion; }

private:
    struct Row {
        game::Board board;
        const Result<game::Arena>* arena = nullptr;
        game::Rules rules;
        std::size_t medals = 0;
        std::string best;

        std::string key() const { return board.day.empty() ? board.arena : "/daily"; }
    };

    std::size_t way_count() const { return mode_ == Mode::trial ? versus : way_titles.size(); }

    void list_rows(const std::string& wanted) {
        const game::Daily daily = *game::daily_of(game::today());
        rows_.clear();
        for (const auto& [name, arena] : arenas_) {
            const game::Rules rules = arena ? game::Rules::of(arena->scene, mode_) : game::Rules{.mode = mode_};
            if (rules.mode != mode_) continue;
            rows_.push_back({{name, mode_}, &arena, rules, medals_won(table_, name, rules)});
            if (name == daily.arena) rows_.insert(rows_.begin(), rows_.back())->board.day = daily.day;
        }
        selected_ = rows_.front().board.day.empty() ? 0 : 1;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            if (rows_[i].key() == wanted) selected_ = i;
            if (const auto best = table_.best(rows_[i].board); !best.empty())
                rows_[i].best = score_text(mode_, best.front().score);
        }
        start_preview();
    }

    Rect row_rect(std::size_t index) const {
        const float place = static_cast<float>(index) - static_cast<float>(selected_ - selected_ % rows_shown);
        return rect_at(first_row.low + row_step * place, first_row.size());
    }

    void draw_row(Page& page, std::size_t index) const {
        const Row& row = rows_[index];
        const Rect rect = row_rect(index);
        const float y = rect.centre().y;
        const bool on = index == selected_, is_daily = !row.board.day.empty();
        page.box(rect, on ? mix(palette::panel, palette::teal, 0.22F) : palette::panel, 12,
                 {on ? palette::teal : palette::border, on ? 2.0F : 1.0F});
        page.fitted_text(is_daily     ? "Daily run"
                         : *row.arena ? (*row.arena)->scene.title()
                                      : row.board.arena,
                         {rect.low.x + 18, y}, 160,
                         {.size = 21, .color = is_daily ? palette::amber : palette::text, .bold = true});
        if (const int days = is_daily ? streak(table_, row.board.day) : 0; days > 0)
            page.text(fmt::format("{}-day streak", days), {rect.low.x + 174, y}, {.size = 15, .color = palette::amber});
        for (std::size_t i = 0; i < row.rules.medals.size() && !is_daily; ++i)
            draw_medal(page, {rect.low.x + 192 + 22 * static_cast<float>(i), y}, 9, i, i < row.medals);
        page.text(row.best, {rect.high.x - 16, y},
                  {.size = 18, .color = palette::amber, .align = Align::right, .bold = true, .tabular = true});
    }

    void describe(Page& page, const Row& row) const {
        const Result<game::Arena>& arena = *row.arena;
        const float x = preview.centre().x;
        TextStyle style{
            .size = 17, .color = arena ? palette::text : palette::warning, .align = Align::centre, .wrap = 760};
        if (!arena) return page.text(arena.error().message(), preview.centre(), style);
        page.text(row.board.day.empty() ? arena->scene.about()
                                        : fmt::format("Today everyone has the same run in {}, with a table of its own.",
                                                      arena->scene.title()),
                  {x, 562}, style);
        style = {.size = 15, .color = palette::muted, .align = Align::centre};
        page.text(way_ == versus        ? "One of you is the chaser, and then you change places."
                  : mode_ == Mode::hunt ? "Squash and dash. Near misses multiply your points, and chasers can be burst."
                  : mode_ == Mode::trial ? "Race the ghost of your best run to the flag."
                                         : "Last as long as you can.",
                  {x, 597}, style);
        for (std::size_t i = 0; i < row.rules.medals.size(); ++i) {
            const float left = x + 130 * (static_cast<float>(i) - static_cast<float>(row.rules.medals.size()) / 2) + 26;
            draw_medal(page, {left, 630}, 11, i, true);
            page.text(score_text(mode_, row.rules.medals[i]), {left + 20, 630},
                      {.size = 17, .color = i < row.medals ? medal_color(i) : palette::muted, .bold = i < row.medals});
        }
    }

    void start_preview() {
        live_.reset();
        if (const Result<game::Arena>& arena = *rows_[selected_].arena) {
            live_.emplace(*arena, game::fresh_seed(), mode_, nullptr);
            bot_ = *game::make_bot(mode_ == Mode::trial ? "driver" : "hunter", live_->chase());
        }
    }

    void start() {
        const Row& row = rows_[selected_];
        game::Settings settings = context_->settings();
        settings.arena = row.key();
        settings.mode = name_of(mode_);
        context_->change(std::move(settings));
        PlayOptions options{
            .practice = way_ == practice, .mode = mode_, .day = row.board.day, .versus = way_ == versus};
        if (const Result<game::Daily> daily = game::daily_of(row.board.day)) options.seed = daily->seed;
        context_->host.show(play_screen(context_, **row.arena, std::move(options)));
    }

    SharedContext context_;
    game::ScoreTable table_;
    Mode mode_;
    std::vector<std::pair<std::string, Result<game::Arena>>> arenas_;
    std::vector<Row> rows_;
    std::size_t selected_ = 0, way_ = ranked;
    std::optional<LiveChase> live_;
    game::Bot bot_;
};

}  // namespace

std::unique_ptr<widgets::Screen> arenas_screen(SharedContext context) {
    return std::make_unique<ArenasScreen>(std::move(context));
}

}  // namespace wobble::chase
