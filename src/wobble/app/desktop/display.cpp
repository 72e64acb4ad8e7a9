#include <wobble/app/display.hpp>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <span>
#include <utility>

#include <wobble/app/desktop/glfw_input.hpp>

namespace wobble::app::display {
namespace {

GLFWwindow* window = nullptr;
std::optional<GlfwInput> input;
Vec2<int> windowed_at, windowed_size;

Error cannot_open(std::string_view need) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    Error error{
        fmt::format("cannot open the window: it needs {} ({}). `wobble run` works without either a display or "
                    "OpenGL",
                    need, cause ? cause : "no cause was given")};
    glfwTerminate();
    return error;
}

// The one that shows most of the window; the primary one where the system keeps a window's place to itself.
GLFWmonitor* own_monitor() {
    if (GLFWmonitor* filled = glfwGetWindowMonitor(window)) return filled;
    Vec2<int> at, size;
    glfwGetWindowPos(window, &at.x, &at.y);
    glfwGetWindowSize(window, &size.x, &size.y);
    GLFWmonitor* best = glfwGetPrimaryMonitor();
    int count = 0, most = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        Vec2<int> corner, extent;
        glfwGetMonitorPos(monitor, &corner.x, &corner.y);
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) extent = {mode->width, mode->height};
        const Vec2<int> shared = max_each(min_each(at + size, corner + extent) - max_each(at, corner), {});
        if (shared.x * shared.y > most) best = monitor, most = shared.x * shared.y;
    }
    return best;
}

}  // namespace

Result<std::unique_ptr<gl::Renderer>> open() {
    glfwInitHint(GLFW_JOYSTICK_HAT_BUTTONS, GLFW_FALSE);
    if (!glfwInit()) return cannot_open("a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "wobble");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "wobble");
#ifdef GLFW_WAYLAND_APP_ID  // from GLFW 3.4
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "wobble");
#endif
    window = glfwCreateWindow(1280, 720, "Wobble", nullptr, nullptr);
    if (!window) return cannot_open("OpenGL 3.3, from a graphics driver or from Mesa's libgl1-mesa-dri");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    auto renderer = gl::Renderer::create(glfwGetProcAddress);
    if (!renderer) {
        glfwTerminate();
        return renderer.error();
    }
    input.emplace(window);
    return renderer;
}

void close() {
    glfwTerminate();
    input.reset();
}

void attach_panels() { ImGui_ImplGlfw_InitForOpenGL(window, false); }
void detach_panels() { ImGui_ImplGlfw_Shutdown(); }

Measures measure() {
    Measures found;
    glfwGetWindowSize(window, &found.width, nullptr);
    glfwGetFramebufferSize(window, &found.pixels.x, &found.pixels.y);
    glfwGetWindowContentScale(window, &found.scale, nullptr);
    return found;
}

void set_least_size(Vec2<int> size) { glfwSetWindowSizeLimits(window, size.x, size.y, GLFW_DONT_CARE, GLFW_DONT_CARE); }

double refresh_period() {
    GLFWmonitor* const monitor = own_monitor();
    return 1.0 / std::max(60, monitor != nullptr ? glfwGetVideoMode(monitor)->refreshRate : 0);
}

Events poll() { return input->poll(); }

bool take_close_request() {
    const bool asked = glfwWindowShouldClose(window);
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    return asked;
}

void wait_for_input() { glfwWaitEventsTimeout(input->has_gamepad() ? 0.02 : 0.2); }

void begin_frame() { ImGui_ImplGlfw_NewFrame(); }
void end_frame(bool) { glfwSwapBuffers(window); }

void set_title(const std::string& title) { glfwSetWindowTitle(window, title.c_str()); }
bool is_full_screen() { return glfwGetWindowMonitor(window) != nullptr; }

void set_full_screen(bool on) {
    GLFWmonitor* const monitor = own_monitor();
    if (on == is_full_screen() || !monitor) return;
    if (!on)
        return glfwSetWindowMonitor(window, nullptr, windowed_at.x, windowed_at.y, windowed_size.x, windowed_size.y, 0);
    glfwGetWindowPos(window, &windowed_at.x, &windowed_at.y);
    glfwGetWindowSize(window, &windowed_size.x, &windowed_size.y);
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(window, monitor, 0, 0, mode.width, mode.height, GLFW_DONT_CARE);
}

}  // namespace wobble::app::display
