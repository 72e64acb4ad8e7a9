#pragma once

#include <wobble/scene/scene.hpp>

namespace wobble::scene {

// Its name, keys, values and geometry: all that does not depend on other items. An error has a line but no file.
Status check_item(const Item& item);
// Two parts of check_item(): each key and value by itself, and then the limits on one body or solid.
Status check_fields(const Item& item);
Status check_size(const Item& item);
Status check_tile_count(std::size_t count);
// That `pinned` and `drive.points` name points of a body that has this many.
Status check_pins(const Item& body, int count);
// At the key's line, or the item's if it has no such key.
Error fault(const Item& item, Key key, std::string cause);

// The points and joints that an item brings, with all its copies, and the limits on those of a whole scene.
Census total_size(const Item& item);
Status check_total(const Census& total);

// All that depends on other items.
Status check_references(const Scene& scene);
// A part of that: the limits and the pins of a body that its material may make a plate.
Status check_points(const class Names& names, const Item& body);
std::string name_taken(const std::string& name, const Item& by);

// Whether `key` is an inline table, such as "drive".
bool has_subkeys(const Item& item, std::string_view key);
// Why the item has no such key, with the nearest one that it has.
std::string unknown_key(const Item& item, std::string_view key);

}  // namespace wobble::scene
