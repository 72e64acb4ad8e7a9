#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/scene/value.hpp>

// What the user wrote, in the file's own keys and units (angles are degrees). parameters.hpp lists the keys.
namespace wobble::scene {

// The first five are one of a kind, and are named as their kind is; `scene` holds the keys at the top of a file.
enum class Kind : std::uint8_t { scene, world, view, game, tiles, material, body, joint, solid, event, control };
inline constexpr int kind_count = static_cast<int>(Kind::control) + 1;

std::string_view name_of(Kind kind);
constexpr bool is_single(Kind kind) { return kind < Kind::material; }

struct Field {
    std::string key;  // dotted inside an inline table: "walls.bottom", "drive.frequency", "add.shape"
    Value value;
    int line = 0;
};

// One table of a scene file: the world, a body, an event. It holds only the keys that were given.
//   Item{Kind::body, "bob"}.set("shape", "point").set("at", Vec2d{0, 1.7})
struct Item {
    Kind kind = Kind::body;
    std::string name;  // unique in its scene; complete() names the unnamed "body1", "joint2" and so on
    std::vector<Field> fields;
    int line = 0;
    int origin = 0;  // which table of Scene::text this was read from, from 1; 0 for one made since

    // The value as given, or an empty one. value_of() in paths.hpp adds materials and defaults.
    const Value& operator[](std::string_view key) const;
    bool has(std::string_view key) const { return !(*this)[key].empty(); }
    // An empty value takes the key away.
    Item& set(std::string_view key, Value value);

    // Ignores lines, origins and the order of keys.
    bool operator==(const Item& other) const;
};

struct Scene {
    std::vector<Item> items;                  // those of one kind are in file order
    std::string file;                         // what errors name
    bool bundled = false;                     // `file` is built in, and cannot be saved over
    std::shared_ptr<const std::string> text;  // the TOML that was read, which saving patches

    const Item* find(std::string_view name) const;
    Item* find(std::string_view name);
    std::vector<const Item*> all(Kind kind) const;
    Item& add(Item item) { return items.emplace_back(std::move(item)); }

    // A one-of-a-kind table. The first form gives an empty one if the scene has none; the second adds it.
    const Item& single(Kind kind) const;
    Item& ensure(Kind kind);

    std::string title() const;  // its `name`, or else its file's stem
    std::vector<std::string> probes() const { return single(Kind::scene)["probes"].texts(); }
    std::vector<std::string> sliders() const { return single(Kind::scene)["sliders"].texts(); }
    double rate() const;  // frames a second at the start

    // `stem` and the first number that no item has taken: "blob1".
    std::string unused_name(std::string_view stem) const;

    // Compares the items alone, kind by kind.
    bool operator==(const Scene& other) const;
};

// Names the unnamed items and checks everything: keys, values, outlines, references and limits. Whatever makes a
// Scene other than by reading a file calls this before using it.
Status complete(Scene& scene);

// The checks of complete() alone.
Status check(const Scene& scene);

namespace limits {
inline constexpr std::size_t file_bytes = 64 << 20;
inline constexpr int nesting = 16;            // of brackets, and of the parts of a dotted key
inline constexpr int points = 2'000'000;      // in a scene
inline constexpr int joints = 8'000'000;      // in a scene, counting those inside bodies
inline constexpr int outline_points = 2'000;  // on one outline
inline constexpr int meshed_points = 20'000;  // in one body with `spacing`
inline constexpr int tiles = 1'000'000;
inline constexpr std::size_t keys = 200;  // in one table. They are found by searching, and no kind has this many
}  // namespace limits

}  // namespace wobble::scene
