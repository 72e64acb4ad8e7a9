#include <wobble/chase/score_rows.hpp>

namespace wobble::chase {

using namespace view;

void draw_score_row(Page& page, Rect row, std::size_t rank, const game::Entry* entry, bool lit) {
    const std::array medals{palette::amber, rgb(0xc9d1e0), rgb(0xe09a6b)};
    const float y = row.centre().y;
    if (lit) page.box(row, palette::teal.faded(0.13F), 9, {palette::teal, 1.5F});
    const Color rank_color = !entry ? palette::faint : rank <= medals.size() ? medals[rank - 1] : palette::muted;
    page.text(std::to_string(rank), {row.low.x + 36, y},
              {.size = 17, .color = rank_color, .align = Align::right, .bold = true, .tabular = true});
    if (!entry) return page.box(rect_at({row.low.x + 56, y - 1}, {18, 2}), palette::border, 1);
    page.fitted_text(entry->name, {row.low.x + 56, y}, row.size().x - 260, {.size = 18});
    page.fitted_text(entry->date, {row.high.x - 112, y}, 90,
                     {.size = 14, .color = palette::muted, .align = Align::right, .tabular = true});
    page.fitted_text(score_text(entry->mode, entry->score), {row.high.x - 16, y}, 88,
                     {.size = 18, .align = Align::right, .bold = true, .tabular = true});
}

void draw_verdict(Page& page, Vec2f anchor, game::Verdict verdict) {
    const Color color = verdict == game::Verdict::verified     ? palette::good
                        : verdict == game::Verdict::unverified ? palette::warning
                                                               : palette::muted;
    page.text(std::string(describe(verdict)), anchor, {.size = 14, .color = color});
}

}  // namespace wobble::chase
