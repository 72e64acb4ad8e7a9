#pragma once

#include <deque>
#include <variant>

#include <wobble/widgets/input.hpp>

struct GLFWwindow;

namespace wobble::app {

// Gathers a window's events from GLFW's callbacks, and hands them out a frame at a time to the screen and to ImGui.
// What would cancel out within one frame, such as a quick click, is spread over several.
class InputQueue {
public:
    explicit InputQueue(GLFWwindow* window);
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;

    // Gamepads have no callbacks.
    void poll_gamepad();
    bool has_gamepad() const { return has_gamepad_; }
    // Whether anything has happened that a frame should show.
    bool pending() const { return !events_.empty(); }
    // Call between the ImGui backend's NewFrame and ImGui's own. `zoom` is window coordinates to a logical pixel.
    widgets::Input& next_frame(float zoom);

private:
    struct Key {
        int code, scancode, action, modifiers;
    };
    struct PadButton {
        const char* name;
        bool down;
    };
    struct Character {
        unsigned code;
    };
    struct Click {
        int button;
        bool down;
    };
    struct Move {
        Vec2f to;
    };
    struct Wheel {
        double across, along;
    };
    struct Focus {
        bool gained;
    };
    struct Drop {
        std::string path;
    };
    struct Redraw {};
    using Event = std::variant<Key, PadButton, Character, Click, Move, Wheel, Focus, Drop, Redraw>;

    static void push(GLFWwindow* window, Event event);
    // Each returns false if the event must wait for the next frame.
    bool take(const Key& key);
    bool take(PadButton button);
    bool take(Character character);
    bool take(Click click);
    bool take(Move move);
    bool take(Wheel wheel);
    bool take(Focus focus);
    bool take(const Drop& drop);
    bool take(Redraw) { return true; }
    bool take_key(widgets::KeyEvent event);
    void feed_mouse_to_imgui() const;

    GLFWwindow* window_;
    std::deque<Event> events_;
    widgets::Input input_;
    float zoom_ = 1;
    bool clicked_ = false;  // in this frame
    bool has_gamepad_ = false;
    unsigned pad_buttons_ = 0;
};

}  // namespace wobble::app
