#pragma once

#include <wobble/scene/names.hpp>

// Which of an item's parameters the inspector shows, and where.
namespace wobble::sandbox {

enum class Shelf : std::uint8_t { main, drive, spring, surface, start, more, hidden };
inline constexpr const char* shelf_titles[] = {"", "", "Spring and limits", "Friction and bounce", "Start", "More"};

// Hidden if it can do nothing to this item, or if a tool sets it.
Shelf shelf_of(const scene::Names& names, const scene::Item& item, const scene::Parameter& parameter);
// Lower comes first on a shelf.
int rank_of(scene::Key key);
std::string row_title(scene::Key key);

}  // namespace wobble::sandbox
