#pragma once

#include <wobble/scene/command.hpp>

namespace wobble::scene {

// Applies an Edit, an Insert or an Erase, and returns the command that undoes it. It checks the item and the limits,
// and fails without a change, but leaves references between items unchecked: a batch of edits may break and mend them.
Result<Command> apply_edit(Scene& scene, const Command& edit);

// The parts of that which need no scene: an item in standard form, or why it is unsound.
Result<Item> sound_item(Item item);
Result<Item> with_value(Item item, std::string_view key, Value value);
bool is_larger(const Item& item, const Item& other);  // in points or in joints

// The empty table, or the override of a predefined material, that an Edit adds if the scene has no such name.
std::optional<Item> implied_item(std::string_view name);

// Whether it changes a starting value.
bool is_starting(const Scene& scene, const Edit& edit);

// Makes every reference to `item` or its copies use `name` instead.
void rename_references(std::vector<Item>& items, const Item& item, const std::string& name);

}  // namespace wobble::scene
