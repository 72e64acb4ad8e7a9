#include <wobble/app/desktop/glfw_input.hpp>

#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cctype>
#include <utility>

#include <wobble/app/desktop/gamepad.hpp>

namespace wobble::app {
namespace {

struct Named {
    int code;
    const char* name;
};

std::string key_name(int code) {
    static constexpr Named named[] = {{GLFW_KEY_SPACE, "space"},
                                      {GLFW_KEY_LEFT, "left"},
                                      {GLFW_KEY_RIGHT, "right"},
                                      {GLFW_KEY_UP, "up"},
                                      {GLFW_KEY_DOWN, "down"},
                                      {GLFW_KEY_ENTER, "enter"},
                                      {GLFW_KEY_KP_ENTER, "enter"},
                                      {GLFW_KEY_ESCAPE, "escape"},
                                      {GLFW_KEY_TAB, "tab"},
                                      {GLFW_KEY_BACKSPACE, "backspace"},
                                      {GLFW_KEY_DELETE, "delete"},
                                      {GLFW_KEY_HOME, "home"},
                                      {GLFW_KEY_END, "end"},
                                      {GLFW_KEY_PAGE_UP, "page_up"},
                                      {GLFW_KEY_PAGE_DOWN, "page_down"},
                                      {GLFW_KEY_LEFT_SHIFT, "shift"},
                                      {GLFW_KEY_RIGHT_SHIFT, "shift"},
                                      {GLFW_KEY_LEFT_CONTROL, "control"},
                                      {GLFW_KEY_RIGHT_CONTROL, "control"},
                                      {GLFW_KEY_LEFT_ALT, "alt"},
                                      {GLFW_KEY_RIGHT_ALT, "alt"},
                                      {GLFW_KEY_KP_ADD, "="},
                                      {GLFW_KEY_KP_SUBTRACT, "-"}};
    for (const Named& key : named)
        if (key.code == code) return key.name;
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) return "f" + std::to_string(code - GLFW_KEY_F1 + 1);
    if (code > GLFW_KEY_SPACE && code <= GLFW_KEY_GRAVE_ACCENT) return {static_cast<char>(std::tolower(code))};
    return {};
}

widgets::KeyEvent key_event(int code, int scancode, int action, int modifiers) {
    const auto with = [&](int some) { return (modifiers & some) != 0; };
    const char* const printed = glfwGetKeyName(code, scancode);
    const bool is_plain = printed != nullptr && printed[0] > ' ' && printed[0] <= '~' && printed[1] == '\0';
    return {key_name(code),        is_plain ? printed : key_name(code),     action != GLFW_RELEASE,
            action == GLFW_REPEAT, with(GLFW_MOD_CONTROL | GLFW_MOD_SUPER), with(GLFW_MOD_SHIFT),
            with(GLFW_MOD_ALT)};
}

Typed typed(unsigned code) {
    std::array<char, 5> utf8{};
    ImTextCharToUtf8(utf8.data(), code);
    return {utf8.data()};
}

}  // namespace

GlfwInput::GlfwInput(GLFWwindow* window) {
    using W = GLFWwindow*;
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(
        window, [](W w, int key, int scan, int action, int mods) { push(w, key_event(key, scan, action, mods)); });
    glfwSetCharCallback(window, [](W w, unsigned code) { push(w, typed(code)); });
    glfwSetMouseButtonCallback(window, [](W w, int button, int action, int) {
        push(w, Click{button, action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(window, [](W w, double x, double y) { push(w, Move{Vec2d{x, y}.as<float>()}); });
    glfwSetScrollCallback(window, [](W w, double x, double y) {
        push(w, Wheel{static_cast<float>(x), static_cast<float>(y)});
    });
    glfwSetWindowFocusCallback(window, [](W w, int focused) { push(w, Focus{focused != 0}); });
    glfwSetDropCallback(window, [](W w, int count, const char** paths) {
        for (int i = 0; i < count; ++i) push(w, Drop{paths[i]});
    });
    glfwSetWindowRefreshCallback(window, [](W w) { push(w, Redraw{}); });
    glfwSetFramebufferSizeCallback(window, [](W w, int, int) { push(w, Redraw{}); });
    Vec2d pointer;
    glfwGetCursorPos(window, &pointer.x, &pointer.y);
    push(window, Move{pointer.as<float>()});
}

void GlfwInput::push(GLFWwindow* window, Event event) {
    static_cast<GlfwInput*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void GlfwInput::poll_gamepad() {
    static constexpr Named buttons[] = {{GLFW_GAMEPAD_BUTTON_A, "pad_a"},
                                        {GLFW_GAMEPAD_BUTTON_B, "pad_b"},
                                        {GLFW_GAMEPAD_BUTTON_X, "pad_x"},
                                        {GLFW_GAMEPAD_BUTTON_Y, "pad_y"},
                                        {GLFW_GAMEPAD_BUTTON_START, "pad_start"},
                                        {GLFW_GAMEPAD_BUTTON_BACK, "pad_back"},
                                        {GLFW_GAMEPAD_BUTTON_DPAD_UP, "pad_up"},
                                        {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, "pad_down"},
                                        {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, "pad_left"},
                                        {GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, "pad_right"}};
    std::vector<GLFWgamepadstate> pads = gamepads();
    has_gamepad_ = !pads.empty();
    pads.resize(2);
    const auto report = [&](const std::string& name, bool down) {
        if (down ? pad_keys_.insert(name).second : pad_keys_.erase(name) > 0)
            events_.emplace_back(widgets::KeyEvent{name, name, down});
    };
    const GLFWgamepadstate &state = pads[0], &second = pads[1];
    for (const auto [code, name] : buttons) report(name, state.buttons[code] == GLFW_PRESS);
    // A second pad only steers, so its stick counts as its cross.
    constexpr float least = 0.4F;
    const float right = second.axes[GLFW_GAMEPAD_AXIS_LEFT_X], down = second.axes[GLFW_GAMEPAD_AXIS_LEFT_Y];
    report("pad2_left", second.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] || right < -least);
    report("pad2_right", second.buttons[GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] || right > least);
    report("pad2_up", second.buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] || down < -least);
    report("pad2_down", second.buttons[GLFW_GAMEPAD_BUTTON_DPAD_DOWN] || down > least);
    report("pad2_a", second.buttons[GLFW_GAMEPAD_BUTTON_A]);
    const Vec2f tilt{state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
    if (tilt != std::exchange(tilt_, tilt)) events_.emplace_back(Stick{tilt});
}

Events GlfwInput::poll() {
    glfwPollEvents();
    poll_gamepad();
    return std::exchange(events_, {});
}

}  // namespace wobble::app
