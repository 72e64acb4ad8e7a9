#pragma once

#include <array>

#include <wobble/sandbox/actions.hpp>
#include <wobble/view/draw_list.hpp>

namespace wobble::sandbox {

inline constexpr std::array speeds{0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0};

struct TopBarState {
    std::string title;
    bool paused = false, can_undo = false, can_redo = false, snap = false, side_panel = false;
    double speed = 1;
    std::span<const std::string> recent_files;
    bool handout = false;  // only the clock and the view can be worked
};

struct TopBarRequest {
    std::optional<Action> action;
    std::optional<double> speed;
    std::string file;  // a recent one, to open
};

TopBarRequest show_top_bar(view::Rect rect, const TopBarState& state);

// The list of keys. False once the user has closed it.
bool show_keys();

}  // namespace wobble::sandbox
