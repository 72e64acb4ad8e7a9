#include <wobble/sandbox/panels/top_bar.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/platform/system.hpp>
#include <wobble/sandbox/tools/tool_table.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

constexpr float side = 32, gap = 2;

class Bar {
public:
    Bar(view::Rect rect, const TopBarState& state) : rect_(rect), state_(state) {}

    TopBarRequest show() {
        const Panel panel("top bar", rect_, Panel::Look::solid, {8, (rect_.size().y - side) / 2});
        const float transport_at = rect_.size().x / 2 - 100;
        state_.handout ? ImGui::Dummy({1, side}) : files();
        title(transport_at - 12);

        ImGui::SameLine(transport_at);
        ImGui::Dummy({});
        action(icon::restart, Action::restart);
        action(state_.paused ? icon::play : icon::pause, Action::play, gap, true);
        action(icon::step, Action::step);
        speed();

        ImGui::SameLine(rect_.size().x - (state_.handout ? side + 14 : 6 * (side + gap) + 28));
        ImGui::Dummy({});
        if (state_.handout) return action(icon::fit, Action::fit), request_;
        action(icon::undo, Action::undo, gap, false, state_.can_undo);
        action(icon::redo, Action::redo, gap, false, state_.can_redo);
        action(icon::magnet, Action::snap, 12, state_.snap);
        action(icon::fit, Action::fit);
        action(icon::help, Action::help, 12);
        action(icon::sliders, Action::side_panel, gap, state_.side_panel);
        return request_;
    }

private:
    void files() {
        if (icon_button(icon::menu, "Menu", {}, false, side)) ImGui::OpenPopup("menu");
        menu();
        action(icon::new_file, Action::new_scene, 8);
        action(icon::save, Action::save);
        ImGui::SameLine(0, gap);
        if (text_button(fmt::format("{}  Gallery", icon::gallery), 88)) request_.action = Action::gallery;
        tooltip("Toys, machines and experiments", info(Action::gallery).key);
    }

    void action(const char* glyph, Action which, float space = gap, bool on = false, bool enabled = true) {
        ImGui::SameLine(0, space);
        ImGui::BeginDisabled(!enabled);
        if (icon_button(glyph, info(which).name, info(which).key, on, side)) request_.action = which;
        ImGui::EndDisabled();
    }

    static bool text_button(const std::string& text, float width) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (side - ImGui::GetFontSize()) / 2});
        const bool clicked = button(text, Emphasis::quiet, width);
        ImGui::PopStyleVar();
        return clicked;
    }

    void title(float right) const {
        need_glyphs(state_.title);
        const Vec2f at{item_rect().high.x + 12, rect_.centre().y - ImGui::GetFontSize() / 2};
        const auto is_too_wide = [&](const std::string& text) {
            return at.x + bold_font()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.c_str()).x > right;
        };
        const std::string ending = state_.title.ends_with("•") ? "… •" : "…";
        std::string shown = state_.title;
        for (std::size_t count = std::min<std::size_t>(character_count(shown), 100); count > 0 && is_too_wide(shown);)
            shown = std::string(first_characters(state_.title, --count)) + ending;
        need_glyphs(ending);
        if (!is_too_wide(shown))
            ImGui::GetWindowDrawList()->AddText(bold_font(), ImGui::GetFontSize(), to_imgui(at),
                                                to_imgui(palette::text), shown.c_str());
    }

    static bool begin_drop_down(const char* id) {
        ImGui::SetNextWindowPos({item_rect().low.x, item_rect().high.y + 4});
        return ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
    }

    void speed() {
        ImGui::SameLine(0, 6);
        if (text_button(fmt::format("Speed {:g}×", state_.speed), 92)) ImGui::OpenPopup("speeds");
        tooltip("Slow motion", "[  ]");
        if (!begin_drop_down("speeds")) return;
        for (const double choice : speeds) {
            if (ImGui::MenuItem(fmt::format("{:g}×", choice).c_str(), nullptr, choice == state_.speed))
                request_.speed = choice;
        }
        ImGui::EndPopup();
    }

    void entries(std::initializer_list<Action> group) {
        for (const Action each : group)
            if (ImGui::MenuItem(info(each).name, info(each).key)) request_.action = each;
    }

    void menu() {
        if (!begin_drop_down("menu")) return;
        entries({Action::new_scene, Action::open});
        const bool recent = ImGui::BeginMenu("Open recent", !state_.recent_files.empty());
        for (const std::string& file : state_.recent_files.first(recent ? state_.recent_files.size() : 0)) {
            ImGui::PushID(&file);
            if (ImGui::Selectable("")) request_.file = file;
            ImGui::PopID();
            ImGui::SameLine(12);
            label(file);
        }
        if (recent) ImGui::EndMenu();
        entries({Action::save, Action::save_as, Action::copy_link});
        ImGui::Separator();
        entries({Action::cut, Action::copy, Action::paste, Action::duplicate, Action::erase, Action::select_all});
        ImGui::Separator();
        if (ImGui::MenuItem(info(Action::theme).name, info(Action::theme).key, view::theme() == view::Theme::light))
            request_.action = Action::theme;
        entries({Action::tour, Action::title});
        if (!in_browser) entries({Action::quit});
        ImGui::EndPopup();
    }

    view::Rect rect_;
    const TopBarState& state_;
    TopBarRequest request_;
};

void key_row(std::string_view name, const std::string& key) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 14;
    label(name, palette::muted);
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - ImGui::CalcTextSize(key.c_str()).x);
    label(key);
}

void key_group(const char* group) {
    heading(group);
    for (const ActionInfo& each : actions())
        if (std::string_view(each.group) == group && *each.key != 0) key_row(each.name, each.key);
}

}  // namespace

TopBarRequest show_top_bar(view::Rect rect, const TopBarState& state) { return Bar(rect, state).show(); }

bool show_keys() {
    const Dialog dialog("Keys", 840);
    if (!dialog || !ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingStretchSame)) return true;
    ImGui::TableNextColumn();
    heading("Tools");
    for (const Tool* tool : all_tools())
        if (*tool->key != 0) key_row(tool->name, tool->key);
    ImGui::TableNextColumn();
    key_group("Time");
    ImGui::NewLine();
    heading("Measure");
    key_row("Record", "F9");
    key_row("Ruler", "M");
    key_row("Stopwatch", "W");
    key_row("Export", "Ctrl+E");
    key_row("Fold the plots", "Tab");
    ImGui::NewLine();
    key_group("View");
    key_row("Full screen", "F11");
    ImGui::TableNextColumn();
    key_group("Edit");
    key_row("Cancel, deselect", "Esc");
    key_row("Add to selection", "Shift+click");
    ImGui::TableNextColumn();
    key_group("File");
    ImGui::EndTable();
    paragraph(
        "The wheel zooms. A drag with the right or middle button pans, and a right click opens a menu. A scene's own "
        "keys come before these.");
    return !dialog.dismissed();
}

}  // namespace wobble::sandbox
