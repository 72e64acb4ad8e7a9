#pragma once

#include <functional>
#include <memory>

#include <wobble/base/result.hpp>
#include <wobble/widgets/screen.hpp>

namespace wobble::app {

using MakeScreen = std::function<Result<std::unique_ptr<widgets::Screen>>(widgets::Host&)>;

// The window, with one screen in it. There can be one at a time.
class Application : public widgets::Host {
public:
    // Fails, saying what is needed, where there is no display or no OpenGL 3.3.
    static Result<std::unique_ptr<Application>> open();

    // Handles input, and draws if there is anything new. It never waits for more. False once the user has quit.
    virtual bool frame() = 0;
    // Between frames, where the loop is our own: sleeps until the next is due, or for longer if the screen is idle.
    virtual void wait() = 0;
    virtual widgets::Screen* screen() = 0;
    // What the last frame drew under its panels, and how many frames have been drawn.
    virtual const view::DrawList& picture() const = 0;
    virtual long frames_drawn() const = 0;
    // Whether input has arrived that no frame has seen yet.
    virtual bool input_pending() const = 0;
};

// Where a file, a bundled scene's name or a link is opened; the title for none.
widgets::Destination destination_of(const std::string& name);
Result<std::unique_ptr<widgets::Screen>> make_screen(widgets::Host& host, const widgets::Destination& destination);

// Opens the window and returns when the user quits.
Status run(const MakeScreen& first);
Status run(const widgets::Destination& first);

}  // namespace wobble::app
