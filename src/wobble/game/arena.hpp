#pragma once

#include <wobble/formats/scene_file.hpp>

namespace wobble::game {

inline constexpr const char* default_arena = "classic";

// A scene with a [game] table.
struct Arena {
    std::string name;     // what load_arena() finds it by, and the score table files it under
    std::string version;  // a hash of all in the scene that bears on play, so not its colours or comments
    scene::Scene scene;   // with a wall on every side
};

// A file, a bundled arena's name, or the name of one in the user's arena folder. Empty is the default.
Result<Arena> load_arena(const std::string& file_or_name);
Result<Arena> make_arena(std::string name, scene::Scene scene);

// The default, the other bundled arenas and trials, and then the user's.
std::vector<std::string> arena_names();

bool is_for_the_game(const formats::BundledScene& bundled);
std::string user_arena_folder();

}  // namespace wobble::game
