#include <wobble/chase/mode_tabs.hpp>

namespace wobble::chase {
namespace {

using namespace view;

constexpr std::array titles{"Survive", "Hunt", "Trials"};

Rect tab_rect(std::size_t index) { return rect_at({772 + 152 * static_cast<float>(index), 38}, {144, 46}); }

}  // namespace

bool choose_mode(game::Mode& mode, const widgets::Input& input, const Navigation& navigation) {
    std::size_t index =
        (static_cast<std::size_t>(mode) + (input.pressed("tab") || input.pressed("pad_x"))) % titles.size();
    for (std::size_t i = 0; i < titles.size(); ++i)
        if (navigation.clicks(tab_rect(i))) index = i;
    return std::exchange(mode, static_cast<game::Mode>(index)) != static_cast<game::Mode>(index);
}

void draw_mode_tabs(Page& page, game::Mode mode) {
    for (std::size_t i = 0; i < titles.size(); ++i) {
        const bool on = i == static_cast<std::size_t>(mode);
        page.box(tab_rect(i), on ? palette::amber : palette::raised, 23);
        page.text(titles[i], tab_rect(i).centre(),
                  {.size = 20, .color = on ? palette::background : palette::text, .align = Align::centre, .bold = on});
    }
}

void draw_pill(Page& page, Rect rect, const std::string& label, bool on) {
    page.box(rect, on ? palette::raised : Color{}, rect.size().y / 2, {on ? palette::teal : palette::border, 1.5F});
    page.fitted_text(label, rect.centre(), rect.size().x - 14,
                     {.size = 16, .color = on ? palette::text : palette::muted, .align = Align::centre, .bold = on});
}

}  // namespace wobble::chase
