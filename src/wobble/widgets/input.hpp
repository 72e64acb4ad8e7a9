#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble::widgets {

struct KeyEvent {
    // By position on a US keyboard: "a" to "z", "0" to "9", "f1" to "f12", "left", "right", "up", "down", "space",
    // "enter", "escape", "tab", "backspace", "delete", "home", "end", "page_up", "page_down", "shift", "control",
    // "alt", or the punctuation itself. A gamepad's buttons are "pad_a", "pad_b", "pad_x", "pad_y", "pad_start",
    // "pad_back", "pad_up", "pad_down", "pad_left" and "pad_right".
    std::string key;
    // As `key`, but a letter, digit or mark is the one that the user's layout gives. Shortcuts go by this.
    std::string label;
    bool down = false;
    bool repeat = false;  // sent again because the key is held
    bool control = false, shift = false, alt = false;
};

struct Button {
    bool down = false;
    bool pressed = false, released = false;  // in this frame; never both
};

struct Mouse {
    Vec2f at, moved;           // logical pixels
    std::vector<Vec2f> track;  // every place it passed since the last frame
    float wheel = 0;           // notches away from the user
    Button left, right, middle;
    float wheel_across = 0;
    bool over_panel = false;  // a panel has the pointer, so the picture under it should not react
};

// What the user did since the last frame. No tap is lost: a key or button that goes down is seen down for a frame.
struct Input {
    std::vector<KeyEvent> keys;
    std::vector<std::string> keys_down;  // emptied when the window loses focus
    std::string text;                    // typed, as UTF-8
    bool typing = false;                 // a text field or a dialog has the keyboard
    Mouse mouse;
    Vec2f stick;  // the gamepad's left stick, or a finger's: y up, at most 1 long, and 0 in its dead zone
    bool focused = true;
    bool by_touch = false;             // the last press was a finger's
    std::vector<std::string> dropped;  // files

    bool held(std::string_view key) const { return std::ranges::find(keys_down, key) != keys_down.end(); }
    bool pressed(std::string_view key, bool or_repeated = false) const {
        return std::ranges::any_of(keys, [&](const KeyEvent& event) {
            return event.down && event.key == key && (or_repeated || !event.repeat);
        });
    }
};

}  // namespace wobble::widgets
