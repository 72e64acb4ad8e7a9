#pragma once

#include <GLFW/glfw3.h>

#include <optional>
#include <span>
#include <vector>

namespace wobble::app {

// A joystick that GLFW has no table for, read as Linux's drivers lay out most pads. None if it has too few controls to
// be one, as with the motion sensors and keyboards that also count as joysticks.
std::optional<GLFWgamepadstate> as_gamepad(std::span<const float> axes, std::span<const unsigned char> buttons,
                                           unsigned char hat);

// Those that GLFW knows come first.
std::vector<GLFWgamepadstate> gamepads();

}  // namespace wobble::app
