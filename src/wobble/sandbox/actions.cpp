#include <wobble/sandbox/actions.hpp>

#include <wobble/base/text.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

// A browser keeps some keys for itself.
constexpr ActionInfo table[] = {
    {Action::play, "Time", "Play or pause", "Space", "P"},
    {Action::step, "Time", "Step forward", ".", "", true},
    {Action::step_back, "Time", "Step back", ",", "", true},
    {Action::restart, "Time", "Restart", "Ctrl+R"},
    {Action::slower, "Time", "Slower", "["},
    {Action::faster, "Time", "Faster", "]"},
    {Action::undo, "Edit", "Undo", "Ctrl+Z", "", true},
    {Action::redo, "Edit", "Redo", "Ctrl+Y", "Ctrl+Shift+Z", true},
    {Action::cut, "Edit", "Cut", "Ctrl+X"},
    {Action::copy, "Edit", "Copy", "Ctrl+C"},
    {Action::paste, "Edit", "Paste", "Ctrl+V"},
    {Action::duplicate, "Edit", "Duplicate", "Ctrl+D"},
    {Action::erase, "Edit", "Delete", "Delete", "Backspace"},
    {Action::select_all, "Edit", "Select all", "Ctrl+A"},
    {Action::mirror, "Edit", "Mirror", "Shift+H"},
    {Action::flip, "Edit", "Flip", "Shift+V"},
    {Action::group, "Edit", "Group", "Shift+G"},
    {Action::ungroup, "Edit", "Ungroup", "Shift+U"},
    {Action::edit_corners, "Edit", "Edit its corners", ""},
    {Action::context_menu, "Edit", "Menu of the selection", ""},
    {Action::snap, "Edit", "Snap to the grid", "X"},
    {Action::new_scene, "File", "New scene", in_browser ? "" : "Ctrl+N"},
    {Action::open, "File", "Open…", "Ctrl+O"},
    {Action::save, "File", "Save", "Ctrl+S"},
    {Action::save_as, "File", "Save as…", "Ctrl+Shift+S"},
    {Action::copy_link, "File", "Copy link", "Ctrl+L"},
    {Action::gallery, "File", "Gallery", "Ctrl+G"},
    {Action::title, "File", "Main menu", in_browser ? "" : "Ctrl+W"},
    {Action::quit, "File", "Quit", in_browser ? "" : "Ctrl+Q"},
    {Action::fit, "View", "Fit the scene", "Home", "0"},
    {Action::zoom_in, "View", "Zoom in", "=", "+", true},
    {Action::zoom_out, "View", "Zoom out", "-", "", true},
    {Action::side_panel, "View", "Side panel", "F2"},
    {Action::theme, "View", "Light theme", "F3"},
    {Action::tour, "File", "Take the tour: build a car", ""},
    {Action::help, "View", "Keys", "F1"},
};

}  // namespace

std::span<const ActionInfo> actions() { return table; }

const ActionInfo& info(Action action) { return table[static_cast<std::size_t>(action)]; }

bool is_key(const KeyEvent& event, std::string_view written) {
    const std::string pressed = std::string(event.control ? "ctrl+" : "") + (event.shift ? "shift+" : "") + event.label;
    return event.down && !event.alt && !written.empty() && pressed == lower_case(written);
}

std::optional<Action> action_of(const KeyEvent& event) {
    for (const ActionInfo& each : table) {
        if ((is_key(event, each.key) || is_key(event, each.other_key)) && (each.repeats || !event.repeat))
            return each.action;
    }
    return std::nullopt;
}

}  // namespace wobble::sandbox
