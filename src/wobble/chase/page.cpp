#include <wobble/chase/page.hpp>

#include <wobble/base/text.hpp>
#include <wobble/widgets/soft_keys.hpp>

namespace wobble::chase {

using namespace view;

PageLayout::PageLayout(Vec2f window_size)
    : window(window_size), zoom(std::min(window.x / size.x, window.y / size.y)), origin((window - size * zoom) / 2) {}

void Page::text(std::string text, Vec2f anchor, TextStyle style) {
    style.size *= layout_.zoom;
    style.wrap *= layout_.zoom;
    style.valign = VAlign::middle;
    list_.text(std::move(text), layout_.to_window(anchor), style);
}

void Page::fitted_text(const std::string& whole, Vec2f anchor, float width, const TextStyle& style) {
    constexpr std::size_t most_characters = 200;
    const std::string line = printable(first_characters(whole, most_characters));
    std::string shown = line;
    std::size_t count = character_count(line);
    for (float taken = 0; count > 0 && (taken = width_of(shown, style)) > width;) {
        count = std::min(count - 1, static_cast<std::size_t>(static_cast<float>(count) * width / taken));
        shown = std::string(first_characters(line, count)) + "…";
    }
    text(std::move(shown), anchor, style);
}

float Page::width_of(std::string_view text, TextStyle style) const {
    style.size *= layout_.zoom;
    return view::measure_text(text, style).x / layout_.zoom;
}

void Page::box(Rect rect, Color fill, float radius, Stroke stroke) {
    stroke.width *= layout_.zoom;
    list_.rect(layout_.to_window(rect), fill, radius * layout_.zoom, stroke);
}

void Page::card(Rect rect) { box(rect, palette::panel, 18, {palette::border}); }

void Page::veil(float opacity) { list_.rect({{0, 0}, layout_.window}, palette::background.faded(opacity)); }

void Page::slider(Rect track, double fraction, Color color) {
    const Vec2f knob{track.low.x + track.size().x * static_cast<float>(std::clamp(fraction, 0.0, 1.0)),
                     track.centre().y};
    box(track, palette::border, track.size().y / 2);
    box({track.low, {std::max(knob.x, track.low.x + track.size().y), track.high.y}}, color, track.size().y / 2);
    list_.circle(layout_.to_window(knob), 9 * layout_.zoom, palette::text);
}

void Page::hints(const std::vector<Hint>& hints, float y) {
    const TextStyle key_style{.size = 14, .align = Align::centre, .bold = true};
    const TextStyle action_style{.size = 15, .color = palette::muted};
    constexpr float padding = 18, gap = 9, spacing = 28;
    float width = -spacing;
    for (const Hint& hint : hints)
        width += width_of(hint.key, key_style) + padding + gap + width_of(hint.action, action_style) + spacing;
    float x = (PageLayout::size.x - width) / 2;
    box(rect_at({x - 14, y - 20}, {width + 28, 40}), palette::background.faded(0.85F), 10);
    for (const Hint& hint : hints) {
        const Rect cap = rect_at({x, y - 13}, {width_of(hint.key, key_style) + padding, 26});
        box(cap, palette::raised, 6, {palette::border});
        text(hint.key, cap.centre(), key_style);
        text(hint.action, {cap.high.x + gap, y}, action_style);
        x = cap.high.x + gap + width_of(hint.action, action_style) + spacing;
        // A finger may press a hint that names one key.
        const std::string key = hint.key == "Esc" ? "escape" : hint.key == "→" ? "right" : lower_case(hint.key);
        if (key.find(' ') == key.npos)
            widgets::offer_key(layout_.to_window(Rect{{cap.low.x - spacing / 2, y - 34}, {x - spacing / 2, y + 34}}),
                               key);
    }
}

void Page::notice(const std::string& words, float middle, float widest) {
    if (words.empty()) return;
    const TextStyle style{.size = 15, .color = palette::warning, .align = Align::centre, .wrap = widest};
    const float width = std::min(width_of(words, style), style.wrap) + 36;
    const Rect rect = rect_at({middle - width / 2, 612}, {width, 44});
    box(rect, palette::raised, 10, {palette::warning.faded(0.6F)});
    text(words, rect.centre(), style);
}

}  // namespace wobble::chase
