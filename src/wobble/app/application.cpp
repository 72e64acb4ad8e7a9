#include <wobble/app/application.hpp>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <span>
#include <utility>

#include <wobble/app/input_queue.hpp>
#include <wobble/chase/menu_context.hpp>
#include <wobble/gl/renderer.hpp>
#include <wobble/lessons/screen.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/sandbox/sandbox.hpp>
#include <wobble/widgets/fonts.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::app {
namespace {

constexpr Vec2<int> smallest_window{860, 560};
constexpr int settling_frames = 4;  // ImGui lays some things out a frame or two after the input that caused them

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
GLFWmonitor* monitor_of(GLFWwindow* window) {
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

class Window final : public Application {
public:
    Window(GLFWwindow* window, std::unique_ptr<gl::Renderer> renderer)
        : window_(window), renderer_(std::move(renderer)), input_(window) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
        // InputQueue has spread the events over frames already. ImGui would hold back a wheel that follows a move.
        ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
        widgets::apply_theme();
        widgets::reset_fonts();
        ImGui_ImplGlfw_InitForOpenGL(window, false);
        ImGui_ImplOpenGL3_Init("#version 330 core");
        measure();
        glfwSetWindowSizeLimits(window, static_cast<int>(smallest_window.x * zoom_),
                                static_cast<int>(smallest_window.y * zoom_), GLFW_DONT_CARE, GLFW_DONT_CARE);
    }

    ~Window() override {
        next_.reset();
        screen_.reset();
        renderer_.reset();
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
        glfwTerminate();
    }

    bool frame() override {
        change_screen();
        if (quit_ || !screen_) return false;
        if (has_work()) draw();
        resting_ = screen_->idle() && frames_owed_ == 0 && !input_.pending() && !next_ && !destination_ && !quit_;
        return true;
    }

    void wait() override {
        // Swapping does not wait for the display on every driver, nor while the window is hidden.
        if (!resting_) return sleep_for(last_time_ + 0.9 * frame_period() - glfwGetTime());
        glfwWaitEventsTimeout(input_.has_gamepad() ? 0.02 : 0.2);
    }

    widgets::Screen* screen() override { return screen_.get(); }
    const view::DrawList& picture() const override { return picture_; }
    long frames_drawn() const override { return frames_drawn_; }
    bool input_pending() const override { return input_.pending(); }

    void go(widgets::Destination destination) override { destination_ = std::move(destination); }
    void show(std::unique_ptr<widgets::Screen> screen) override { next_ = std::move(screen); }
    Vec2f size() const override { return framebuffer_.as<float>() / scale_; }
    float scale() const override { return scale_; }
    bool full_screen() const override { return glfwGetWindowMonitor(window_) != nullptr; }

    void set_title(const std::string& title) override {
        if (title != std::exchange(title_, title)) glfwSetWindowTitle(window_, title.c_str());
    }

    void set_full_screen(bool on) override {
        GLFWmonitor* monitor = monitor_of(window_);
        if (on == full_screen() || !monitor) return;
        if (on) {
            glfwGetWindowPos(window_, &windowed_at_.x, &windowed_at_.y);
            glfwGetWindowSize(window_, &windowed_size_.x, &windowed_size_.y);
            const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
            glfwSetWindowMonitor(window_, monitor, 0, 0, mode.width, mode.height, GLFW_DONT_CARE);
        } else {
            glfwSetWindowMonitor(window_, nullptr, windowed_at_.x, windowed_at_.y, windowed_size_.x, windowed_size_.y,
                                 0);
        }
    }

private:
    void measure() {
        int width = 0;
        glfwGetWindowSize(window_, &width, nullptr);
        glfwGetFramebufferSize(window_, &framebuffer_.x, &framebuffer_.y);
        glfwGetWindowContentScale(window_, &scale_, nullptr);
        framebuffer_ = max_each(framebuffer_, {1, 1});
        // The panels need a certain room, and a small display at a large scale would not give it.
        const Vec2f pixels = framebuffer_.as<float>(), least = smallest_window.as<float>();
        scale_ = std::max(1.0F, std::min({scale_, pixels.x / least.x, pixels.y / least.y}));
        zoom_ = scale_ * static_cast<float>(std::max(width, 1)) / pixels.x;
    }

    void change_screen() {
        if (const auto destination = std::exchange(destination_, std::nullopt)) {
            quit_ = destination->place == widgets::Destination::Place::quit;
            if (quit_) return;
            auto made = app::make_screen(*this, *destination);
            if (made) next_ = std::move(*made);
            if (!made) problem_ = made.error().message();
        }
        if (!next_) return;
        screen_ = std::move(next_);
        set_title("Wobble");
        frames_owed_ = settling_frames;
        last_time_ = glfwGetTime();
    }

    // False if there is nothing new to draw.
    bool has_work() {
        if (resting_) last_time_ = glfwGetTime() - frame_period();
        glfwPollEvents();
        input_.poll_gamepad();
        const bool closing = glfwWindowShouldClose(window_);
        if (closing) {
            glfwSetWindowShouldClose(window_, GLFW_FALSE);
            quit_ = screen_->may_close();
        }
        if (closing || input_.pending() || !screen_->idle() || (resting_ && screen_->poll()))
            frames_owed_ = settling_frames;
        if (frames_owed_ == 0 || quit_) return false;
        --frames_owed_;
        return true;
    }

    // Asking X for the video mode takes a round trip, so it is done only now and then.
    double frame_period() {
        if (GLFWmonitor* monitor = frames_drawn_ % 256 == 0 ? monitor_of(window_) : nullptr)
            refresh_rate_ = std::max(60, glfwGetVideoMode(monitor)->refreshRate);
        return 1.0 / refresh_rate_;
    }

    widgets::Input& begin_panels() {
        widgets::refresh_fonts(scale_);
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = widgets::to_imgui(size());
        io.DisplayFramebufferScale = {scale_, scale_};
        widgets::Input& input = input_.next_frame(zoom_);
        ImGui::NewFrame();
        input.typing = io.WantTextInput || widgets::dialog_open();
        widgets::begin_frame();
        input.mouse.over_panel = widgets::pointer_over_panel();
        return input;
    }

    void draw() {
        measure();
        const double now = glfwGetTime();
        const widgets::Input& input = begin_panels();
        if (input.pressed("f11")) set_full_screen(!full_screen());
        screen_->update(input, std::min(now - std::exchange(last_time_, now), 0.25));
        screen_->panels();
        if (!problem_.empty() && widgets::question("That did not open", problem_, {"OK"}) == 0) problem_.clear();
        picture_.clear();
        screen_->draw(picture_);
        ImGui::Render();

        renderer_->draw(picture_, framebuffer_, scale_);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window_);
        ++frames_drawn_;
    }

    GLFWwindow* window_;
    std::unique_ptr<gl::Renderer> renderer_;
    InputQueue input_;
    std::unique_ptr<widgets::Screen> screen_, next_;
    std::optional<widgets::Destination> destination_;
    view::DrawList picture_;
    std::string title_, problem_;
    Vec2<int> framebuffer_, windowed_at_, windowed_size_;
    float scale_ = 1;
    float zoom_ = 1;  // window coordinates to a logical pixel: `scale_` on X11, and 1 where the system scales them
    double last_time_ = 0;
    int refresh_rate_ = 60;
    long frames_drawn_ = 0;
    int frames_owed_ = 0;
    bool resting_ = false, quit_ = false;
};

}  // namespace

Result<std::unique_ptr<Application>> Application::open() {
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
    GLFWwindow* window = glfwCreateWindow(1280, 720, "Wobble", nullptr, nullptr);
    if (!window) return cannot_open("OpenGL 3.3, from a graphics driver or from Mesa's libgl1-mesa-dri");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    auto renderer = gl::Renderer::create(glfwGetProcAddress);
    if (!renderer) {
        glfwTerminate();
        return renderer.error();
    }
    return std::unique_ptr<Application>(std::make_unique<Window>(window, std::move(*renderer)));
}

Result<std::unique_ptr<widgets::Screen>> make_screen(widgets::Host& host, const widgets::Destination& destination) {
    using Place = widgets::Destination::Place;
    if (destination.place == Place::sandbox) return sandbox::Sandbox::open(host, destination.name);
    return destination.place == Place::learn ? lessons::make_learn_screen(host, destination.name)
                                             : chase::make_screen(host, destination);
}

Status run(const MakeScreen& first) {
    const auto application = TRY(Application::open());
    auto screen = TRY(first(*application));
    application->show(std::move(screen));
    while (!interrupted() && application->frame()) application->wait();
    return {};
}

Status run(const widgets::Destination& first) {
    return run([&](widgets::Host& host) { return app::make_screen(host, first); });
}

}  // namespace wobble::app
