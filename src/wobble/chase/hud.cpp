#include <wobble/chase/hud.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/chase/score_rows.hpp>

namespace wobble::chase {
namespace {

using namespace view;

const TextStyle caption{.size = 13, .color = palette::muted};

TextStyle centred(float size, Color color = palette::text, bool bold = false) {
    return {.size = size, .color = color, .align = Align::centre, .bold = bold};
}

void draw_target(Page& page, float right, const std::string& label, double seconds, Color color) {
    TextStyle above = caption;
    above.align = Align::right;
    page.fitted_text(label, {right, 19}, 190, above);
    page.text(seconds_text(seconds), {right, 41},
              {.size = 22, .color = color, .align = Align::right, .bold = true, .tabular = true});
}

std::string gap_to_best(const Summary& summary) {
    if (summary.best.empty()) return summary.rank > 0 ? "The first time on the board" : "";
    const double gap = summary.score - summary.best.front().score;
    if (gap == 0) return "Level with your best";
    return fmt::format("{:.2f} s {} your best", std::abs(gap), gap > 0 ? "longer than" : "short of");
}

}  // namespace

Rect room_viewport(const Page& page, bool strip) {
    return page.layout().to_window(Rect{{0, 62}, {1280, strip ? 660.0F : 718.0F}});
}

void draw_hud(Page& page, const std::string& title, const std::string& subtitle, double seconds,
              std::span<const game::Entry> best) {
    page.fitted_text(subtitle, {72, 19}, 440, caption);
    page.fitted_text(title, {72, 41}, 440, {.size = 22, .bold = true});

    const bool record = !best.empty() && seconds > best.front().score;
    page.text(seconds_text(seconds), {640, 29},
              {.size = 38,
               .color = record ? palette::amber : palette::text,
               .align = Align::centre,
               .bold = true,
               .tabular = true});
    if (best.empty()) return;
    const auto share = static_cast<float>(record ? 1 : seconds / std::max(best.front().score, 0.01));
    page.box(rect_at({560, 54}, {160, 4}), palette::raised, 2);
    page.box(rect_at({560, 54}, {4 + 156 * share, 4}), record ? palette::amber : palette::teal, 2);
    draw_target(page, 1208, record ? "New best" : "Best", record ? seconds : best.front().score, palette::amber);
    const auto ahead = std::ranges::count_if(best, [&](const game::Entry& entry) { return entry.score >= seconds; });
    if (ahead > 1) draw_target(page, 1080, fmt::format("Next: #{}", ahead), best[ahead - 1].score, palette::text);
}

void draw_call(Page& page, const std::string& word, float opacity) {
    page.text(word, {640, 250}, centred(104, palette::text.faded(opacity), true));
}

void draw_summary(Page& page, const Summary& summary, const game::Entry* entry) {
    page.card({{150, 112}, {1130, 584}});
    constexpr float x = 370;
    const bool record = summary.rank == 1;
    page.text("You lasted", {x, 170}, centred(18, palette::muted));
    page.text(seconds_text(summary.score) + " s", {x, 232}, centred(80, record ? palette::amber : palette::text, true));
    const std::string standing = summary.rank == 0              ? summary.remark
                                 : record                       ? "New best!"
                                 : summary.rank <= game::places ? fmt::format("Rank {}", summary.rank)
                                                                : "Outside the top ten";
    page.fitted_text(standing, {x, 312}, 400, centred(26, record ? palette::amber : palette::teal, true));
    page.text(gap_to_best(summary), {x, 352}, centred(18));
    if (summary.near_misses > 0)
        page.text(fmt::format("{} near miss{}", summary.near_misses, summary.near_misses == 1 ? "" : "es"), {x, 382},
                  centred(16, palette::muted));

    std::vector<const game::Entry*> rows;
    for (const game::Entry& earlier : summary.best) rows.push_back(&earlier);
    if (entry) rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(summary.rank - 1), entry);
    rows.resize(game::places);
    page.box(rect_at({590, 144}, {1, 408}), palette::border);
    for (std::size_t i = 0; i < rows.size(); ++i)
        draw_score_row(page, rect_at({614, 139 + 42 * static_cast<float>(i)}, {490, 40}), i + 1, rows[i],
                       entry && rows[i] == entry);
}

void draw_name_field(Page& page, const std::string& name, bool selected, bool caret) {
    constexpr Rect field = again_button;
    const TextStyle style = centred(22);
    page.text("Your name", {field.centre().x, field.low.y - 18}, centred(15, palette::muted));
    page.box(field, palette::background, 10, {palette::teal, 2});
    const float room = field.size().x - 28, width = std::min(room, page.width_of(name, style));
    const Rect letters = rect_at(field.centre() - Vec2f{width / 2, 14}, {width, 28});
    if (selected && !name.empty())
        page.box(letters.grown(2), palette::teal.faded(0.3F), 3);
    else if (caret)
        page.box(rect_at({letters.high.x + 2, letters.low.y}, {2, 28}), palette::teal);
    page.fitted_text(name, field.centre(), room, style);
}

}  // namespace wobble::chase
