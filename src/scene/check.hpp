#pragma once

#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/names.hpp>

// The parts of check(). Their errors have a line but no file.
namespace wobble::scene {

// Its name, keys, values and geometry: all that does not depend on other items.
Status check_item(const Item& item);

// Two parts of check_item(): each key and value by itself, and then the limits on one body or solid.
Status check_fields(const Item& item);
Status check_size(const Item& item);
Status check_tile_count(std::size_t count);
Status check_key_count(std::size_t count);

// At the key's line, or the item's if it has no such key.
Error fault(const Item& item, std::string_view key, std::string cause);

// The points and joints that an item brings, with all its copies.
Census total_size(const Item& item);

class SizeTotal {
public:
    // Fails, with no line, once the total is past a limit.
    Status add(Census size);

private:
    double points_ = 0, joints_ = 0;
};

// The scene's total size. Every item must have passed check_item().
Status check_limits(const Scene& scene);

// Whether `key` is an inline table, such as "drive".
bool has_subkeys(const Item& item, std::string_view key);

// Why the item has no such key, with the nearest one that it has.
std::string unknown_key(const Item& item, std::string_view key);

// Which command an event or a control gives: "set", "grab", "add" and so on.
std::string_view action_of(const Item& trigger);

}  // namespace wobble::scene
