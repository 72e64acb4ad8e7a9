#include <wobble/app/application.hpp>

#include <imgui_impl_opengl3.h>

#include <utility>

#include <wobble/app/display.hpp>
#include <wobble/app/input_queue.hpp>
#include <wobble/chase/menu_context.hpp>
#include <wobble/formats/link.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/gl/renderer.hpp>
#include <wobble/lessons/screen.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/sandbox/sandbox.hpp>
#include <wobble/widgets/fonts.hpp>
#include <wobble/widgets/soft_keys.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::app {
namespace {

constexpr Vec2<int> smallest_window{800, 560};
constexpr int settling_frames = 4;  // ImGui lays some things out a frame or two after the input that caused them

double seconds_now() { return std::chrono::duration<double>(Clock::now().time_since_epoch()).count(); }

class Window final : public Application {
public:
    explicit Window(std::unique_ptr<gl::Renderer> renderer) : renderer_(std::move(renderer)) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
        // InputQueue has spread the events over frames already. ImGui would hold back a wheel that follows a move.
        ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
        widgets::apply_theme();
        widgets::reset_fonts();
        display::attach_panels();
        ImGui_ImplOpenGL3_Init(gl::shader_version);
        measure();
        display::set_least_size((smallest_window.as<float>() * zoom_).as<int>());
    }

    ~Window() override {
        next_.reset();
        screen_.reset();
        renderer_.reset();
        ImGui_ImplOpenGL3_Shutdown();
        display::detach_panels();
        ImGui::DestroyContext();
        display::close();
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
        if (!resting_) return sleep_for(last_time_ + 0.9 * frame_period() - seconds_now());
        display::wait_for_input();
    }

    widgets::Screen* screen() override { return screen_.get(); }
    const view::DrawList& picture() const override { return picture_; }
    long frames_drawn() const override { return frames_drawn_; }
    bool input_pending() const override { return input_.pending(); }

    void go(widgets::Destination destination) override { destination_ = std::move(destination); }
    void show(std::unique_ptr<widgets::Screen> screen) override { next_ = std::move(screen); }
    Vec2f size() const override { return framebuffer_.as<float>() / scale_; }
    float scale() const override { return scale_; }
    bool full_screen() const override { return display::is_full_screen(); }

    void set_title(const std::string& title) override {
        if (title != std::exchange(title_, title)) display::set_title(title);
    }

    void set_full_screen(bool on) override { display::set_full_screen(on); }

    // If it cannot be saved, it still holds until the window closes.
    void set_theme(view::Theme theme) override {
        theme_ = theme;
        static_cast<void>(
            game::change_settings([&](game::Settings& settings) { settings.light = theme == view::Theme::light; }));
    }

private:
    void measure() {
        const display::Measures found = display::measure();
        framebuffer_ = max_each(found.pixels, {1, 1});
        // The panels need a certain room, which a small display at a large scale would not give. A page can be any
        // size.
        const Vec2f pixels = framebuffer_.as<float>(), least = smallest_window.as<float>();
        scale_ = std::max(in_browser ? 0.4F : 1.0F, std::min({found.scale, pixels.x / least.x, pixels.y / least.y}));
        zoom_ = scale_ * static_cast<float>(std::max(found.width, 1)) / pixels.x;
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
        last_time_ = seconds_now();
    }

    // False if there is nothing new to draw.
    bool has_work() {
        if (resting_) last_time_ = seconds_now() - frame_period();
        input_.add(display::poll(), zoom_);
        const bool closing = display::take_close_request();
        if (closing) quit_ = screen_->may_close();
        if (closing || input_.pending() || !screen_->idle() || (resting_ && screen_->poll()))
            frames_owed_ = settling_frames;
        if (frames_owed_ == 0 || quit_) return false;
        --frames_owed_;
        return true;
    }

    // Asking X for the video mode takes a round trip, so it is done only now and then.
    double frame_period() {
        if (frames_drawn_ % 256 == 0) refresh_period_ = display::refresh_period();
        return refresh_period_;
    }

    widgets::Input& begin_panels(double seconds) {
        widgets::refresh_fonts(scale_);
        ImGui_ImplOpenGL3_NewFrame();
        display::begin_frame();
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = widgets::to_imgui(size());
        io.DisplayFramebufferScale = {scale_, scale_};
        io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
        widgets::Input& input = input_.next_frame(screen_->drag());
        ImGui::NewFrame();
        input.typing = io.WantTextInput || widgets::dialog_open();
        widgets::begin_frame();
        input.mouse.over_panel = widgets::pointer_over_panel();
        return input;
    }

    void draw() {
        measure();
        if (const view::Theme wanted = screen_->has_light_theme() ? theme_ : view::Theme::dark;
            wanted != view::theme()) {
            view::set_theme(wanted);
            widgets::apply_theme();
        }
        const double now = seconds_now(), seconds = std::min(now - std::exchange(last_time_, now), 0.25);
        const widgets::Input& input = begin_panels(seconds);
        if (input.pressed("f11")) set_full_screen(!full_screen());
        screen_->update(input, seconds);
        screen_->panels();
        if (!problem_.empty() && widgets::question("That did not open", problem_, {"OK"}) == 0) problem_.clear();
        picture_.clear();
        widgets::withdraw_keys();
        screen_->draw(picture_);
        if (const auto stick = input_.gestures().stick()) {
            picture_.circle((*stick)[0], Gestures::stick_reach, palette::white.faded(0.06F),
                            {palette::white.faded(0.3F)});
            picture_.circle((*stick)[1], Gestures::stick_reach / 2, palette::white.faded(0.25F));
        }
        ImGui::Render();

        renderer_->draw(picture_, framebuffer_, scale_);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        display::end_frame(ImGui::GetIO().WantTextInput || screen_->wants_text());
        ++frames_drawn_;
    }

    std::unique_ptr<gl::Renderer> renderer_;
    InputQueue input_;
    std::unique_ptr<widgets::Screen> screen_, next_;
    std::optional<widgets::Destination> destination_;
    view::DrawList picture_;
    std::string title_, problem_;
    view::Theme theme_ = game::load_settings(game::settings_file()).light ? view::Theme::light : view::Theme::dark;
    Vec2<int> framebuffer_;
    float scale_ = 1;
    float zoom_ = 1;  // window coordinates to a logical pixel: `scale_` on X11, and 1 where the system scales them
    double last_time_ = 0;
    double refresh_period_ = 0;
    long frames_drawn_ = 0;
    int frames_owed_ = 0;
    bool resting_ = false, quit_ = false;
};

}  // namespace

Result<std::unique_ptr<Application>> Application::open() {
    return std::unique_ptr<Application>(std::make_unique<Window>(TRY(display::open())));
}

widgets::Destination destination_of(const std::string& name) {
    using Place = widgets::Destination::Place;
    return {name.empty()                                           ? Place::title
            : formats::link_kind(name) == formats::LinkKind::score ? Place::challenge
                                                                   : Place::sandbox,
            name};
}

Result<std::unique_ptr<widgets::Screen>> make_screen(widgets::Host& host, const widgets::Destination& destination) {
    using Place = widgets::Destination::Place;
    if (destination.place == Place::sandbox || destination.place == Place::handout)
        return sandbox::Sandbox::open(host, destination.name, destination.place == Place::handout);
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
