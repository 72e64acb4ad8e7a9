#include <gtest/gtest.h>

#include <array>

#include <wobble/app/desktop/gamepad.hpp>

namespace wobble::app {
namespace {

TEST(Gamepads, OneWithNoTableSteersAndPresses) {
    std::array<unsigned char, 11> buttons{};
    buttons[0] = buttons[7] = GLFW_PRESS;
    const auto pad = as_gamepad(std::array{0.5F, -1.0F, 0.0F}, buttons, GLFW_HAT_LEFT_UP);
    ASSERT_TRUE(pad);
    EXPECT_EQ(pad->axes[GLFW_GAMEPAD_AXIS_LEFT_X], 0.5F);
    EXPECT_EQ(pad->axes[GLFW_GAMEPAD_AXIS_LEFT_Y], -1.0F);
    for (int button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button) {
        const bool is_down = button == GLFW_GAMEPAD_BUTTON_A || button == GLFW_GAMEPAD_BUTTON_START ||
                             button == GLFW_GAMEPAD_BUTTON_DPAD_UP || button == GLFW_GAMEPAD_BUTTON_DPAD_LEFT;
        EXPECT_EQ(pad->buttons[button] == GLFW_PRESS, is_down) << button;
    }
}

TEST(Gamepads, AMotionSensorIsNone) { EXPECT_FALSE(as_gamepad(std::array{0.1F, 0.9F, 0.2F}, {}, 0)); }

}  // namespace
}  // namespace wobble::app
