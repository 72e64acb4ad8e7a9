#pragma once

#include <wobble/scene/parameters.hpp>

// NAME.KEY, reaching inside a value: "spring.stiffness", "spring.drive.frequency", "bob.at.y", "ball.velocity.angle".
namespace wobble::scene {

class Names;

struct Path {
    std::string name;  // of an item; a one-of-a-kind table or predefined material need not be in the scene yet
    std::string key;
    std::string part;  // empty, or "x", "y", "magnitude" or "angle" of a vector
    const Parameter* parameter = nullptr;

    std::string_view unit() const { return part == "angle" ? "deg" : parameter->unit; }
};

Result<Path> parse_path(const Scene& scene, std::string_view text);
Result<Path> parse_path(const Names& names, std::string_view text);

// The value in force: the item's own, or its material's, or the default for its shape and mass. A mass or a joint's
// length that is not given is worked out. Empty where there is none, such as a wall that is absent.
Value value_of(const Scene& scene, const Item& item, std::string_view key);
Value value_at(const Scene& scene, const Path& path);
Result<Value> value_at(const Scene& scene, std::string_view path);

// The key's whole value once the path's part of it is `value`.
Result<Value> whole_value(const Scene& scene, const Path& path, Value value);
Result<Value> whole_value(const Names& names, const Path& path, Value value);

// Changes one value, or leaves the scene as it was and says why not.
Status set(Scene& scene, std::string_view path, Value value);
// "PATH=VALUE", as --set takes it.
Status assign(Scene& scene, std::string_view assignment);

}  // namespace wobble::scene
