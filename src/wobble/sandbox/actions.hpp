#pragma once

#include <optional>
#include <span>

#include <wobble/widgets/input.hpp>

// What the sandbox's buttons, menus and keys can ask for. One table serves them all, and the list of keys.
namespace wobble::sandbox {

enum class Action {
    play,
    step,
    step_back,
    restart,
    slower,
    faster,
    undo,
    redo,
    cut,
    copy,
    paste,
    duplicate,
    erase,
    select_all,
    mirror,
    flip,
    group,
    ungroup,
    edit_corners,
    context_menu,
    snap,
    new_scene,
    open,
    save,
    save_as,
    copy_link,
    gallery,
    title,
    quit,
    fit,
    zoom_in,
    zoom_out,
    side_panel,
    theme,
    tour,
    help,
};

struct ActionInfo {
    Action action;
    const char* group;
    const char* name;
    const char* key;  // as it is shown: "Ctrl+Shift+S"
    const char* other_key = "";
    bool repeats = false;
};

std::span<const ActionInfo> actions();
const ActionInfo& info(Action action);

// Whether this press is the key written as "Ctrl+Z", "Space" or "G".
bool is_key(const widgets::KeyEvent& event, std::string_view written);
std::optional<Action> action_of(const widgets::KeyEvent& event);

}  // namespace wobble::sandbox
