#pragma once

#include <array>
#include <functional>
#include <string>

#include <wobble/base/result.hpp>

namespace wobble::game {

using KeySet = std::array<std::string, 5>;

struct Settings {
    int volume = 70;  // percent
    bool full_screen = false;
    bool less_motion = false;  // no shake, zoom or flash, and a still title screen
    std::string name;          // last entered
    std::string arena;         // last chosen

    std::string page;    // the address of the browser build, which links begin with
    bool light = false;  // the theme of the sandbox and the lessons
    std::string lesson;  // last opened

    int music = 60;    // percent of the volume
    std::string mode;  // last chosen
    std::string look;  // of the player's triangle
    // Left, right, down, up and dash. Both sets work for one player, and two players have one each.
    std::array<KeySet, 2> keys{{{"a", "d", "s", "w", "space"}, {"left", "right", "down", "up", "enter"}}};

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
