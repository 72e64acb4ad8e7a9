#include <algorithm>

#include <wobble/chase/menu_context.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/chase/score_rows.hpp>
#include <wobble/platform/job.hpp>

namespace wobble::chase {
namespace {

using namespace view;

constexpr std::size_t tabs_shown = 5;
constexpr Rect first_row = rect_at({280, 176}, {590, 40});
constexpr Vec2f row_step{0, 42};

// An arena's name may be a whole path.
std::string tab_label(const std::string& arena) {
    std::string label = arena.find('/') == arena.npos ? arena : stem_of(arena);
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') label[0] += 'A' - 'a';
    return label;
}

class ScoresScreen final : public widgets::Screen {
public:
    ScoresScreen(SharedContext context, const std::string& arena, std::size_t row)
        : context_(std::move(context)), table_(context_->scores()), arenas_(game::arena_names()) {
        for (const std::string& name : table_.arenas())
            if (std::ranges::find(arenas_, name) == arenas_.end()) arenas_.push_back(name);
        const auto wanted = std::ranges::find(arenas_, arena.empty() ? context_->settings().arena : arena);
        open_tab(wanted == arenas_.end() ? 0 : wanted - arenas_.begin());
        if (row < best_.size()) rows_.selected = row;
        if (!table_.unreadable.empty())
            context_->notice = fmt::format("{}:{}: this line cannot be read, and is kept as it is", game::score_file(),
                                           table_.unreadable.front());
    }

    void update(const widgets::Input& input, double) override {
        verify_next();
        const Navigation navigation = context_->read(input);
        if (navigation.back) return context_->host.show(title_screen(context_));
        const auto count = std::ssize(arenas_);
        std::size_t tab = (static_cast<std::ptrdiff_t>(tab_) + navigation.across % count + count) % count;
        for (std::size_t i = first_tab(); i < end_tab(); ++i)
            if (navigation.clicks(tab_rect(i))) tab = i;
        if (tab != tab_) {
            context_->speaker.play(audio::Sound::move);
            open_tab(tab);
        }
        if (context_->choose(rows_, navigation)) watch(best_[rows_.selected]);
        if (!input.pressed("l") || best_.empty()) return;
        const Result<game::Arena> arena = game::load_arena(arenas_[tab_]);
        if (arena) context_->copy_link(best_[rows_.selected], *arena);
        if (!arena) context_->notice = arena.error().message();
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        page.text("Scores", {640, 56}, {.size = 40, .align = Align::centre, .bold = true});
        for (std::size_t i = first_tab(); i < end_tab(); ++i) {
            const bool on = i == tab_;
            page.box(tab_rect(i), on ? palette::teal : palette::raised, 19);
            page.fitted_text(
                tab_label(arenas_[i]), tab_rect(i).centre(), 124,
                {.size = 17, .color = on ? palette::background : palette::text, .align = Align::centre, .bold = on});
        }
        if (end_tab() < arenas_.size()) page.text("→", {1036, 121}, {.size = 20, .color = palette::muted});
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
        page.hints({{"← →", "Arena"}, {"↑ ↓", "Run"}, {"Enter", "Watch"}, {"L", "Copy link"}, {"Esc", "Back"}});
    }

    bool idle() const override { return verdicts_.size() == best_.size(); }

private:
    std::size_t first_tab() const { return tab_ / tabs_shown * tabs_shown; }
    std::size_t end_tab() const { return std::min(first_tab() + tabs_shown, arenas_.size()); }
    static Rect tab_rect(std::size_t tab) {
        return rect_at({260 + 154 * static_cast<float>(tab % tabs_shown), 102}, {144, 38});
    }

    void open_tab(std::size_t tab) {
        tab_ = tab;
        best_ = table_.best(arenas_[tab]);
        rows_ = {first_row, row_step, best_.size()};
        verifying_.cancel();
        verdicts_.clear();
    }

    void verify_next() {
        if (const std::optional<game::Verdict> verdict = verifying_.poll()) verdicts_.push_back(*verdict);
        if (!idle() && !verifying_.running()) verifying_.start(game::verify(best_[verdicts_.size()]));
    }

    void watch(const game::Entry& entry) {
        auto arena = game::load_arena(entry.arena);
        if (!arena)
            context_->notice = arena.error().message();
        else if (!same_version(entry, *arena))
            context_->notice =
                "This run was made with another version of the game or the arena, so it cannot be watched";
        else if (!replayer(entry, *arena))
            context_->notice = "This run's keys are damaged, so it cannot be watched";
        else
            context_->host.show(watch_screen(context_, std::move(*arena), entry, rows_.selected));
    }

    SharedContext context_;
    game::ScoreTable table_;
    std::vector<std::string> arenas_;
    std::size_t tab_ = 0;
    std::vector<game::Entry> best_;
    Choice rows_{first_row, row_step, 0};
    std::vector<game::Verdict> verdicts_;
    Job<game::Verdict> verifying_;
};

}  // namespace

std::unique_ptr<widgets::Screen> scores_screen(SharedContext context, const std::string& arena, std::size_t row) {
    return std::make_unique<ScoresScreen>(std::move(context), arena, row);
}

}  // namespace wobble::chase
