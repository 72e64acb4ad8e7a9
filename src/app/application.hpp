#pragma once

#include <functional>
#include <memory>

#include <wobble/app/screen.hpp>
#include <wobble/base/result.hpp>

namespace wobble::app {

using MakeScreen = std::function<Result<std::unique_ptr<Screen>>(Host&)>;

// The window, with one screen in it. There can be one at a time.
class Application : public Host {
public:
    // Fails, saying what is needed, where there is no display or no OpenGL 3.3.
    static Result<std::unique_ptr<Application>> open();

    // Handles input and draws once, or sleeps a moment if the screen is idle. False once the user has quit.
    virtual bool frame() = 0;
    virtual Screen* screen() = 0;
    // What the last frame drew under its panels, and how many frames have been drawn.
    virtual const view::DrawList& picture() const = 0;
    virtual long frames_drawn() const = 0;
    // Whether input has arrived that no frame has seen yet.
    virtual bool input_pending() const = 0;
};

Result<std::unique_ptr<Screen>> make_screen(Host& host, const Destination& destination);

// Opens the window and returns when the user quits.
Status run(const MakeScreen& first);
Status run(const Destination& first);

}  // namespace wobble::app
