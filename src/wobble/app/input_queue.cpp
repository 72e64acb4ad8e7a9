#include <wobble/app/input_queue.hpp>

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <array>
#include <cctype>

#include <wobble/app/gamepad.hpp>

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

}  // namespace

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
    using W = GLFWwindow*;
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](W w, int key, int scan, int action, int mods) {
        push(w, Key{key, scan, action, mods});
    });
    glfwSetCharCallback(window, [](W w, unsigned code) { push(w, Character{code}); });
    glfwSetMouseButtonCallback(window, [](W w, int button, int action, int) {
        push(w, Click{button, action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(window, [](W w, double x, double y) { push(w, Move{Vec2d{x, y}.as<float>()}); });
    glfwSetScrollCallback(window, [](W w, double x, double y) { push(w, Wheel{x, y}); });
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

void InputQueue::push(GLFWwindow* window, Event event) {
    static_cast<InputQueue*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void InputQueue::poll_gamepad() {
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
    const std::optional<GLFWgamepadstate> found = first_gamepad();
    has_gamepad_ = found.has_value();
    const GLFWgamepadstate state = found.value_or(GLFWgamepadstate{});
    for (const auto [code, name] : buttons) {
        const bool down = state.buttons[code] == GLFW_PRESS;
        if (down == ((pad_buttons_ >> code & 1U) != 0)) continue;
        pad_buttons_ ^= 1U << code;
        events_.emplace_back(PadButton{name, down});
    }
    constexpr float dead_zone = 0.2F;
    const Vec2f stick{state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
    const Vec2f tilt = normalized(stick) * std::clamp((length(stick) - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
    if (tilt != input_.stick) events_.emplace_back(Redraw{});
    input_.stick = tilt;
}

widgets::Input& InputQueue::next_frame(float zoom) {
    zoom_ = zoom;
    clicked_ = false;
    input_.keys.clear();
    input_.text.clear();
    input_.dropped.clear();
    widgets::Mouse& mouse = input_.mouse;
    mouse = {mouse.at, {}, {}, 0, {mouse.left.down}, {mouse.right.down}, {mouse.middle.down}};
    while (!events_.empty() && !clicked_ &&
           std::visit([this](const auto& event) { return take(event); }, events_.front())) {
        events_.pop_front();
    }
    feed_mouse_to_imgui();
    return input_;
}

bool InputQueue::take_key(widgets::KeyEvent event) {
    if (!event.down && input_.pressed(event.key)) return false;
    std::erase(input_.keys_down, event.key);
    if (event.down) input_.keys_down.push_back(event.key);
    input_.keys.push_back(std::move(event));
    return true;
}

bool InputQueue::take(const Key& key) {
    const auto with = [&](int modifiers) { return (key.modifiers & modifiers) != 0; };
    const std::string name = key_name(key.code);
    widgets::KeyEvent event{name,
                            name,
                            key.action != GLFW_RELEASE,
                            key.action == GLFW_REPEAT,
                            with(GLFW_MOD_CONTROL | GLFW_MOD_SUPER),
                            with(GLFW_MOD_SHIFT),
                            with(GLFW_MOD_ALT)};
    const char* const printed = glfwGetKeyName(key.code, key.scancode);
    if (printed != nullptr && printed[0] > ' ' && printed[0] <= '~' && printed[1] == '\0') event.label = printed;
    // Many layouts need Shift or AltGr for punctuation or digits, so those go by the character that follows the key.
    const auto* const typed = event.down && events_.size() > 1 ? std::get_if<Character>(&events_[1]) : nullptr;
    if (typed != nullptr && typed->code <= '~' &&
        (std::ispunct(static_cast<int>(typed->code)) || std::isdigit(static_cast<int>(typed->code)))) {
        event.label = std::string(1, static_cast<char>(typed->code));
        event.shift = false;
    }
    if (!name.empty() && !take_key(std::move(event))) return false;
    ImGui_ImplGlfw_KeyCallback(window_, key.code, key.scancode, key.action, key.modifiers);
    return true;
}

bool InputQueue::take(PadButton button) { return take_key({button.name, button.name, button.down}); }

bool InputQueue::take(Character character) {
    std::array<char, 5> utf8{};
    ImTextCharToUtf8(utf8.data(), character.code);
    input_.text += utf8.data();
    ImGui_ImplGlfw_CharCallback(window_, character.code);
    return true;
}

// A click gets a frame to itself, so that whatever is under the pointer has seen it arrive, and a drag its end.
bool InputQueue::take(Click click) {
    widgets::Mouse& mouse = input_.mouse;
    if (!input_.keys.empty() || !mouse.track.empty()) return false;
    widgets::Button* const buttons[] = {&mouse.left, &mouse.right, &mouse.middle};
    if (click.button < 3) *buttons[click.button] = {click.down, click.down, !click.down};
    clicked_ = true;
    return true;
}

bool InputQueue::take(Move move) {
    const Vec2f to = move.to / zoom_;
    input_.mouse.moved += to - input_.mouse.at;
    input_.mouse.at = to;
    input_.mouse.track.push_back(to);
    return true;
}

bool InputQueue::take(Wheel wheel) {
    input_.mouse.wheel += static_cast<float>(wheel.along);
    ImGui_ImplGlfw_ScrollCallback(window_, wheel.across, wheel.along);
    return true;
}

// GLFW follows a loss of focus with a release of every key and button.
bool InputQueue::take(Focus focus) {
    input_.focused = focus.gained;
    return true;
}

bool InputQueue::take(const Drop& drop) {
    input_.dropped.push_back(drop.path);
    return true;
}

// The backend reads the pointer as it is now, in window coordinates. ImGui must see the same one as the screen does.
void InputQueue::feed_mouse_to_imgui() const {
    const widgets::Mouse& mouse = input_.mouse;
    const bool down[] = {mouse.left.down, mouse.right.down, mouse.middle.down};
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(mouse.at.x, mouse.at.y);
    for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, down[button]);
#else
    io.MousePos = {mouse.at.x, mouse.at.y};
    std::copy_n(down, 3, io.MouseDown);
#endif
}

}  // namespace wobble::app
