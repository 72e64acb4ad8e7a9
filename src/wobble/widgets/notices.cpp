#include <wobble/widgets/notices.hpp>

namespace wobble::widgets {

view::Rect draw_plate(view::DrawList& list, std::string text, Vec2f anchor, view::TextStyle style, float opacity) {
    constexpr Vec2f padding{12, 7};
    const Vec2f size = view::measure_text(text, style) + padding * 2;
    const view::Rect plate = view::rect_at(anchor + view::text_offset(size, style), size);
    list.rect(plate, palette::panel.faded(0.94F * opacity), 8, {palette::border.faded(opacity)});
    style.color = style.color.faded(opacity);
    list.text(std::move(text), plate.low + padding - view::text_offset(size - padding * 2, style), style);
    return plate;
}

void Notices::withdraw(std::string_view text) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == text; });
}

void Notices::add(std::string text, Tone tone) {
    withdraw(text);
    if (notices_.size() == 3) notices_.erase(notices_.begin());
    const double reading_time = (tone == Tone::plain ? 2 : 4) + 0.04 * static_cast<double>(text.size());
    notices_.push_back({std::move(text), tone, std::min(reading_time, 15.0)});
}

void Notices::age(double seconds) {
    for (Notice& notice : notices_) notice.seconds_left -= seconds;
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

void Notices::draw(view::DrawList& list, view::Rect area) const {
    const view::Color colors[] = {palette::text, palette::warning, palette::danger};
    Vec2f anchor{area.centre().x, area.high.y};
    for (auto notice = notices_.rbegin(); notice != notices_.rend(); ++notice) {
        const view::TextStyle style{.color = colors[static_cast<int>(notice->tone)],
                                    .align = view::Align::centre,
                                    .valign = view::VAlign::bottom,
                                    .wrap = std::min(area.size().x - 60, 640.0F)};
        const auto opacity = static_cast<float>(std::min(notice->seconds_left / 0.3, 1.0));
        anchor.y = draw_plate(list, notice->text, anchor, style, opacity).low.y - 6;
    }
}

}  // namespace wobble::widgets
