#pragma once

#include <cstdint>
#include <variant>

#include <wobble/widgets/input.hpp>

// What a window or a page reports. Places are in the window's own coordinates.
namespace wobble::app {

struct Typed {
    std::string text;  // UTF-8
};
struct Click {
    int button;  // left, right, middle
    bool down;
};
struct Move {
    Vec2f to;
};
struct Wheel {
    float across, along;  // notches
};
struct Finger {
    enum Phase : std::uint8_t { lands, moves, lifts };
    int id;
    Phase phase;
    Vec2f at;
};
struct Stick {
    Vec2f tilt;
};
// A loss of focus comes with a release of every key and button.
struct Focus {
    bool gained;
};
struct Drop {
    std::string path;
};
struct Redraw {
    bool alone = false;  // what follows it waits for the next frame
};

using Event = std::variant<widgets::KeyEvent, Typed, Click, Move, Wheel, Finger, Stick, Focus, Drop, Redraw>;
using Events = std::vector<Event>;

}  // namespace wobble::app
