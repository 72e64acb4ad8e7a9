#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <wobble/view/draw_list.hpp>

namespace wobble::lessons {

struct Pointer {
    Vec2f at{-1, -1};  // px
    bool down = false;
};

// The named areas of a picture that answer to the pointer. A press is matched against those of the picture before,
// which is the one the user saw; where they overlap, the last added wins.
class Targets {
public:
    void begin_picture(Pointer pointer);
    // Only the part of the outline that is `within` answers.
    void add(std::string_view name, std::vector<Vec2f> outline, view::Rect within);
    void add(std::string_view name, view::Rect area);

    // Under the pointer, or held.
    bool lit(std::string_view name) const { return name == (held_.empty() ? hovered_ : held_); }
    // From the press to the release, both included.
    bool held(std::string_view name) const { return name == held_; }
    bool pressed(std::string_view name) const { return held(name) && pointer_.down && !before_.down; }

    Vec2f at() const { return pointer_.at; }
    // Since the last picture, if the button was down in that.
    Vec2f dragged() const { return before_.down ? pointer_.at - before_.at : Vec2f{}; }
    // The middle of the last area of that name.
    Vec2f place_of(std::string_view name) const;

private:
    struct Target {
        std::string name;
        std::vector<Vec2f> outline;
        view::Rect within;
    };
    std::vector<Target> targets_;
    std::string hovered_, held_;
    Pointer pointer_, before_;
};

// A button with its label. Returns whether it has just been pressed.
bool button(view::DrawList& list, Targets& targets, const std::string& label, view::Rect area, bool chosen = false);

}  // namespace wobble::lessons
