#include <algorithm>

#include <wobble/chase/menu_context.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/chase/mode_tabs.hpp>
#include <wobble/chase/score_rows.hpp>
#include <wobble/game/scores/daily.hpp>
#include <wobble/platform/job.hpp>

namespace wobble::chase {
namespace {

using namespace view;

constexpr std::size_t tabs_shown = 9;
constexpr Rect first_row = rect_at({280, 176}, {590, 40});
constexpr Vec2f row_step{0, 42};

// An arena's name may be a whole path.
std::string tab_label(const game::Board& board) {
    if (!board.day.empty()) return board.day == game::today() ? "Today" : board.day;
    std::string label = board.arena.find('/') == board.arena.npos ? board.arena : stem_of(board.arena);
    std::ranges::replace(label, '-', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    return label;
}

class ScoresScreen final : public widgets::Screen {
public:
    ScoresScreen(SharedContext context, game::Board board, std::size_t row)
        : context_(std::move(context)), table_(context_->scores()) {
        const game::Settings& settings = context_->settings();
        if (board.arena.empty())
            board = {settings.arena, game::mode_named(settings.mode).value_or(game::Mode::survive)};
        mode_ = board.mode;
        list_boards(board);
        if (row < best_.size()) rows_.selected = row;
        for (const std::string& file : game::score_files())
            if (const auto loaded = game::load_scores(file); loaded && !loaded->unreadable.empty())
                context_->notice = fmt::format("{}:{}: this line cannot be read, and is kept as it is", file,
                                               loaded->unreadable.front());
    }

    void update(const widgets::Input& input, double) override {
        verify_next();
        const Navigation navigation = context_->read(input);
        if (navigation.back) return context_->host.show(title_screen(context_));
        if (choose_mode(mode_, input, navigation)) list_boards({boards_[tab_].arena, mode_, boards_[tab_].day});
        const auto count = std::ssize(boards_);
        std::size_t tab = (static_cast<std::ptrdiff_t>(tab_) + navigation.across % count + count) % count;
        for (std::size_t i = first_tab(); i < end_tab(); ++i)
            if (navigation.clicks(tab_rect(i))) tab = i;
        if (tab != tab_) {
            context_->speaker.play(audio::Sound::move);
            open_tab(tab);
        }
        if (context_->choose(rows_, navigation)) watch(best_[rows_.selected]);
        if (!input.pressed("l") || best_.empty()) return;
        const Result<game::Arena> arena = game::load_arena(boards_[tab_].arena);
        if (arena) context_->copy_link(best_[rows_.selected], *arena);
        if (!arena) context_->notice = arena.error().message();
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        page.text("Scores", {60, 60}, {.size = 40, .bold = true});
        draw_mode_tabs(page, mode_);
        for (std::size_t i = first_tab(); i < end_tab(); ++i)
            draw_pill(page, tab_rect(i), tab_label(boards_[i]), i == tab_);
        if (end_tab() < boards_.size()) page.text("→", {1228, 121}, {.size = 20, .color = palette::muted});
        page.card({{260, 158}, {1020, 612}});

        for (std::size_t i = 0; i < game::places; ++i) {
            const bool taken = i < best_.size();
            draw_score_row(page, rows_.rect(i), i + 1, taken ? &best_[i] : nullptr, taken && i == rows_.selected);
            if (!taken) continue;
            draw_verdict(page, {892, rows_.rect(i).centre().y},
                         i < verdicts_.size() ? verdicts_[i] : game::Verdict::pending);
        }
        if (best_.empty())
            page.text("Nobody has run here yet", {640, 385},
                      {.size = 20, .color = palette::muted, .align = Align::centre});
        page.notice(context_->notice);
        page.hints({{"Tab", "Mode"},
                    {"← →", "Arena"},
                    {"↑ ↓", "Run"},
                    {"Enter", "Watch"},
                    {"L", "Copy link"},
                    {"Esc", "Back"}});
    }

    bool idle() const override { return verdicts_.size() == best_.size(); }

private:
    std::size_t first_tab() const { return tab_ / tabs_shown * tabs_shown; }
    std::size_t end_tab() const { return std::min(first_tab() + tabs_shown, boards_.size()); }
    static Rect tab_rect(std::size_t tab) {
        return rect_at({60 + 129.5F * static_cast<float>(tab % tabs_shown), 102}, {124, 38});
    }

    // The arenas, today's run, and then whatever else has scores, the latest first.
    void list_boards(const game::Board& wanted) {
        boards_.clear();
        for (const std::string& name : game::arena_names())
            if (const auto arena = game::load_arena(name); arena && game::Rules::of(arena->scene, mode_).mode == mode_)
                boards_.push_back({name, mode_});
        const game::Daily daily = *game::daily_of(game::today());
        if (mode_ != game::Mode::trial) boards_.push_back({daily.arena, mode_, daily.day});
        const std::vector<game::Board> played = table_.boards();
        for (auto board = played.rbegin(); board != played.rend(); ++board)
            if (board->mode == mode_ && std::ranges::count(boards_, *board) == 0) boards_.push_back(*board);
        const auto found = std::ranges::find(boards_, wanted);
        open_tab(found == boards_.end() ? 0 : found - boards_.begin());
    }

    void open_tab(std::size_t tab) {
        tab_ = tab;
        best_ = table_.best(boards_[tab]);
        rows_ = {first_row, row_step, best_.size()};
        verifying_.cancel();
        verdicts_.clear();
    }

    void verify_next() {
        if (const std::optional<game::Verdict> verdict = verifying_.poll()) verdicts_.push_back(*verdict);
        if (!idle() && !verifying_.running()) verifying_.start(game::verify(best_[verdicts_.size()]));
    }

    void watch(const game::Entry& entry) {
        auto screen = watch_screen(context_, entry, rows_.selected);
        if (screen) return context_->host.show(std::move(*screen));
        context_->notice = screen.error().cause;
    }

    SharedContext context_;
    game::ScoreTable table_;
    game::Mode mode_{};
    std::vector<game::Board> boards_;
    std::size_t tab_ = 0;
    std::vector<game::Entry> best_;
    Choice rows_{first_row, row_step, 0};
    std::vector<game::Verdict> verdicts_;
    Job<game::Verdict> verifying_;
};

}  // namespace

std::unique_ptr<widgets::Screen> scores_screen(SharedContext context, const game::Board& board, std::size_t row) {
    return std::make_unique<ScoresScreen>(std::move(context), board, row);
}

}  // namespace wobble::chase
