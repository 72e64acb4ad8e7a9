#include <wobble/widgets/panel_input.hpp>

#include <imgui.h>
#include <imgui_internal.h>

namespace wobble::widgets {
namespace {

// Those that its widgets read, by their labels.
constexpr std::pair<std::string_view, decltype(ImGuiKey_Tab)> keys[] = {{"tab", ImGuiKey_Tab},
                                                                        {"left", ImGuiKey_LeftArrow},
                                                                        {"right", ImGuiKey_RightArrow},
                                                                        {"up", ImGuiKey_UpArrow},
                                                                        {"down", ImGuiKey_DownArrow},
                                                                        {"page_up", ImGuiKey_PageUp},
                                                                        {"page_down", ImGuiKey_PageDown},
                                                                        {"home", ImGuiKey_Home},
                                                                        {"end", ImGuiKey_End},
                                                                        {"delete", ImGuiKey_Delete},
                                                                        {"backspace", ImGuiKey_Backspace},
                                                                        {"space", ImGuiKey_Space},
                                                                        {"enter", ImGuiKey_Enter},
                                                                        {"escape", ImGuiKey_Escape},
                                                                        {"a", ImGuiKey_A},
                                                                        {"c", ImGuiKey_C},
                                                                        {"v", ImGuiKey_V},
                                                                        {"x", ImGuiKey_X},
                                                                        {"y", ImGuiKey_Y},
                                                                        {"z", ImGuiKey_Z}};

}  // namespace

void feed_panels(const Input& input) {
    ImGuiIO& io = ImGui::GetIO();
    bool control = input.held("control"), shift = input.held("shift");
    for (const KeyEvent& event : input.keys) {
        control |= event.down && event.control;
        shift |= event.down && event.shift;
        for (const auto& [label, key] : keys) {
            if (label != event.label) continue;
#if IMGUI_VERSION_NUM >= 18700
            io.AddKeyEvent(key, event.down);
#else
            io.KeysDown[io.KeyMap[key] = key] = event.down;
#endif
        }
    }
    io.AddInputCharactersUTF8(input.text.c_str());

    const Mouse& mouse = input.mouse;
    const bool down[] = {mouse.left.down, mouse.right.down, mouse.middle.down};
#if IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddMousePosEvent(mouse.at.x, mouse.at.y);
    io.AddMouseWheelEvent(mouse.wheel_across, mouse.wheel);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, down[button]);
#else
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.MousePos = {mouse.at.x, mouse.at.y};
    io.MouseWheel = mouse.wheel;
    io.MouseWheelH = mouse.wheel_across;
    std::copy_n(down, 3, io.MouseDown);
#endif
}

bool pointer_can_scroll() {
    for (const ImGuiWindow* window = GImGui->HoveredWindow; window != nullptr; window = window->ParentWindow)
        if (window->ScrollMax.y > 0) return true;
    return false;
}

}  // namespace wobble::widgets
