#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <limits>
#include <optional>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::widgets {
namespace {

constexpr float row_height = 20, track_height = 14, knob_radius = 6;

// The one number that is being typed.
struct Typing {
    ImGuiID slider = 0;
    std::string text, before;
    int began = 0, last_shown = 0;  // ImGui's frame counts
} typing;

// Why the last that was typed was not taken. It stays under its slider until that is next used.
struct {
    ImGuiID slider = 0;
    std::string cause;
} refusal;

// A logarithmic track that starts at 0 covers four decades, with 0 at its very end.
double log_floor(const SliderSpec& spec) { return spec.low > 0 ? spec.low : spec.high * 1e-4; }

// A decimal comma is a point.
Result<double> read_number(std::string text, std::optional<std::string_view> unit) {
    text.erase(0, text.find_first_not_of(" +"));
    if (text.empty()) return std::numeric_limits<double>::quiet_NaN();
    if (text == "rigid" || text == "never") return std::numeric_limits<double>::infinity();
    std::ranges::replace(text, ',', '.');
    return parse_quantity(text, unit);
}

std::string shown_value(const SliderSpec& spec, double value) {
    if (!spec.shown.empty()) return std::string(spec.shown);
    const std::string number = std::abs(value) >= 1e4 && std::abs(value) < 1e7 ? fmt::format("{:.0f}", value)
                                                                               : fmt::format("{:.4g}", value + 0.0);
    return fmt::format("{}{}{}", number, spec.unit.empty() || spec.unit == "°" ? "" : " ",
                       spec.unit.substr(spec.unit.starts_with("1/") ? 1 : 0));  // "3 1/s" reads as a fraction
}

std::optional<double> number_field(const SliderSpec& spec, view::Rect row) {
    constexpr float width = 110;
    ImGui::SetCursorScreenPos({row.high.x - width, row.low.y});
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {6, 2});
    const int age = ImGui::GetFrameCount() - typing.began;
    if (age == 1) ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##number", &typing.text, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (ImGui::IsItemActive() || (age <= 3 && !ImGui::IsItemDeactivated())) return std::nullopt;
    const ImGuiID id = std::exchange(typing.slider, 0);
    if (typing.text == typing.before) return std::nullopt;
    const Result<double> value =
        read_number(typing.text, spec.takes_any_unit ? std::nullopt : std::optional(spec.unit));
    refusal = {value ? 0 : id, value ? "" : value.error().cause};
    return value ? std::optional(*value) : std::nullopt;
}

// Returns the left edge of what it drew.
float number_button(const SliderSpec& spec, double value, view::Rect row, ImGuiID id) {
    const std::string text = shown_value(spec, value);
    const float left = row.high.x - ImGui::CalcTextSize(text.c_str()).x - 10;
    ImGui::SetCursorScreenPos({left, row.low.y});
    if (ImGui::InvisibleButton("value", {row.high.x - left, row_height})) {
        const std::string exact = spec.shown.empty() ? fmt::format("{:.9g}", value) : text;
        typing = {id, exact, exact, ImGui::GetFrameCount(), ImGui::GetFrameCount()};
    }
    tooltip("Click to type a value, with a unit if you like");
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemHovered()) ink.AddRectFilled({left, row.low.y}, to_imgui(row.high), to_imgui(palette::raised), 4);
    ink.AddText({left + 5, row.low.y + 2}, to_imgui(palette::text), text.c_str());
    return left;
}

void draw_track(view::Rect track, float place, bool hot) {
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const float y = track.centre().y, x = std::lerp(track.low.x + knob_radius, track.high.x - knob_radius, place);
    ink.AddRectFilled({track.low.x, y - 2}, {track.high.x, y + 2}, to_imgui(palette::border), 2);
    ink.AddRectFilled({track.low.x, y - 2}, {x, y + 2}, to_imgui(palette::accent.faded(hot ? 1 : 0.8F)), 2);
    ink.AddCircleFilled({x, y}, knob_radius + (hot ? 1.0F : 0.0F), to_imgui(hot ? palette::highlight : palette::text));
}

}  // namespace

float place_of(const SliderSpec& spec, double value) {
    const double floor = log_floor(spec);
    const double place = spec.logarithmic ? std::log(std::max(value, floor) / floor) / std::log(spec.high / floor)
                                          : (value - spec.low) / (spec.high - spec.low);
    return place > 0 ? static_cast<float>(std::min(place, 1.0)) : 0;
}

// Rounded to about what one pixel is worth, so that a saved scene holds numbers that a person might have written.
double value_at(const SliderSpec& spec, float place) {
    if (place <= 0) return spec.low;
    if (place >= 1) return spec.high;
    const double floor = log_floor(spec);
    const double value =
        spec.logarithmic ? floor * std::pow(spec.high / floor, place) : std::lerp(spec.low, spec.high, place);
    const double digits = 2 - std::floor(std::log10(spec.logarithmic ? value : spec.high - spec.low));
    if (spec.whole || digits == 0) return std::round(value);
    const double power = std::pow(10, std::abs(digits));
    return digits > 0 ? std::round(value * power) / power : std::round(value / power) * power;
}

SliderResult slider(const SliderSpec& spec, double& value) {
    SliderResult result;
    const auto change = [&](double to, bool first) {
        result.changed = to != value;
        result.started = first;
        value = to;
    };
    ImGui::PushID(spec.name.data(), spec.name.data() + spec.name.size());
    const ImGuiID id = ImGui::GetID("slider");
    const view::Rect row = view::rect_at(from_imgui(ImGui::GetCursorScreenPos()),
                                         {std::max(ImGui::GetContentRegionAvail().x, 60.0F), row_height});
    ImGui::SetCursorScreenPos({row.low.x, row.low.y + 2});
    label(spec.name, palette::muted);
    tooltip(spec.help);

    if (typing.slider == id && typing.last_shown + 1 == ImGui::GetFrameCount()) {
        ++typing.last_shown;
        if (const auto typed = number_field(spec, row)) change(spec.whole ? std::round(*typed) : *typed, true);
    } else if (const float left = number_button(spec, value, row, id); spec.can_reset) {
        ImGui::SetCursorScreenPos({left - row_height, row.low.y + 1});
        result.reset = result.started = reset_button();
    }

    ImGui::SetCursorScreenPos({row.low.x, row.high.y});
    ImGui::InvisibleButton("track", {row.size().x, track_height});
    const view::Rect track = item_rect();
    if (ImGui::IsItemActive()) {
        // A drag's first change may come after the press, if that was on the knob.
        bool& changed_yet = *ImGui::GetStateStorage()->GetBoolRef(id);
        if (ImGui::IsItemActivated()) changed_yet = false;
        const float along = ImGui::GetIO().MousePos.x - track.low.x - knob_radius;
        change(value_at(spec, along / (track.size().x - 2 * knob_radius)), !changed_yet);
        changed_yet |= result.changed;
        result.dragged = true;
    }
    draw_track(track, place_of(spec, value), ImGui::IsItemHovered() || ImGui::IsItemActive());
    if (result.changed || result.reset) refusal = {};
    if (refusal.slider == id) paragraph(refusal.cause, palette::danger);
    ImGui::PopID();
    return result;
}

}  // namespace wobble::widgets
