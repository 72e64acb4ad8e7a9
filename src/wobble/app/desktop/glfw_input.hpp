#pragma once

#include <GLFW/glfw3.h>

#include <set>

#include <wobble/app/events.hpp>

namespace wobble::app {

// Gathers a window's events from GLFW's callbacks, and from the gamepad, which has none.
class GlfwInput {
public:
    explicit GlfwInput(GLFWwindow* window);
    GlfwInput(const GlfwInput&) = delete;
    GlfwInput& operator=(const GlfwInput&) = delete;

    Events poll();
    bool has_gamepad() const { return has_gamepad_; }

private:
    static void push(GLFWwindow* window, Event event);
    void poll_gamepad();

    Events events_;
    bool has_gamepad_ = false;
    std::set<std::string> pad_keys_;  // that are down
    Vec2f tilt_;
};

}  // namespace wobble::app
