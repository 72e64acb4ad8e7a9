#pragma once

#include <functional>
#include <string>

#include <wobble/base/result.hpp>

namespace wobble::game {

struct Settings {
    int volume = 70;  // percent
    bool full_screen = false;
    bool less_motion = false;  // no shake, zoom or flash, and a still title screen
    std::string name;          // last entered
    std::string arena;         // last chosen

    std::string page;    // the address of the browser build, which links begin with
    bool light = false;  // the theme of the sandbox and the lessons
    std::string lesson;  // last opened

    bool operator==(const Settings&) const = default;
};

std::string settings_file();

// What is missing or cannot be read has its default, as has all of a file in a newer format.
Settings load_settings(const std::string& file);
// Rewrites only the lines of the settings that differ from `before`, so that two windows do not undo each other.
// A file in a newer format is refused.
Status save_settings(const std::string& file, const Settings& before, const Settings& after);
// Loads the user's settings, changes them and saves them.
Status change_settings(const std::function<void(Settings&)>& change);

}  // namespace wobble::game
