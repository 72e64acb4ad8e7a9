#include <wobble/chase/menu_context.hpp>

#include <wobble/chase/live_chase.hpp>
#include <wobble/chase/score_rows.hpp>

namespace wobble::chase {
namespace {

using namespace view;

constexpr std::size_t rows_shown = 5;
constexpr Rect first_row = rect_at({70, 128}, {330, 70});
constexpr Vec2f row_step{0, 78};
constexpr Rect preview = rect_at({430, 118}, {790, 444});
constexpr Rect practice_row = rect_at({70, 540}, {330, 46});

// The arenas on the left, and a bot playing the chosen one on the right.
class ArenasScreen final : public widgets::Screen {
public:
    explicit ArenasScreen(SharedContext context) : context_(std::move(context)) {
        const game::ScoreTable table = context_->scores();
        for (const std::string& name : game::arena_names()) {
            if (name == context_->settings().arena) selected_ = rows_.size();
            const std::vector<game::Entry> best = table.best(name);
            rows_.push_back({name, game::load_arena(name), best.empty() ? "" : seconds_text(best.front().score)});
        }
        start_preview();
    }

    void update(const widgets::Input& input, double seconds) override {
        const Navigation navigation = context_->read(input);
        if (navigation.back) return context_->host.show(title_screen(context_));
        if (navigation.across != 0 || navigation.clicks(practice_row)) {
            practice_ = !practice_;
            context_->speaker.play(audio::Sound::move);
        }
        // The choice covers every arena, and is moved up so that the page with the selected one is in view.
        Choice choice(row_rect(0), row_step, rows_.size());
        choice.selected = selected_;
        Navigation within = navigation;
        if (!Rect{first_row.low, first_row.high + row_step * (rows_shown - 1.0F)}.contains(navigation.pointer))
            within.pointer_moved = within.clicked = false;
        const bool chosen = context_->choose(choice, within) || navigation.clicks(preview);
        if (std::exchange(selected_, choice.selected) != choice.selected) start_preview();
        if (chosen && rows_[selected_].arena) return start();
        if (live_ && !idle() && (!live_->advance(seconds, bot_) || live_->finished())) start_preview();
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        page.text("Choose an arena", {70, 68}, {.size = 40, .bold = true});
        const std::size_t first = selected_ / rows_shown * rows_shown, end = std::min(first + rows_shown, rows_.size());
        for (std::size_t i = first; i < end; ++i) draw_row(page, i);
        if (end < rows_.size())
            page.text("↓ more", {235, 524}, {.size = 13, .color = palette::muted, .align = Align::centre});
        for (const bool practice : {false, true}) {
            const bool on = practice == practice_;
            const Rect half = rect_at(practice_row.low + Vec2f{practice ? 169.0F : 0.0F, 0}, {161, 46});
            page.box(half, on ? palette::raised : Color{}, 23, {on ? palette::teal : palette::border, 1.5F});
            page.text(practice ? "Practice" : "Ranked", half.centre(),
                      {.size = 17, .color = on ? palette::text : palette::muted, .align = Align::centre, .bold = on});
        }
        const Result<game::Arena>& arena = rows_[selected_].arena;
        if (live_) live_->draw(list, page.layout().to_window(preview), context_->settings().less_motion);
        page.text(arena ? arena->scene.about() : arena.error().message(),
                  {preview.centre().x, arena ? 585 : preview.centre().y},
                  {.size = 17, .color = arena ? palette::text : palette::warning, .align = Align::centre, .wrap = 770});
        page.notice(context_->notice);
        page.hints({{"↑ ↓", "Arena"}, {"← →", "Ranked or practice"}, {"Enter", "Start"}, {"Esc", "Back"}});
    }

    bool idle() const override { return context_->settings().less_motion; }

private:
    struct Row {
        std::string name;
        Result<game::Arena> arena;
        std::string best;
    };

    Rect row_rect(std::size_t index) const {
        const float place = static_cast<float>(index) - static_cast<float>(selected_ - selected_ % rows_shown);
        return rect_at(first_row.low + row_step * place, first_row.size());
    }

    void draw_row(Page& page, std::size_t index) const {
        const Row& row = rows_[index];
        const Rect rect = row_rect(index);
        const bool on = index == selected_;
        const Color ink = on ? palette::background : palette::text;
        page.box(rect, on ? palette::teal : palette::panel, 14, {on ? Color{} : palette::border});
        page.fitted_text(row.arena ? row.arena->scene.title() : row.name, {rect.low.x + 22, rect.centre().y}, 190,
                         {.size = 23, .color = ink, .bold = true});
        if (row.best.empty()) return;
        page.text("Best", {rect.high.x - 20, rect.centre().y - 12},
                  {.size = 12, .color = ink.faded(0.7F), .align = Align::right});
        page.text(
            row.best, {rect.high.x - 20, rect.centre().y + 8},
            {.size = 18, .color = on ? ink : palette::amber, .align = Align::right, .bold = true, .tabular = true});
    }

    void start_preview() {
        live_.reset();
        if (const Result<game::Arena>& arena = rows_[selected_].arena) {
            live_.emplace(*arena, game::fresh_seed(), nullptr);
            bot_ = *game::make_bot("dodge", live_->chase());
        }
    }

    void start() {
        game::Settings settings = context_->settings();
        settings.arena = rows_[selected_].name;
        context_->change(std::move(settings));
        context_->host.show(play_screen(context_, *rows_[selected_].arena, {.practice = practice_}));
    }

    SharedContext context_;
    std::vector<Row> rows_;
    std::size_t selected_ = 0;
    bool practice_ = false;
    std::optional<LiveChase> live_;
    game::Bot bot_;
};

}  // namespace

std::unique_ptr<widgets::Screen> arenas_screen(SharedContext context) {
    return std::make_unique<ArenasScreen>(std::move(context));
}

}  // namespace wobble::chase
