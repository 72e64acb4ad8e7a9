#include <wobble/chase/hud.hpp>

#include <fmt/format.h>

#include <wobble/game/breeds.hpp>

namespace wobble::chase {
namespace {

using namespace view;

void draw_target(Page& page, float right, const std::string& label, const std::string& score, Color color) {
    page.fitted_text(label, {right, 19}, 190, {.size = 13, .color = palette::muted, .align = Align::right});
    page.text(score, {right, 41}, {.size = 22, .color = color, .align = Align::right, .bold = true, .tabular = true});
}

void draw_bar(Page& page, Vec2f corner, float width, double share, Color color) {
    page.box(rect_at(corner, {width, 4}), palette::raised, 2);
    page.box(rect_at(corner, {4 + (width - 4) * static_cast<float>(std::clamp(share, 0.0, 1.0)), 4}), color, 2);
}

}  // namespace

Rect room_viewport(const Page& page) { return page.layout().to_window(Rect{{0, 62}, {1280, 666}}); }

void draw_hud(Page& page, const std::string& title, const std::string& subtitle, game::Mode mode,
              const game::Standing& standing) {
    page.fitted_text(subtitle + (standing.wave > 0 ? fmt::format(" · wave {}", standing.wave) : ""), {116, 19}, 400,
                     {.size = 13, .color = palette::muted});
    page.fitted_text(title, {116, 41}, 400, {.size = 22, .bold = true});
    page.text(score_text(mode, standing.score), {640, 29},
              {.size = 38, .align = Align::centre, .bold = true, .tabular = true});
    if (standing.multiplier < 2) return;
    page.text(fmt::format("×{}", standing.multiplier), {775, 29},
              {.size = 24 + 2 * static_cast<float>(standing.multiplier),
               .color = palette::amber,
               .align = Align::centre,
               .bold = true});
    draw_bar(page, {747, 54}, 56, standing.heat, palette::amber);
}

void draw_targets(Page& page, const game::Rules& rules, double score, std::size_t won,
                  std::span<const game::Entry> best) {
    const bool is_race = rules.mode == game::Mode::trial,
               is_record = !is_race && !best.empty() && score > best.front().score;
    if (!best.empty())
        draw_target(page, 1164, is_record ? "New best" : "Best",
                    score_text(rules.mode, is_record ? score : best.front().score), palette::amber);
    const std::size_t next = is_race ? won : std::max(won, medals_for(rules, score));
    if (next < rules.medals.size()) {
        const float right = best.empty() ? 1164 : 1044;
        const std::string target = score_text(rules.mode, rules.medals[next]);
        draw_target(page, right, std::string(game::medal_names[next]), target, medal_color(next));
        draw_medal(
            page,
            {right - 20 - std::max(56.0F, page.width_of(target, {.size = 22, .bold = true, .tabular = true})), 36}, 11,
            next, true);
        draw_bar(page, {560, 54}, 160, score / std::max(rules.medals[next], 0.01), medal_color(next));
    } else if (!best.empty()) {
        draw_bar(page, {560, 54}, 160, score / std::max(best.front().score, 0.01),
                 is_record ? palette::amber : palette::teal);
    }
}

void draw_newcomer(Page& page, game::Breed breed) {
    const game::BreedTraits& traits = traits_of(breed);
    const TextStyle name{.size = 20, .color = rgb(traits.color), .bold = true}, advice{.size = 17};
    const float indent = page.width_of(traits.title, name) + 14,
                left = 640 - (indent + page.width_of(traits.advice, advice)) / 2;
    page.text(std::string(traits.title), {left, strip_middle}, name);
    page.text(std::string(traits.advice), {left + indent, strip_middle}, advice);
}

void draw_call(Page& page, const std::string& word, float opacity) {
    page.text(word, {640, 250},
              {.size = 104, .color = palette::text.faded(opacity), .align = Align::centre, .bold = true});
}

Color medal_color(std::size_t medal) {
    return std::array{rgb(0xe09a6b), rgb(0xc9d1e0), rgb(0xffd24a), rgb(0x8ff0ff)}[medal];
}

void draw_medal(Page& page, Vec2f centre, float radius, std::size_t medal, bool is_won) {
    const Vec2f at = page.layout().to_window(centre);
    const float size = radius * page.layout().zoom;
    if (!is_won) return page.list().circle(at, 0.75F * size, {}, {palette::faint.faded(0.7F), 0.2F * size});
    const Color color = medal_color(medal), shade = mix(color, palette::background, 0.45F);
    page.list().circle(at, size, color, {shade, 0.16F * size});
    std::vector<Vec2f> star;
    for (int i = 0; i < 10; ++i) {
        const float angle = 0.62832F * static_cast<float>(i);
        star.push_back(at + Vec2f{std::sin(angle), -std::cos(angle)} * (size * (i % 2 == 0 ? 0.66F : 0.28F)));
    }
    page.list().polygon(star, shade);
}

}  // namespace wobble::chase
