#include <wobble/chase/practice_sliders.hpp>

#include <fmt/format.h>

#include <wobble/game/rules.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::chase {
namespace {

using namespace widgets;

constexpr std::size_t most_sliders = 3;
constexpr float key_step = 1.0F / 40;  // of the track

std::string digit(std::size_t slider, bool up) { return std::to_string(2 * slider + (up ? 2 : 1)); }

}  // namespace

PracticeSliders::PracticeSliders(const scene::Scene& arena) {
    std::vector<std::string> paths = arena.sliders();
    if (paths.empty()) paths = {game::Rules::of(arena).player + ".stiffness", "game.chaser_force"};
    for (const std::string& text : paths) {
        const auto path = scene::parse_path(arena, text);
        if (!path || sliders_.size() == most_sliders) continue;
        const scene::Parameter& parameter = *path->parameter;
        if (parameter.starting || parameter.slider.low == parameter.slider.high) continue;
        const SliderSpec spec{{},
                              path->unit(),
                              {},
                              parameter.slider.low,
                              parameter.slider.high,
                              parameter.log,
                              parameter.type == scene::Type::integer};
        const double value = scene::value_at(arena, *path).number(spec.high);
        sliders_.push_back({text, spec, value, place_of(spec, value)});
    }
}

view::Rect PracticeSliders::track(std::size_t index) const {
    const float column = static_cast<float>(index) - static_cast<float>(sliders_.size()) / 2;
    return view::rect_at({670 + 380 * column, 695}, {320, 6});
}

std::vector<PracticeSliders::Change> PracticeSliders::update(const Input& input, const Navigation& navigation) {
    std::vector<Change> changes;
    for (std::size_t i = 0; i < sliders_.size(); ++i) {
        Slider& slider = sliders_[i];

        const int steps = input.pressed(digit(i, true), true) - input.pressed(digit(i, false), true);
        const std::optional<double> dragged = navigation.drags(track(i));
        if (steps == 0 && !dragged) continue;
        slider.place = std::clamp(
            static_cast<float>(dragged.value_or(slider.place + key_step * static_cast<float>(steps))), 0.0F, 1.0F);
        const double value = value_at(slider.spec, slider.place);
        if (std::exchange(slider.value, value) != value) changes.push_back({slider.path, value});
    }
    return changes;
}

void PracticeSliders::draw(Page& page) const {
    using namespace view;
    for (std::size_t i = 0; i < sliders_.size(); ++i) {
        const Slider& slider = sliders_[i];
        const Rect rect = track(i);
        const std::string label = scene::title_of(slider.path.substr(slider.path.starts_with("game.") ? 5 : 0));
        page.fitted_text(fmt::format("{} (keys {} and {})", label, digit(i, false), digit(i, true)), {rect.low.x, 675},
                         225, {.size = 14, .color = palette::muted});
        page.text(
            fmt::format("{:.{}f} {}", slider.value, slider.spec.whole || slider.value >= 10 ? 0 : 2, slider.spec.unit),
            {rect.high.x, 675}, {.size = 15, .align = Align::right, .bold = true, .tabular = true});
        page.slider(rect, slider.place, palette::teal);
    }
}

}  // namespace wobble::chase
