#include <wobble/chase/results_card.hpp>

#include <fmt/format.h>

#include <wobble/chase/hud.hpp>
#include <wobble/chase/score_rows.hpp>

namespace wobble::chase {
namespace {

using namespace view;

TextStyle centred(float size, Color color = palette::text, bool bold = false) {
    return {.size = size, .color = color, .align = Align::centre, .bold = bold};
}

constexpr Rect card = rect_at({816, 72}, {440, 584});

std::string gap_to_best(const ResultsCard& run) {
    if (run.best.empty() || !run.counts) return run.rank > 0 ? "The first time on the board" : "";
    const double best = run.best.front().score;
    if (run.score == best) return "Level with the best";
    return fmt::format("{} {} the best", score_with_unit(run.mode, std::abs(run.score - best)),
                       is_better(run.mode, run.score, best) ? "better than" : "short of");
}

}  // namespace

Rect ResultsCard::button() { return rect_at(card.low + Vec2f{110, 522}, {300, 46}); }

void ResultsCard::draw(Page& page, const game::Entry* entry) const {
    const float x = card.centre().x;
    const bool record = rank == 1;
    page.card(card);
    page.text(mode == game::Mode::survive ? "You lasted"
              : mode == game::Mode::hunt  ? "You scored"
                                          : "Your time",
              {x, 96}, centred(16, palette::muted));
    page.fitted_text(counts ? score_with_unit(mode, score) : "No finish", {x, 135}, 410,
                     centred(52, record ? palette::amber : palette::text, true));
    const std::string standing = rank == 0              ? remark
                                 : record               ? "New best!"
                                 : rank <= game::places ? fmt::format("Rank {}", rank)
                                                        : "Outside the top ten";
    page.fitted_text(standing, {x, 184}, 410, centred(22, record ? palette::amber : palette::teal, true));
    page.fitted_text(gap_to_best(*this), {x, 212}, 410, centred(16));
    page.fitted_text(feats, {x, 234}, 410, centred(15, palette::muted));
    if (medal) {
        const TextStyle style = centred(17, is_medal_won ? medal_color(*medal) : palette::text, is_medal_won);
        draw_medal(page, {x - std::min(380.0F, page.width_of(medal_line, style)) / 2 - 4, 266}, 12, *medal, true);
        page.fitted_text(medal_line, {x + 16, 266}, 380, style);
    }

    std::vector<const game::Entry*> rows;
    for (const game::Entry& earlier : best) rows.push_back(&earlier);
    if (entry) rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(rank - 1), entry);
    rows.resize(game::places);
    for (std::size_t i = 0; i < rows.size(); ++i)
        draw_score_row(page, rect_at({card.low.x + 12, 292 + 29 * static_cast<float>(i)}, {416, 28}), i + 1, rows[i],
                       entry && rows[i] == entry);
}

void ResultsCard::draw_name_field(Page& page, const std::string& name, bool selected, bool caret) {
    const Rect field = button();
    const TextStyle style = centred(22);
    page.text("Your name", {field.low.x - 50, field.centre().y}, centred(15, palette::muted));
    page.box(field, palette::background, 10, {palette::teal, 2});
    const float room = field.size().x - 28, taken = std::min(room, page.width_of(name, style));
    const Rect letters = rect_at(field.centre() - Vec2f{taken / 2, 14}, {taken, 28});
    if (selected && !name.empty())
        page.box(letters.grown(2), palette::teal.faded(0.3F), 3);
    else if (caret)
        page.box(rect_at({letters.high.x + 2, letters.low.y}, {2, 28}), palette::teal);
    page.fitted_text(name, field.centre(), room, style);
}

}  // namespace wobble::chase
