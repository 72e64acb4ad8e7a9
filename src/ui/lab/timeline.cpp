#include <wobble/ui/lab/timeline.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>

namespace wobble::ui {
namespace {

namespace palette = view::palette;

bool changes_a_value(const scene::Command& command) {
    return std::holds_alternative<scene::Edit>(command) || std::holds_alternative<scene::Set>(command);
}

std::string describe(const scene::Command& command) {
    const auto* edit = std::get_if<scene::Edit>(&command);
    const scene::Set set = edit ? scene::Set{edit->name + "." + edit->key, edit->value} : std::get<scene::Set>(command);
    if (set.value.empty()) return set.path + " was reset";
    if (set.value.is_number()) return fmt::format("{} = {:.4g}", set.path, set.value.number());
    return fmt::format("{} = {:.40}", set.path, to_text(set.value));
}

}  // namespace

std::optional<std::int64_t> scrubber(const Timeline& timeline, float width) {
    constexpr float knob = 6;
    ImGui::InvisibleButton("timeline", {std::max(width, 4 * knob), 30});
    landmark("Timeline");
    const view::Rect rect = item_rect();
    const float left = rect.low.x + knob, right = rect.high.x - knob, y = rect.centre().y;
    const auto frames = static_cast<double>(std::max<std::int64_t>(timeline.last - timeline.first, 1));
    const auto place = [&](std::int64_t frame) {
        return std::lerp(
            left, right,
            std::clamp(static_cast<float>(static_cast<double>(frame - timeline.first) / frames), 0.0F, 1.0F));
    };
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const auto track = [&](float from, float to, view::Color color) {
        ink.AddRectFilled({from, y - 2}, {to, y + 2}, to_imgui(color), 2);
    };
    track(left, right, palette::border);
    track(left, place(timeline.now), palette::accent.faded(0.75F));
    if (timeline.recording_from) track(place(*timeline.recording_from), right, palette::danger);

    const float pointer = ImGui::GetIO().MousePos.x;
    const scene::Command* pointed = nullptr;
    float drawn = -1;
    const auto first = std::ranges::lower_bound(timeline.commands, timeline.first, {}, &scene::TimedCommand::frame);
    for (const scene::TimedCommand& timed : std::span(first, timeline.commands.end())) {
        if (timed.frame > timeline.last || !changes_a_value(timed.command)) continue;
        const float x = place(timed.frame);
        if (std::abs(x - pointer) < 4) pointed = &timed.command;
        if (x - drawn < 4) continue;
        drawn = x;
        ink.AddTriangleFilled({x - 3.5F, y - 11}, {x + 3.5F, y - 11}, {x, y - 4}, to_imgui(palette::amber));
    }
    ink.AddCircleFilled({place(timeline.now), y}, knob + (ImGui::IsItemHovered() ? 1 : 0), to_imgui(palette::text));
    tooltip(pointed ? describe(*pointed) : "Drag to go back in time");

    if (!ImGui::IsItemActive()) return {};
    const double share = std::clamp((pointer - left) / (right - left), 0.0F, 1.0F);
    return timeline.first + std::llround(share * static_cast<double>(timeline.last - timeline.first));
}

}  // namespace wobble::ui
