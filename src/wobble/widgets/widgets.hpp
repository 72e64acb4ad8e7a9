#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <wobble/view/draw_list.hpp>

// The pieces that every panel is made of, so that they look alike. Sizes are logical pixels, as in a DrawList.
// A label is shown as it is, never read as a format.
namespace wobble::widgets {

// A fixed window with no title, for as long as this lives. A clear one has no background, and lets the pointer
// through to the picture except over its widgets.
class Panel {
public:
    enum class Look { solid, card, clear };
    Panel(const char* id, view::Rect rect, Look look = Look::solid, Vec2f padding = {12, 10});
    ~Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

// A centred modal box, open for as long as it is made each frame: `if (Dialog dialog{"Export", 420}) { ... }`.
class Dialog {
public:
    // One whose height changes gives about the most, and keeps its top still so that nothing moves from under the
    // pointer.
    Dialog(const char* title, float width, float most_height = 0);
    ~Dialog();
    Dialog(const Dialog&) = delete;
    Dialog& operator=(const Dialog&) = delete;

    explicit operator bool() const { return shown_; }
    // Whether the user pressed Escape or the cross.
    bool dismissed() const { return dismissed_; }

private:
    bool shown_ = false, dismissed_ = false;
};

// A dialog with a row of buttons: the last is the default, and Escape is the first. The answer's index, or -1 so far.
int question(const char* title, std::string_view text, std::initializer_list<const char*> answers);

void label(std::string_view text, view::Color color = palette::text);
void paragraph(std::string_view text, view::Color color = palette::muted);  // wrapped
void heading(std::string_view text);
// For the last widget.
void tooltip(std::string_view text, std::string_view key = {});

enum class Emphasis { normal, quiet, primary };
bool button(const std::string& text, Emphasis emphasis = Emphasis::normal, float width = 0);
// A square button with a glyph from icons.hpp, lit while `on`.
bool icon_button(const char* icon, std::string_view tip, std::string_view key = {}, bool on = false, float side = 30);
// For the caller to draw on.
bool blank_button(const char* id, Vec2f size, bool on);
// Rings the last widget, as the one to press next.
void point_out();
bool reset_button();
bool tab(const std::string& text, bool on, float width);
bool toggle(const char* text, bool& on);
// One of a row of small choices.
bool chip(const std::string& text, bool on);
// Keeps the next chip or button on this line if it fits.
void flow(std::string_view next_text);
// A button, or a chip if it has no width, that opens a list to choose from.
std::optional<std::string> drop_down(const char* id, const std::string& shown,
                                     const std::function<std::vector<std::string>()>& choices, float width = 0);
// A title that folds away what follows it in a Panel, which scrolls to it when it opens. Returns whether that is shown.
bool section(const char* title, bool open_at_first = false);
bool text_field(const char* id, std::string& text, const char* hint = "", float width = -1);  // true on Enter

struct SliderSpec {
    std::string_view name, unit, help;
    double low = 0, high = 1;  // of the track; a typed value may lie outside
    bool logarithmic = false;
    bool whole = false;
    std::string_view shown;  // stands in for the number, such as "rigid"
    bool can_reset = false;
    bool takes_any_unit = false;  // for its value in SI
};
// Between a value and its place on the track, from 0 to 1.
float place_of(const SliderSpec& spec, double value);
double value_at(const SliderSpec& spec, float place);
struct SliderResult {
    bool changed = false;
    bool started = false;  // this is the first change of a drag or a typed value
    bool dragged = false;  // rather than typed
    bool reset = false;
};
// A name and a number that can be typed, over a track. Typing "rigid" or "never" gives infinity, and nothing gives NaN.
SliderResult slider(const SliderSpec& spec, double& value);

// A label, a bar and a button to cancel, on the present line. True if that was pressed.
bool progress_bar(std::string_view text, double done);

// For the window's loop, just after ImGui::NewFrame().
void begin_frame();
bool pointer_over_panel();
bool dialog_open();
bool key_pressed(ImGuiKey key, bool or_repeated = true);

}  // namespace wobble::widgets
