#include <wobble/app/menu/lobby.hpp>

#include <fmt/format.h>

#include <wobble/base/files.hpp>
#include <wobble/ui/menu/score_rows.hpp>

namespace wobble::app {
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

class ScoresScreen final : public Screen {
public:
    ScoresScreen(SharedLobby lobby, const std::string& arena, std::size_t row)
        : lobby_(std::move(lobby)), table_(lobby_->scores()), arenas_(game::arena_names()) {
        for (const std::string& name : table_.arenas())
            if (std::find(arenas_.begin(), arenas_.end(), name) == arenas_.end()) arenas_.push_back(name);
        const auto wanted = std::find(arenas_.begin(), arenas_.end(), arena.empty() ? lobby_->settings().arena : arena);
        open_tab(wanted == arenas_.end() ? 0 : wanted - arenas_.begin());
        if (row < best_.size()) rows_.selected = row;
        if (!table_.unreadable.empty())
            lobby_->notice = fmt::format("{}:{}: this line cannot be read, and is kept as it is", game::score_file(),
                                         table_.unreadable.front());
    }

    void update(const ui::Input& input, double) override {
        const ui::Navigation navigation = lobby_->read(input);
        if (navigation.back) return lobby_->host.show(title_screen(lobby_));
        const auto count = std::ssize(arenas_);
        std::size_t tab = (static_cast<std::ptrdiff_t>(tab_) + navigation.across % count + count) % count;
        for (std::size_t i = first_tab(); i < end_tab(); ++i)
            if (navigation.clicks(tab_rect(i))) tab = i;
        if (tab != tab_) {
            lobby_->speaker.play(audio::Sound::move);
            open_tab(tab);
        }
        if (lobby_->choose(rows_, navigation)) watch(best_[rows_.selected]);
    }

    void draw(DrawList& list) override {
        ui::Page page(list, lobby_->host.size());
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
        checking_ = false;
        for (std::size_t i = 0; i < game::places; ++i) {
            const bool taken = i < best_.size();
            ui::draw_score_row(page, rows_.rect(i), i + 1, taken ? &best_[i] : nullptr, taken && i == rows_.selected);
            if (!taken) continue;
            const game::Verdict verdict = verifier_->verdict(i);
            checking_ |= verdict == game::Verdict::pending;
            ui::draw_verdict(page, {892, rows_.rect(i).centre().y}, verdict);
        }
        if (best_.empty())
            page.text("Nobody has run here yet", {640, 385},
                      {.size = 20, .color = palette::muted, .align = Align::centre});
        page.notice(lobby_->notice);
        page.hints({{"← →", "Arena"}, {"↑ ↓", "Run"}, {"Enter", "Watch"}, {"Esc", "Back"}});
    }

    bool idle() const override { return true; }
    bool poll() override { return checking_; }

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
        verifier_.emplace(best_);
    }

    void watch(const game::Entry& entry) {
        auto arena = game::load_arena(entry.arena);
        if (!arena)
            lobby_->notice = arena.error().message();
        else if (!same_version(entry, *arena))
            lobby_->notice = "This run was made with another version of the game or the arena, so it cannot be watched";
        else if (!replayer(entry, *arena))
            lobby_->notice = "This run's keys are damaged, so it cannot be watched";
        else
            lobby_->host.show(watch_screen(lobby_, std::move(*arena), entry, rows_.selected));
    }

    SharedLobby lobby_;
    game::ScoreTable table_;
    std::vector<std::string> arenas_;
    std::size_t tab_ = 0;
    std::vector<game::Entry> best_;
    ui::Choice rows_{first_row, row_step, 0};
    std::optional<game::Verifier> verifier_;
    bool checking_ = true;
};

}  // namespace

std::unique_ptr<Screen> scores_screen(SharedLobby lobby, const std::string& arena, std::size_t row) {
    return std::make_unique<ScoresScreen>(std::move(lobby), arena, row);
}

}  // namespace wobble::app
