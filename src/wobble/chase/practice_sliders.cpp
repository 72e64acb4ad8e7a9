#include <wobble/chase/practice_sliders.hpp>

#include <fmt/format.h>

#include <wobble/game/rules.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::chase {
namespace {

using namespace widgets;

constexpr std::size_t most_sliders = 3;
constexpr double key_step = 1.0 / 40;  // of the track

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
        sliders_.push_back({text, std::string(path->unit()), parameter.slider, parameter.log,
                            parameter.type == scene::Type::integer,
                            value_at(arena, *path).number(parameter.slider.high)});
    }
}

double PracticeSliders::Slider::fraction() const {
    const double within = std::clamp(value, range.low, range.high);
    return log ? std::log(within / range.low) / std::log(range.high / range.low)
               : (within - range.low) / (range.high - range.low);
}

void PracticeSliders::Slider::slide_to(double fraction) {
    fraction = std::clamp(fraction, 0.0, 1.0);
    value = log ? range.low * std::pow(range.high / range.low, fraction) : std::lerp(range.low, range.high, fraction);
}

view::Rect PracticeSliders::track(std::size_t index) const {
    const float column = static_cast<float>(index) - static_cast<float>(sliders_.size()) / 2;
    return view::rect_at({670 + 380 * column, 695}, {320, 6});
}

std::vector<PracticeSliders::Change> PracticeSliders::update(const Input& input, const Navigation& navigation) {
    std::vector<Change> changes;
    for (std::size_t i = 0; i < sliders_.size(); ++i) {
        Slider& slider = sliders_[i];
        const double before = slider.value;
        const int steps = input.pressed(digit(i, true), true) - input.pressed(digit(i, false), true);
        if (steps != 0) slider.slide_to(slider.fraction() + steps * key_step);
        if (const auto fraction = navigation.drags(track(i))) slider.slide_to(*fraction);
        if (slider.value != before)
            changes.push_back({slider.path, slider.whole ? std::round(slider.value) : slider.value});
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
        page.text(fmt::format("{:.{}f} {}", slider.value, slider.whole || slider.value >= 10 ? 0 : 2, slider.unit),
                  {rect.high.x, 675}, {.size = 15, .align = Align::right, .bold = true, .tabular = true});
        page.slider(rect, slider.fraction(), palette::teal);
    }
}

}  // namespace wobble::chase
