#pragma once

#include <array>
#include <map>
#include <optional>

#include <wobble/app/events.hpp>
#include <wobble/widgets/screen.hpp>

namespace wobble::app {

// Turns fingers into the mouse, the wheel, a stick and keys. Places are logical pixels.
class Gestures {
public:
    // What is under a finger.
    struct Ground {
        widgets::Drag drag = widgets::Drag::points;
        bool scrolls = false;  // a panel, which a drag up or down moves
        std::string key;       // a soft key
    };
    Events take(const Finger& finger, const Ground& ground);

    // While a finger steers: the middle of its stick, and where it is.
    std::optional<std::array<Vec2f, 2>> stick() const;
    static constexpr float stick_reach = 44;

private:
    enum class Mode : std::uint8_t { none, undecided, pointing, scrolling, steering, pinching, spent };
    struct Held {
        Vec2f from, at;
    };

    Events land(const Finger& finger, const Ground& ground);
    Events move(Held& held, Vec2f to, const Ground& ground);
    Events lift();

    Mode mode_ = Mode::none;
    std::map<int, Held> fingers_;  // two at most
    std::map<int, std::string> keys_;
};

}  // namespace wobble::app
