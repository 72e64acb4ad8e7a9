#pragma once

#include <memory>
#include <string>

#include <wobble/view/draw_list.hpp>
#include <wobble/widgets/input.hpp>

namespace wobble::widgets {

struct Destination {
    // A handout is the sandbox with only a scene's sliders and plots. A challenge is a score from a link.
    enum class Place { title, sandbox, handout, play, challenge, scores, settings, learn, quit };
    Place place = Place::title;
    std::string name;  // the scene, recording, arena, lesson or link; empty for the default
};

// What a screen may ask of the window. It outlives every screen.
class Host {
public:
    virtual ~Host() = default;

    // Both replace the screen once this frame is over.
    virtual void go(Destination destination) = 0;
    virtual void show(std::unique_ptr<class Screen> screen) = 0;

    virtual Vec2f size() const = 0;   // logical pixels
    virtual float scale() const = 0;  // device pixels to a logical one
    virtual void set_title(const std::string& title) = 0;
    virtual bool full_screen() const = 0;
    virtual void set_full_screen(bool on) = 0;
    // From the next frame on, and it is remembered.
    virtual void set_theme(view::Theme theme) = 0;
};

// What a finger's drag does outside the panels.
enum class Drag : std::uint8_t { points, scrolls, steers };

// Fills the window. Each frame calls update(), panels() and draw(), in that order.
class Screen {
public:
    virtual ~Screen() = default;

    // `seconds` is the real time since the last frame, and at most a quarter of a second.
    virtual void update(const Input& input, double seconds) = 0;
    // Dear ImGui's widgets, which lie over the picture.
    virtual void panels() {}
    virtual void draw(view::DrawList& list) = 0;

    // While this is true the window sleeps until there is input, or until poll() asks for a frame.
    virtual bool idle() const { return false; }
    // Called a few times a second while idle. Returns whether there is something new to show.
    virtual bool poll() { return false; }
    virtual Drag drag() const { return Drag::points; }
    // One that has none is dark, whatever the user has chosen.
    virtual bool has_light_theme() const { return false; }
    // Whether it takes typing outside the panels, for which a touch screen must show its keyboard.
    virtual bool wants_text() const { return false; }
    // The user is closing the window. A screen that must ask first returns false, and later goes to `quit` itself.
    virtual bool may_close() { return true; }
};

}  // namespace wobble::widgets
