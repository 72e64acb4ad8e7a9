#include <wobble/lab/instruments.hpp>

#include <numbers>

#include <fmt/format.h>

#include <wobble/view/plot/ticks.hpp>
#include <wobble/widgets/notices.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {

using namespace widgets;

Ruler::Ruler(const view::Camera& camera) {
    const Vec2d half{std::pow(10, std::round(std::log10(200 / camera.scale))) / 2, 0};
    ends_ = {camera.centre - half, camera.centre + half};
}

bool Ruler::update(const Input& input, const view::Camera& camera) {
    constexpr float reach = 10;
    const Mouse& mouse = input.mouse;
    if (mouse.left.pressed && !mouse.over_panel && camera.viewport.contains(mouse.at)) {
        const Vec2f a = camera.to_screen(ends_[0]), b = camera.to_screen(ends_[1]);
        const float along = std::clamp(dot(mouse.at - a, b - a) / std::max(length_squared(b - a), 1.0F), 0.0F, 1.0F);
        held_[1] = distance(mouse.at, b) < reach;
        held_[0] = !held_[1] && distance(mouse.at, a) < reach;
        if (!held_[0] && !held_[1]) held_.fill(distance(mouse.at, lerp(a, b, along)) < reach);
        return held_[0] || held_[1];
    }
    const bool holding = held_[0] || held_[1];
    const Vec2d pointer = camera.to_world(mouse.at), moved = pointer - camera.to_world(mouse.at - mouse.moved);
    for (std::size_t i = 0; i < 2; ++i)
        if (held_[i]) ends_[i] = held_[1 - i] ? ends_[i] + moved : pointer;
    if (!mouse.left.down) held_ = {};
    return holding;
}

void Ruler::draw(view::DrawList& list, const view::Camera& camera) const {
    const Vec2f a = camera.to_screen(ends_[0]), b = camera.to_screen(ends_[1]);
    const Vec2d span = ends_[1] - ends_[0];
    Vec2f up = perp(normalized(b - a));
    if (up.y > 0) up = -up;
    list.push_clip(camera.viewport);
    list.line(a, b, {palette::amber, 1.5F});
    for (const view::Tick& tick : view::ticks({0, length(span)}, std::min(distance(a, b) / 12, 400.0F))) {
        const Vec2f at = lerp(a, b, static_cast<float>(tick.value / length(span)));
        list.line(at, at + up * 5, {palette::amber, 1});
    }
    for (const Vec2f end : {a, b}) {
        list.circle(end, 8, palette::amber.faded(0.15F), {palette::amber, 1.5F});
        list.circle(end, 1.5F, palette::amber);
    }
    const std::string degrees =
        view::number_text(std::round(std::atan2(span.y, span.x) * 1800 / std::numbers::pi) / 10);
    draw_plate(list, fmt::format("{:#.4g} m   {}°", length(span), degrees),
               lerp(a, b, 0.5F) + Vec2f{up.x * 75, up.y * 26},
               {.align = view::Align::centre, .valign = view::VAlign::middle, .tabular = true});
    list.pop_clip();
}

void Stopwatch::panel(double now, Vec2f corner) {
    constexpr Vec2f size{168, 82};
    const Panel card("stopwatch", view::rect_at(corner - Vec2f{size.x, 0}, size), Panel::Look::card);
    if (started_ > now) started_ = now;  // the run has gone back to before it was started
    const double reading = banked_ + now - started_.value_or(now);

    // Inter's digits differ in width, so each has a cell.
    const std::string text = fmt::format("{:.3f} s", reading);
    constexpr float cell = 13.5F, em = 22;
    Vec2f at = from_imgui(ImGui::GetCursorScreenPos());
    for (const char& c : text) {
        const float width = c == '.' || c == ' ' ? cell / 2 : cell;
        const float inset = (width - bold_font()->CalcTextSizeA(em, 100, 0, &c, &c + 1).x) / 2;
        ImGui::GetWindowDrawList()->AddText(bold_font(), em, {at.x + inset, at.y}, to_imgui(palette::text), &c, &c + 1);
        at.x += width;
    }
    ImGui::Dummy({1, em + 4});
    if (button(started_ ? "Stop" : "Start", Emphasis::primary, 68)) {
        banked_ = reading;
        started_ = started_ ? std::nullopt : std::optional(now);
    }
    ImGui::SameLine();
    if (button("Zero", Emphasis::normal, 68)) *this = {};
}

}  // namespace wobble::lab
