#include <wobble/app/desktop/gamepad.hpp>

#include <algorithm>

namespace wobble::app {

std::optional<GLFWgamepadstate> as_gamepad(std::span<const float> axes, std::span<const unsigned char> buttons,
                                           unsigned char hat) {
    constexpr std::size_t fewest_buttons = 8, most_buttons = 32;
    if (axes.size() < 2 || buttons.size() < fewest_buttons || buttons.size() > most_buttons) return std::nullopt;
    GLFWgamepadstate state{};
    state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = axes[0];
    state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = axes[1];
    std::ranges::copy(buttons.first(4), state.buttons + GLFW_GAMEPAD_BUTTON_A);
    // Back and Start follow the shoulder buttons, of which a pad of up to 12 buttons has two and a larger one four.
    const std::size_t back = buttons.size() > 12 ? 8 : 6;
    state.buttons[GLFW_GAMEPAD_BUTTON_BACK] = buttons[back];
    state.buttons[GLFW_GAMEPAD_BUTTON_START] = buttons[back + 1];
    state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP] = (hat & GLFW_HAT_UP) != 0;
    state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_RIGHT] = (hat & GLFW_HAT_RIGHT) != 0;
    state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_DOWN] = (hat & GLFW_HAT_DOWN) != 0;
    state.buttons[GLFW_GAMEPAD_BUTTON_DPAD_LEFT] = (hat & GLFW_HAT_LEFT) != 0;
    return state;
}

std::vector<GLFWgamepadstate> gamepads() {
    std::vector<GLFWgamepadstate> known, unknown;
    for (int slot = GLFW_JOYSTICK_1; slot <= GLFW_JOYSTICK_LAST; ++slot) {
        if (GLFWgamepadstate state; glfwGetGamepadState(slot, &state)) {
            known.push_back(state);
        } else if (glfwJoystickPresent(slot)) {
            int axis_count = 0, button_count = 0, hat_count = 0;
            const float* const axes = glfwGetJoystickAxes(slot, &axis_count);
            const unsigned char* const buttons = glfwGetJoystickButtons(slot, &button_count);
            const unsigned char* const hats = glfwGetJoystickHats(slot, &hat_count);
            if (const auto pad = as_gamepad(std::span(axes, axis_count), std::span(buttons, button_count),
                                            hat_count > 0 ? hats[0] : 0))
                unknown.push_back(*pad);
        }
    }
    known.insert(known.end(), unknown.begin(), unknown.end());
    return known;
}

}  // namespace wobble::app
