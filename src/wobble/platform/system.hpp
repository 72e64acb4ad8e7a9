#pragma once

#include <optional>
#include <string>
#include <vector>

// What the rest of the program must know of the system that it runs on.
namespace wobble {

#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

// Where the program itself is: its file, or the address of its page without the part from '#'.
std::string own_location();

// Only in a browser, which has a picker of its own. The file arrives in a later frame, unless the user cancels.
void pick_file(const std::vector<std::string>& extensions);
std::optional<std::string> take_picked_file();

}  // namespace wobble
