#include <wobble/widgets/theme.hpp>

namespace wobble::widgets {

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 6};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.TabRounding = 5;
    style.ScrollbarSize = 10;
    style.WindowMinSize = {1, 1};

    const auto paint = [&](view::Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(to_imgui(color));
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::muted, {ImGuiCol_TextDisabled});
    paint(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(mix(palette::panel, palette::raised, 0.4F), {ImGuiCol_PopupBg});
    paint(palette::border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight,
                            ImGuiCol_TableBorderStrong, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                            ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(palette::raised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    paint(palette::accent.faded(0.3F),
          {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive, ImGuiCol_TextSelectedBg});
    paint(palette::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                            ImGuiCol_NavHighlight});
    paint(palette::faint, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint({}, {ImGuiCol_ScrollbarBg});
    paint(palette::background.faded(0.7F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace wobble::widgets
