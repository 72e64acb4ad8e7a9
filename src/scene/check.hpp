#pragma once

#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/names.hpp>

// The parts of check(). Their errors have a line but no file.
namespace wobble::scene {

// Its name, keys, values and geometry: all that does not depend on other items.
Status check_item(const Item& item);

// The points and joints that an item brings, with all its copies.
Census total_size(const Item& item);

// The scene's total size. Every item must have passed check_item().
Status check_limits(const Scene& scene);

// Whether `key` is an inline table, such as "drive".
bool has_subkeys(const Item& item, std::string_view key);

// Why the item has no such key, with the nearest one that it has.
std::string unknown_key(const Item& item, std::string_view key);

// Which command an event or a control gives: "set", "grab", "add" and so on.
std::string_view action_of(const Item& trigger);

}  // namespace wobble::scene
