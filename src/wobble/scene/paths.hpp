#pragma once

#include <wobble/scene/names.hpp>

// NAME.KEY, reaching inside a value: "spring.stiffness", "spring.drive.frequency", "bob.at.y", "ball.velocity.angle".
namespace wobble::scene {

struct Path {
    enum Part : std::uint8_t { whole, x, y, magnitude, angle };

    std::string name;  // of an item; a one-of-a-kind table or predefined material need not be in the scene yet
    Key key;
    Part part = whole;                     // of a vector
    const Parameter* parameter = nullptr;  // which depends on the item, so it is null until one is found

    // With no scene to check it against.
    static std::optional<Path> parse(std::string_view text);
    std::string text() const;
    std::string_view unit() const { return part == angle ? "deg" : parameter->unit; }
};

// Both give a path with its parameter.
Result<Path> parse_path(const Names& names, std::string_view text);
Result<Path> resolve(const Names& names, Path path);

// The value in force: the item's own, or its material's, or the default for its shape and mass. A mass or a joint's
// length that is not given is worked out. Empty where there is none, such as a wall that is absent.
Value value_of(const Names& names, const Item& item, Key key);
Value value_at(const Names& names, const Path& path);
Result<Value> value_at(const Names& names, std::string_view path);

// The key's whole value once the path's part of it is `value`.
Result<Value> whole_value(const Names& names, const Path& path, Value value);

// Changes one value, or leaves the scene as it was and says why not.
Status set(Scene& scene, std::string_view path, Value value);
// As parse_value(), but that a formula needs no quotes, whatever commas it holds.
Result<Value> typed_value(const Parameter& parameter, std::string_view typed);
// "PATH=VALUE", as --set takes it.
Status assign(Scene& scene, std::string_view assignment);

}  // namespace wobble::scene
