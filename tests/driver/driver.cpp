#include <driver/driver.hpp>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <wobble/widgets/widgets.hpp>

namespace wobble::app {
namespace {

pid_t spawn(std::vector<std::string> words) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);  // so that no Xvfb outlives the tests, however they end
        execvp(arguments[0], arguments.data());
        _exit(127);
    }
    return child;
}

void run_program(std::vector<std::string> words) {
    const std::string name = words[0];
    int status = -1;
    waitpid(spawn(std::move(words)), &status, 0);
    ASSERT_EQ(status, 0) << name << " failed";
}

int test_scale() {
    const char* scale = std::getenv("WOBBLE_TEST_SCALE");
    return scale ? std::atoi(scale) : 1;
}

std::string without_spaces(std::string_view text) {
    std::string letters(text);
    std::erase(letters, ' ');
    return letters;
}

// Xvfb picks a free display, and writes its number once it is ready.
bool start_display() {
    int ends[2];
    if (pipe(ends) != 0) return false;
    const int scale = test_scale();
    spawn({"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0",
           fmt::format("{}x{}x24", 1280 * scale, 720 * scale), "-nolisten", "tcp", "-noreset"});
    ::close(ends[1]);
    std::FILE* from_xvfb = fdopen(ends[0], "r");
    int display = -1;
    const bool ready = std::fscanf(from_xvfb, "%d", &display) == 1;
    std::fclose(from_xvfb);
    if (!ready) return false;
    setenv("DISPLAY", fmt::format(":{}", display).c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    setenv("ALSOFT_DRIVERS", "null", 1);
    if (scale > 1) run_program({"sh", "-c", fmt::format("echo 'Xft.dpi: {}' | xrdb -nocpp", 96 * scale)});
    return true;
}

}  // namespace

void WindowTest::SetUp() {
    static const bool display_started = start_display();
    ASSERT_TRUE(display_started) << "Xvfb did not start";
    std::string pattern = std::filesystem::temp_directory_path() / "wobble-window-XXXXXX";
    home_ = mkdtemp(pattern.data());
    for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}) setenv(folder, home_.c_str(), 1);
}

void WindowTest::TearDown() {
    close();
    if (!home_.empty()) std::filesystem::remove_all(home_);
}

void WindowTest::open(const MakeScreen& first) {
    close();
    auto opened = Application::open();
    if (!opened) throw std::runtime_error(opened.error().message());
    window_ = std::move(*opened);
    auto made = first(*window_);
    if (!made) throw std::runtime_error(made.error().message());
    window_->show(std::move(*made));
    quit_ = !window_->frame();
    move_to({640, 2});  // with no window manager, the keyboard goes to the window under the pointer
}

void WindowTest::open(const widgets::Destination& first) {
    open([&](widgets::Host& host) { return make_screen(host, first); });
}

void WindowTest::close() { window_.reset(); }

bool WindowTest::until(const std::function<bool()>& condition, double seconds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    while (!condition()) {
        if (quit_ || std::chrono::steady_clock::now() > deadline) return false;
        window_->wait();
        quit_ = !window_->frame();
    }
    return true;
}

bool WindowTest::shows(std::string_view text) const {
    const auto texts = window_->picture().texts();
    return std::any_of(texts.begin(), texts.end(),
                       [&](const auto& t) { return t.string.find(text) != std::string::npos; });
}

bool WindowTest::offers(std::string_view text) const {
    return std::ranges::any_of(panel_texts(), [&](const PanelText& each) {
        return each.letters.find(without_spaces(text)) != std::string::npos;
    });
}

// The panels' texts from that one on, or none if it is only in the picture. The uppermost exact match is the one meant.
std::vector<PanelText> WindowTest::texts_from(std::string_view label) {
    if (!until([&] { return offers(label) || shows(label); }, 20)) {
        screenshot("missing");
        throw std::runtime_error(fmt::format("nothing on the screen says '{}'", label));
    }
    const std::vector<PanelText> texts = panel_texts();
    const std::string letters = without_spaces(label);
    for (const bool exact : {true, false})
        for (auto text = texts.end(); text != texts.begin();)
            if (--text;
                exact ? text->letters == letters : !shows(label) && text->letters.find(letters) != std::string::npos)
                return {text, texts.end()};
    return {};
}

Vec2f WindowTest::place_after(std::string_view label, std::string_view text) {
    const std::vector<PanelText> texts = texts_from(label);
    for (std::size_t i = 1; i < texts.size(); ++i)
        if (text.empty() || texts[i].letters == without_spaces(text)) return texts[i].box.centre();
    throw std::runtime_error(fmt::format("no '{}' comes after '{}'", text, label));
}

Vec2f WindowTest::track_of(std::string_view slider) {
    const std::vector<PanelText> texts = texts_from(slider);
    return {(texts.at(0).box.low.x + texts.at(1).box.high.x + 5) / 2, texts[0].box.low.y + 21};
}

Vec2f WindowTest::place_of(std::string_view name) {
    if (const std::vector<PanelText> texts = texts_from(name); !texts.empty()) return texts[0].box.centre();
    Vec2f place;
    for (const auto& text : window_->picture().texts()) {
        if (text.string == name) return text.anchor;
        if (text.string.find(name) != std::string::npos) place = text.anchor;
    }
    return place;
}

// xdotool has waited for the server by the time it exits, so the window's next look at its events finds them all.
void WindowTest::xdotool(const std::vector<std::string>& arguments) {
    std::vector<std::string> words{"xdotool"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    run_program(std::move(words));
    int calm_frames = 0;
    const bool seen = until([&] { return (calm_frames = window_->input_pending() ? 0 : calm_frames + 1) > 3; });
    EXPECT_TRUE(seen || quit_);
}

void WindowTest::press(const std::string& keys) { xdotool({"key", "--delay", "0", keys}); }

void WindowTest::hold(const std::string& key, bool down) { xdotool({down ? "keydown" : "keyup", key}); }

void WindowTest::type(const std::string& text) {
    const bool entered = text.ends_with('\n');  // which xdotool would send as the Linefeed key
    xdotool({"type", "--delay", "8", "--", text.substr(0, text.size() - entered)});
    if (entered) press("Return");
}

void WindowTest::append_move(std::vector<std::string>& arguments, Vec2f to) const {
    const Vec2f pixel = to * window_->scale();
    arguments.insert(arguments.end(), {"mousemove", fmt::format("{:.0f}", pixel.x), fmt::format("{:.0f}", pixel.y)});
}

void WindowTest::move_to(Vec2f at) {
    std::vector<std::string> arguments;
    append_move(arguments, at);
    xdotool(arguments);
}

void WindowTest::click(Vec2f at) { drag({at}); }

void WindowTest::drag(const std::vector<Vec2f>& path) {
    std::vector<std::string> arguments;
    append_move(arguments, path.front());
    arguments.insert(arguments.end(), {"mousedown", "1"});
    for (std::size_t i = 1; i < path.size(); ++i) append_move(arguments, path[i]);
    arguments.insert(arguments.end(), {"mouseup", "1"});
    xdotool(arguments);
}

void WindowTest::screenshot(const std::string& name) {
    if (const char* folder = std::getenv("WOBBLE_SHOTS")) {
        run_program({"import", "-window", "root", fmt::format("{}/{}.png", folder, name)});
    }
}

}  // namespace wobble::app
