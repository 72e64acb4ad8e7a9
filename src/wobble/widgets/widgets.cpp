#include <wobble/widgets/widgets.hpp>

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <optional>
#include <utility>

#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>

namespace wobble::widgets {
namespace {

using view::Color;

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                          ImGuiWindowFlags_NoNavFocus;

std::optional<float> opened_section_top;  // in its panel's content

// Scrolls as little as shows all of a section that was just opened, but never its title out of sight.
void end_section() {
    const std::optional<float> top = std::exchange(opened_section_top, std::nullopt);
    if (!top) return;
    const float scroll = std::min(*top, ImGui::GetCursorPosY() - ImGui::GetWindowHeight());
    if (scroll > ImGui::GetScrollY()) ImGui::SetScrollY(scroll);
}

Vec2f text_size(std::string_view text) {
    return from_imgui(ImGui::CalcTextSize(text.data(), text.data() + text.size()));
}

// ImGui's own button would cut a user's text at "##".
bool flat_button(std::string_view text, Vec2f size, Color fill, Color ink, float rounding = 5) {
    need_glyphs(text);
    ImGui::PushID(text.data(), text.data() + text.size());
    const bool clicked = ImGui::InvisibleButton("", to_imgui(size));
    ImGui::PopID();
    if (ImGui::IsItemHovered()) {
        fill = fill.a > 0 ? mix(fill, palette::highlight, 0.08F) : palette::raised;
        ink = ink == palette::muted ? palette::text : ink;
    }
    const view::Rect rect = item_rect();
    const float opacity = ImGui::GetStyle().Alpha;  // lowered while disabled
    ImDrawList& ink_on = *ImGui::GetWindowDrawList();
    ink_on.AddRectFilled(to_imgui(rect.low), to_imgui(rect.high), to_imgui(fill.faded(opacity)), rounding);
    ink_on.AddText(to_imgui(rect.centre() - text_size(text) / 2), to_imgui(ink.faded(opacity)), text.data(),
                   text.data() + text.size());
    return clicked;
}

Color lit() { return mix(palette::panel, palette::accent, 0.22F); }

}  // namespace

Panel::Panel(const char* id, view::Rect rect, Look look, Vec2f padding) {
    ImGui::SetNextWindowPos(to_imgui(rect.low));
    ImGui::SetNextWindowSize(to_imgui(rect.size()));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(padding));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, look == Look::card ? 8.0F : 0.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, look == Look::card ? 1.0F : 0.0F);
    ImGui::Begin(id, nullptr,
                 fixed_window | ImGuiWindowFlags_NoFocusOnAppearing |
                     (look == Look::clear ? ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar : 0));
    ImGui::PopStyleVar(3);
}

Panel::~Panel() {
    end_section();
    ImGui::End();
}

Dialog::Dialog(const char* title, float width, float most_height) {
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const Vec2f display = from_imgui(ImGui::GetIO().DisplaySize);
    const float y = std::max((display.y - most_height) / 2, 12.0F);
    ImGui::SetNextWindowPos({display.x / 2, y}, ImGuiCond_Always, {0.5F, most_height > 0 ? 0 : 0.5F});
    width = std::min(width, display.x - 24);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - 12 - (most_height > 0 ? y : 12)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
    shown_ = ImGui::BeginPopupModal(title, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!shown_) return;
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 26);
    dismissed_ = icon_button(icon::close, "Close", "Esc", false, 26);
    dismissed_ |= key_pressed(ImGuiKey_Escape, false);
}

Dialog::~Dialog() {
    if (shown_) ImGui::EndPopup();
}

int question(const char* title, std::string_view text, std::initializer_list<const char*> answers) {
    constexpr float width = 100, gap = 8;
    const Dialog dialog(title, 420);
    if (!dialog) return -1;
    paragraph(text);
    ImGui::Spacing();
    const int count = static_cast<int>(answers.size());
    int answer = dialog.dismissed()                                                  ? 0
                 : key_pressed(ImGuiKey_Enter, false) && !ImGui::IsWindowAppearing() ? count - 1
                                                                                     : -1;
    ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x + gap - static_cast<float>(count) * (width + gap));
    for (int i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        if (button(std::data(answers)[i], i + 1 == count ? Emphasis::primary : Emphasis::normal, width)) answer = i;
    }
    return answer;
}

void label(std::string_view text, Color color) {
    need_glyphs(text);
    if (text.empty()) text = "";
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, Color color) {
    ImGui::PushTextWrapPos();
    label(text, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
    ImGui::PushFont(bold_font());
    label(text);
    ImGui::PopFont();
}

void tooltip(std::string_view text, std::string_view key) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 7});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(300);
    label(text);
    ImGui::PopTextWrapPos();
    if (!key.empty()) {
        ImGui::SameLine(0, 10);
        label(key, palette::accent);
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

bool button(const std::string& text, Emphasis emphasis, float width) {
    if (width < 0) width = ImGui::GetContentRegionAvail().x;
    const Vec2f size{width > 0 ? width : text_size(text).x + 22, ImGui::GetFrameHeight()};
    if (emphasis == Emphasis::primary) return flat_button(text, size, palette::accent, palette::background);
    return emphasis == Emphasis::quiet ? flat_button(text, size, {}, palette::muted)
                                       : flat_button(text, size, palette::raised, palette::text);
}

bool icon_button(const char* icon, std::string_view tip, std::string_view key, bool on, float side) {
    ImGui::PushID(tip.data(), tip.data() + tip.size());
    const bool clicked =
        flat_button(icon, {side, side}, on ? lit() : Color{}, on ? palette::accent : palette::muted, 6);
    ImGui::PopID();
    tooltip(tip, key);
    return clicked;
}

bool blank_button(const char* id, Vec2f size, bool on) {
    ImGui::PushID(id);
    const bool clicked = flat_button("", size, on ? lit() : Color{}, {}, 6);
    ImGui::PopID();
    return clicked;
}

void point_out() {
    const view::Rect rect = item_rect();
    ImGui::GetWindowDrawList()->AddRect(to_imgui(rect.low), to_imgui(rect.high), to_imgui(palette::amber), 6, 0, 2.5F);
}

bool reset_button() {
    ImGui::SetWindowFontScale(0.75F);
    const bool clicked = icon_button(icon::undo, "", {}, false, 18);
    ImGui::SetWindowFontScale(1);
    tooltip("Reset");
    return clicked;
}

bool tab(const std::string& text, bool on, float width) {
    const bool clicked = flat_button(text, {width, 28}, {}, on ? palette::text : palette::muted);
    const view::Rect rect = item_rect();
    ImGui::GetWindowDrawList()->AddRectFilled({rect.low.x, rect.high.y - (on ? 2.0F : 1.0F)}, to_imgui(rect.high),
                                              to_imgui(on ? palette::accent : palette::border));
    return clicked;
}

bool toggle(const char* text, bool& on) {
    constexpr Vec2f track{28, 16};
    const bool clicked =
        ImGui::InvisibleButton(text, {std::max(ImGui::GetContentRegionAvail().x, text_size(text).x + 40), 22});
    on ^= clicked;
    const view::Rect row = item_rect();
    const Vec2f corner{row.high.x - track.x, row.low.y + 3};
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    ink.AddText({row.low.x, row.low.y + 3}, to_imgui(on || ImGui::IsItemHovered() ? palette::text : palette::muted),
                text);
    ink.AddRectFilled(to_imgui(corner), to_imgui(corner + track), to_imgui(on ? palette::accent : palette::border), 8);
    ink.AddCircleFilled(to_imgui(corner + Vec2f{on ? track.x - 8 : 8, 8}), 6,
                        to_imgui(on ? palette::white : palette::muted));
    return clicked;
}

bool chip(const std::string& text, bool on) {
    return flat_button(text, {text_size(text).x + 18, 24}, on ? lit() : palette::raised,
                       on ? palette::accent : palette::muted, 12);
}

void flow(std::string_view next_text) {
    ImGui::SameLine(0, 4);
    if (ImGui::GetContentRegionAvail().x < text_size(next_text).x + 18) ImGui::NewLine();
}

std::optional<std::string> drop_down(const char* id, const std::string& shown,
                                     const std::function<std::vector<std::string>()>& choices, float width) {
    constexpr float list_width = 270;
    ImGui::PushID(id);
    const std::string text = shown + "  " + icon::caret;
    const bool opens = width == 0 ? chip(text, false) : button(text, Emphasis::normal, width);
    if (opens) ImGui::OpenPopup("choices");
    const view::Rect rect = item_rect();
    const Vec2f display = from_imgui(ImGui::GetIO().DisplaySize);
    const bool is_low = rect.high.y > 0.6F * display.y;
    std::optional<std::string> chosen;
    if (ImGui::IsPopupOpen("choices")) {
        ImGui::SetNextWindowPos(
            {std::min(rect.low.x, display.x - list_width - 8), is_low ? rect.low.y - 4 : rect.high.y + 4},
            ImGuiCond_Always, {0, is_low ? 1.0F : 0.0F});
        ImGui::SetNextWindowSizeConstraints({list_width, 0},
                                            {list_width, (is_low ? rect.low.y : display.y - rect.high.y) - 12});
    }
    if (ImGui::BeginPopup("choices", ImGuiWindowFlags_NoMove)) {
        const std::vector<std::string> all = choices();
        for (const std::string& choice : all) {
            if (&choice != all.data()) flow(choice);
            if (chip(choice, choice == shown)) chosen = choice, ImGui::CloseCurrentPopup();
        }
        if (all.empty()) label("There is nothing to choose yet", palette::muted);
        ImGui::EndPopup();
    }
    ImGui::PopID();
    return chosen;
}

bool section(const char* title, bool open_at_first) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(title);
    bool open = storage.GetBool(id, open_at_first);
    end_section();
    const float top = ImGui::GetCursorPosY();
    ImGui::Separator();
    if (ImGui::InvisibleButton(title, {ImGui::GetContentRegionAvail().x, 20})) {
        storage.SetBool(id, open = !open);
        if (open) opened_section_top = top;
    }
    const view::Rect row = item_rect();
    const ImU32 color = to_imgui(open || ImGui::IsItemHovered() ? palette::text : palette::muted);
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    ink.AddText(bold_font(), ImGui::GetFontSize(), {row.low.x, row.low.y + 2}, color, title);
    ink.AddText(nullptr, 12, {row.high.x - 12, row.low.y + 4}, to_imgui(palette::faint),
                open ? icon::chevron_down : icon::chevron_right);
    return open;
}

bool text_field(const char* id, std::string& text, const char* hint, float width) {
    need_glyphs(text);
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width);
    const bool entered = ImGui::InputTextWithHint("##field", hint, &text, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopID();
    return entered;
}

bool progress_bar(std::string_view text, double done) {
    ImGui::PushID(text.data(), text.data() + text.size());
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    label(text);
    ImGui::SameLine();
    ImGui::Dummy({90, ImGui::GetFrameHeight()});
    const view::Rect rect = item_rect();
    for (const auto& [share, color] : {std::pair{1.0, palette::border}, {done, palette::accent}}) {
        const float right = std::lerp(rect.low.x, rect.high.x, std::clamp(static_cast<float>(share), 0.04F, 1.0F));
        ImGui::GetWindowDrawList()->AddRectFilled({rect.low.x, rect.centre().y - 3}, {right, rect.centre().y + 3},
                                                  to_imgui(color), 3);
    }
    ImGui::SameLine();
    const bool cancelled = button("Cancel");
    ImGui::EndGroup();
    ImGui::PopID();
    return cancelled;
}

bool pointer_over_panel() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool clear = context.HoveredWindow && (context.HoveredWindow->Flags & ImGuiWindowFlags_NoBackground);
    const bool busy = context.HoveredIdPreviousFrame != 0 || !context.OpenPopupStack.empty() ||
                      (context.ActiveId != 0 && !(clear && context.ActiveId == context.HoveredWindow->MoveId));
    return context.IO.WantCaptureMouse && (!clear || busy);
}

bool dialog_open() { return !ImGui::GetCurrentContext()->OpenPopupStack.empty(); }

bool key_pressed(ImGuiKey key, bool or_repeated) {
#if IMGUI_VERSION_NUM < 18700
    key = ImGui::GetKeyIndex(key);
#endif
    return ImGui::IsKeyPressed(key, or_repeated);
}

void begin_frame() {
    // A dialog that is no longer made would stay on ImGui's stack of popups, and block the pointer.
    const ImGuiWindow* modal = ImGui::GetTopMostPopupModal();
    const bool menu_dismissed = !modal && dialog_open() && key_pressed(ImGuiKey_Escape);
    if (menu_dismissed || (modal && !modal->WasActive)) ImGui::ClosePopupToLevel(0, true);
}

}  // namespace wobble::widgets
