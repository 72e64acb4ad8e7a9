#pragma once

#include <optional>

#include <wobble/chase/page.hpp>
#include <wobble/game/keys.hpp>
#include <wobble/game/mode.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/widgets/input.hpp>
#include <wobble/widgets/soft_keys.hpp>

// What the keyboard, the gamepad and the mouse mean to the game.
namespace wobble::chase {

// Alone, both sets of keys and the first pad work. Of two players, 1 has the first pad and 0 the second, so that one
// pad leaves the keyboard to 0.
game::KeyLatch::Held steering(const widgets::Input& input, const game::Settings& settings,
                              std::optional<int> player = {});
// `runner` is one of two players.
std::vector<Hint> control_hints(const game::Settings& settings, game::Mode mode, bool by_touch,
                                std::optional<int> runner);
using widgets::key_title;

// One frame's input to a menu.
struct Navigation {
    int across = 0, down = 0;  // steps to the right, and down a list
    bool choose = false, back = false;
    Vec2f pointer;  // on the page
    bool pointer_moved = false, clicked = false, dragging = false;

    bool points_at(view::Rect rect) const { return (pointer_moved || clicked) && rect.contains(pointer); }
    bool clicks(view::Rect rect) const { return clicked && rect.contains(pointer); }
    // How far along a slider's track the pointer holds it, from 0 to 1.
    std::optional<double> drags(view::Rect track) const;
};

class Navigator {
public:
    Navigation read(const widgets::Input& input, Vec2f window);

private:
    game::Keys stick_;
};

// A selection among things in a row or a column, all of one size.
class Choice {
public:
    Choice(view::Rect first, Vec2f step, std::size_t count) : first_(first), step_(step), count_(count) {}

    enum class Outcome { none, moved, chosen };
    Outcome update(const Navigation& navigation);

    view::Rect rect(std::size_t index) const;
    std::size_t selected = 0;

private:
    view::Rect first_;
    Vec2f step_;
    std::size_t count_;
};

// The choice as a column of buttons.
void draw_buttons(Page& page, const Choice& choice, std::span<const char* const> labels);

// Adds what was typed, and takes away what Backspace did.
void edit_name(std::string& name, const widgets::Input& input);

}  // namespace wobble::chase
