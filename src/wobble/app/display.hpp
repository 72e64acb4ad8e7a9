#pragma once

#include <wobble/app/events.hpp>
#include <wobble/gl/renderer.hpp>

// The system's side of the one window: GLFW on a desktop, and the page in a browser.
namespace wobble::app::display {

// Makes its OpenGL context current. Fails, saying what is needed, where there is none to be had.
Result<std::unique_ptr<gl::Renderer>> open();
void close();
// Gives Dear ImGui the clipboard and the cursor, for as long as its context lives.
void attach_panels();
void detach_panels();

struct Measures {
    Vec2<int> pixels;
    int width = 1;    // in the window's own coordinates
    float scale = 1;  // device pixels to a logical one, as the system would have it
};
Measures measure();
void set_least_size(Vec2<int> size);
double refresh_period();  // s

// What has happened since the last call.
Events poll();
bool take_close_request();
// Until something happens, or for a moment. A page cannot wait, and is called back instead.
void wait_for_input();

void begin_frame();
// `wants_text`: whether a touch screen should show its keyboard.
void end_frame(bool wants_text);

void set_title(const std::string& title);
bool is_full_screen();
void set_full_screen(bool on);

}  // namespace wobble::app::display
