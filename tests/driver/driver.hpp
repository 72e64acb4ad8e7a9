#pragma once

#include <gtest/gtest.h>
#include <driver/panel_text.hpp>

#include <filesystem>
#include <functional>
#include <string>

#include <wobble/app/application.hpp>
#include <wobble/widgets/icons.hpp>

namespace wobble::app {

// Opens the real window in this process, under an Xvfb of its own, and works it from outside with xdotool. Each test
// has an empty home folder. Every action returns once the window has seen all of it. Places are logical pixels.
// With WOBBLE_SHOTS set to a folder, screenshot() saves there; WOBBLE_TEST_SCALE=2 tests a HiDPI display.
class WindowTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    // Opens the window, closing any that is open.
    void open(const MakeScreen& first);
    void open(const widgets::Destination& first);
    void close();
    Application& window() { return *window_; }
    bool has_quit() const { return quit_; }
    template <class T>
    T* screen() {
        return dynamic_cast<T*>(window_->screen());
    }
    const std::filesystem::path& home() const { return home_; }

    // Runs frames until the condition holds. False if a generous time passes first.
    [[nodiscard]] bool until(const std::function<bool()>& condition, double seconds = 60);
    // Whether some text in the picture contains this, and whether some on a panel does.
    bool shows(std::string_view text) const;
    bool offers(std::string_view text) const;
    // The middle of that text or icon on a panel, or else where it is anchored in the picture. Waits for it to appear.
    Vec2f place_of(std::string_view text);
    // Of the next text that a panel draws after that one, or of the next that is `text`.
    Vec2f place_after(std::string_view label, std::string_view text = {});
    // The middle of the track under a slider's name.
    Vec2f track_of(std::string_view slider);

    // Keys have xdotool's names, such as "ctrl+z", "Return" or "Left".
    void press(const std::string& keys);
    void hold(const std::string& key, bool down);
    void type(const std::string& text);
    void click(Vec2f at);
    void click(std::string_view text) { click(place_of(text)); }
    void drag(const std::vector<Vec2f>& path);
    void move_to(Vec2f at);
    void xdotool(const std::vector<std::string>& arguments);
    void screenshot(const std::string& name);

private:
    std::vector<PanelText> texts_from(std::string_view label);
    void append_move(std::vector<std::string>& arguments, Vec2f to) const;

    std::unique_ptr<Application> window_;
    std::filesystem::path home_;
    bool quit_ = false;
};

}  // namespace wobble::app
