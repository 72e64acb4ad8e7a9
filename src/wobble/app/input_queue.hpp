#pragma once

#include <deque>

#include <wobble/app/gestures.hpp>

namespace wobble::app {

// Hands events out a frame at a time, to the screen and to ImGui. What would cancel out within one frame, such as a
// quick click, is spread over several.
class InputQueue {
public:
    // `zoom` is window coordinates to a logical pixel.
    void add(Events events, float zoom);
    // Whether anything has happened that a frame should show.
    bool pending() const { return !events_.empty(); }
    // Call just before ImGui's NewFrame.
    widgets::Input& next_frame(widgets::Drag drag);

    const Gestures& gestures() const { return gestures_; }

private:
    // Each returns false if the event must wait for the next frame.
    bool take(widgets::KeyEvent key);
    bool take(const Typed& typed);
    bool take(Click click);
    bool take(Move move);
    bool take(Wheel wheel);
    bool take(Finger finger);
    bool take(Stick stick);
    bool take(Focus focus);
    bool take(const Drop& drop);
    bool take(Redraw redraw) {
        ends_frame_ = redraw.alone;
        return true;
    }

    std::deque<Event> events_;
    widgets::Input input_;
    Gestures gestures_;
    widgets::Drag drag_{};
    bool ends_frame_ = false;
};

}  // namespace wobble::app
