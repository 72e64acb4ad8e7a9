#include <wobble/sandbox/panels/see_panel.hpp>

#include <fmt/format.h>

#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

void guard_switch(const Context& context, const char* title, scene::Key key, const char* help, Requests& requests) {
    bool on = context.scene.single(scene::Kind::world)[key].flag(true);
    if (toggle(title, on)) requests.edits.emplace_back(scene::Edit{"world", key, on ? scene::Value() : false});
    tooltip(help);
}

void show_times(const Context& context, const StageTimes& times) {
    const std::pair<const char*, double> stages[] = {{"Plan islands", times.plan},
                                                     {"Find contacts", times.detect},
                                                     {"Solve", times.solve},
                                                     {"Finish", times.finish},
                                                     {"Picture and panels", times.picture}};
    const double total = std::max(times.plan + times.detect + times.solve + times.finish + times.picture, 1e-9);
    const float right = ImGui::GetWindowContentRegionMax().x;
    for (const auto& [name, milliseconds] : stages) {
        const Vec2f bar = from_imgui(ImGui::GetCursorScreenPos()) + Vec2f{126, 6};
        ImGui::GetWindowDrawList()->AddRectFilled(
            to_imgui(bar), to_imgui(bar + Vec2f{2 + static_cast<float>(70 * milliseconds / total), 5}),
            to_imgui(palette::accent), 2);
        label(name, palette::muted);
        const std::string text = fmt::format("{:.2f} ms", milliseconds);
        ImGui::SameLine(right - ImGui::CalcTextSize(text.c_str()).x);
        label(text);
    }
    const scene::Frame& frame = context.frame;
    paragraph(fmt::format("{} bodies, {} points,\n{} contacts, {} substeps", frame.bodies.size(),
                          frame.positions.size(), frame.contacts, times.substeps),
              palette::faint);
}

}  // namespace

void StageTimes::note(const physics::StepReport& report) {
    constexpr double weight = 0.05;
    plan = std::lerp(plan, report.plan_ms, weight);
    detect = std::lerp(detect, report.detect_ms, weight);
    solve = std::lerp(solve, report.solve_ms, weight);
    finish = std::lerp(finish, report.finish_ms, weight);
    substeps = report.substeps;
}

void show_see_panel(const Context& context, const StageTimes& times, view::Overlays& overlays, bool& sat,
                    Requests& requests) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
    for (const view::OverlayInfo& overlay : view::overlay_table()) {
        toggle(overlay.title, overlays.*overlay.shown);
        tooltip(overlay.help);
    }
    toggle("Separating axes", sat);
    tooltip("The shadows of two bodies on each of their axes. They collide only if the shadows overlap on every one");
    if (sat && context.selection.size() != 2) paragraph("Click one body, then Shift+click another.", palette::faint);
    if (section("Guards", true)) {
        guard_switch(context, "Inside-out guard", key::area_guard,
                     "Turn both off and slam a soft triangle down, to see it flip", requests);
        guard_switch(context, "Minimum lengths", key::length_guard,
                     "Keeps a body's joints from being crushed to nothing", requests);
    }
    if (section("Time in each frame", true)) show_times(context, times);
    ImGui::PopStyleVar();
}

}  // namespace wobble::sandbox
