#include <wobble/lab/scrubber.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using namespace widgets;

// As a Set, whether it was one or an edit.
std::optional<scene::Set> value_changed_by(const scene::Command& command) {
    if (const auto* set = std::get_if<scene::Set>(&command)) return *set;
    const auto* edit = std::get_if<scene::Edit>(edit_in(command));
    return edit ? std::optional(scene::Set{{edit->name, edit->key}, edit->value}) : std::nullopt;
}

std::string describe(const scene::Set& set) {
    if (set.value.empty()) return set.path.text() + " was reset";
    if (set.value.is_number()) return fmt::format("{} = {:.4g}", set.path.text(), set.value.number());
    return fmt::format("{} = {:.40}", set.path.text(), to_text(set.value));
}

}  // namespace

std::optional<double> scrubber(const session::Timeline& timeline, std::optional<double> recording_from, float width) {
    constexpr float knob = 6;
    ImGui::InvisibleButton("timeline", {std::max(width, 4 * knob), 30});
    const view::Rect rect = item_rect();
    const float left = rect.low.x + knob, right = rect.high.x - knob, y = rect.centre().y;
    const double start = timeline.frames().start_time(), end = timeline.frames().end_time(),
                 now = timeline.present()->time;
    const double rate = timeline.scene().rate();
    const auto place = [&](double time) {
        return std::lerp(left, right,
                         std::clamp(static_cast<float>((time - start) / std::max(end - start, 1 / rate)), 0.0F, 1.0F));
    };

    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const auto track = [&](float from, float to, view::Color color) {
        ink.AddRectFilled({from, y - 2}, {to, y + 2}, to_imgui(color), 2);
    };
    track(left, right, palette::border);
    track(left, place(now), palette::accent.faded(0.75F));
    if (recording_from) track(place(*recording_from), right, palette::danger);

    const float pointer = ImGui::GetIO().MousePos.x;
    std::optional<scene::Set> pointed;
    float drawn = -1;
    for (const scene::TimedCommand& timed : timeline.commands()) {
        const double time = static_cast<double>(timed.frame) / rate;
        const float x = place(time);
        const bool is_pointed_at = std::abs(x - pointer) < 4;
        if (time < start - 0.5 / rate || time > end + 0.5 / rate || (x - drawn < 4 && !is_pointed_at)) continue;
        const std::optional<scene::Set> set = value_changed_by(timed.command);
        if (!set) continue;
        if (is_pointed_at) pointed = set;
        if (x - drawn < 4) continue;
        drawn = x;
        ink.AddTriangleFilled({x - 3.5F, y - 11}, {x + 3.5F, y - 11}, {x, y - 4}, to_imgui(palette::amber));
    }
    ink.AddCircleFilled({place(now), y}, knob + (ImGui::IsItemHovered() ? 1 : 0), to_imgui(palette::text));
    tooltip(pointed ? describe(*pointed) : "Drag to go back in time");

    if (!ImGui::IsItemActive()) return {};
    const double share = std::clamp((pointer - left) / (right - left), 0.0F, 1.0F);
    return std::lerp(start, end, share);
}

}  // namespace wobble::lab
