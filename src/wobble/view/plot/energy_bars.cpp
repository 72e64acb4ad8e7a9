#include <wobble/view/plot/energy_bars.hpp>

#include <wobble/view/plot/ticks.hpp>

namespace wobble::view {

void EnergyBars::draw(DrawList& list, const physics::Ledger& ledger, Rect rect) {
    struct Bar {
        const char* name;
        double joules;
        Color color;
    };
    const std::array bars{
        Bar{"kinetic", ledger.kinetic, palette::teal},        Bar{"potential", ledger.potential, palette::sky},
        Bar{"elastic", ledger.elastic, palette::violet},      Bar{"total", ledger.energy(), palette::text},
        Bar{"dissipated", ledger.dissipated, palette::coral}, Bar{"work in", ledger.work, palette::amber},
        Bar{"drift", ledger.drift(), palette::pink}};
    for (const Bar& bar : bars) {
        low_ = std::min(low_, bar.joules);
        high_ = std::max(high_, bar.joules);
    }

    constexpr float name_width = 66, number_width = 58;
    const float row = std::min(rect.size().y / (bars.size() + 1), 24.0F);
    const auto place = [&](double joules) {
        const auto share = static_cast<float>((joules - low_) / (high_ - low_));
        return std::lerp(rect.low.x + name_width, rect.high.x - number_width, share);
    };
    const TextStyle name{.size = 11.5F, .color = palette::muted, .valign = VAlign::middle};
    const TextStyle number{.size = 11.5F, .align = Align::right, .valign = VAlign::middle, .tabular = true};
    float y = rect.low.y + row * 0.4F;
    list.text("Energy (J)", {rect.low.x, y}, {.size = 11.5F, .valign = VAlign::middle});
    list.line({place(0), y + row / 2}, {place(0), y + row * (bars.size() + 0.5F)}, {palette::border, 1});
    // Three figures of the scale: more would only flicker.
    const double quantum = std::pow(10, std::floor(std::log10(high_ - low_)) - 3);
    for (const Bar& bar : bars) {
        y += row;
        const auto [left, right] = std::minmax({place(0), place(bar.joules)});
        list.text(bar.name, {rect.low.x, y}, name);
        list.rect({{left, y - row * 0.26F}, {right, y + row * 0.26F}}, bar.color);
        list.text(number_text(std::round(bar.joules / quantum) * quantum), {rect.high.x, y}, number);
    }
}

}  // namespace wobble::view
