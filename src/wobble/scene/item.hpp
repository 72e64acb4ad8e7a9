#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/scene/keys.hpp>
#include <wobble/scene/value.hpp>

// What the user wrote, in the file's own keys and units (angles are degrees). parameters.hpp lists the keys.
namespace wobble::scene {

// The first six are one of a kind, and are named as their kind is; `scene` holds the keys at the top of a file.
enum class Kind : std::uint8_t {
    scene,
    world,
    view,
    game,
    tiles,
    constants,
    material,
    body,
    joint,
    solid,
    fluid,
    sensor,
    force,
    label,
    event,
    control
};
inline constexpr int kind_count = static_cast<int>(Kind::control) + 1;

std::string_view name_of(Kind kind);
constexpr bool is_single(Kind kind) { return kind < Kind::material; }

constexpr bool is_trigger(Kind kind) { return kind >= Kind::event; }

// A name as a number: its 64-bit hash. So a body has an id before an event makes it, and the same one in every run.
enum class ItemId : std::uint64_t { none };
ItemId id_of(std::string_view name);

struct Field {
    // Of the first character within the quotes.
    struct TextPlace {
        int line = 0, column = 0;
    };

    Key key;
    Value value;
    int line = 0;
    std::vector<TextPlace> formulas;  // of each text that may be one, as it was read
};

// One table of a scene file: the world, a body, an event. It holds only the keys that were given.
//   Item{Kind::body, "bob"}.set(key::shape, "point").set(key::at, Vec2d{0, 1.7})
struct Item {
    Kind kind = Kind::body;
    std::string name;  // unique in its scene; Draft::complete() names the unnamed "body1", "joint2" and so on
    std::vector<Field> fields;
    int line = 0;
    int origin = 0;  // which table of Scene::text this was read from, from 1; 0 for one made since

    ItemId id() const { return id_of(name); }

    // The value as given, or an empty one. value_of() in paths.hpp adds materials and defaults.
    const Value& operator[](Key key) const;
    bool has(Key key) const { return !(*this)[key].empty(); }
    // What decides which other keys it has: its shape, or a joint's kind.
    std::string_view variety() const;
    // An empty value takes the key away.
    Item& set(Key key, Value value);

    // Ignores lines, origins and the order of keys.
    bool operator==(const Item& other) const;
};

// The points and joints that something brings. For a meshed body they are estimates.
struct Census {
    double points = 0, joints = 0;
    double area = 0;  // m², 0 for a body with no inside

    void add(const Census& more, double times = 1) {
        points += more.points * times;
        joints += more.joints * times;
    }
};

const Item& blank_single(Kind kind);
std::string automatic_name(Kind kind, int ordinal);  // "body3"

int copy_count(const Item& item);
std::string copy_name(const std::string& name, int copy);  // "crate_3"
std::string copy_name(const Item& item, int copy);         // the same, or the item's own name if it is not repeated
Vec2d copy_offset(const Item& item, int copy);

// The body that an event or a control adds.
Item added_body(const Item& trigger);

namespace limits {
inline constexpr std::size_t file_bytes = 64 << 20;
inline constexpr int nesting = 16;                // of brackets, and of the parts of a dotted key
inline constexpr int points = 2'000'000;          // in a scene
inline constexpr int joints = 8'000'000;          // in a scene, counting those inside bodies
inline constexpr int outline_points = 2'000;      // on one outline
inline constexpr int meshed_points = 20'000;      // in one body with `spacing`
inline constexpr int plate_points = 6'000;        // in one elastic plate
inline constexpr int attracting_bodies = 2'000;   // in one force between bodies
inline constexpr int regions = 1'000;             // of fluids, of sensors, and of forces
inline constexpr std::size_t constant_name = 64;  // bytes
inline constexpr int tiles = 1'000'000;
inline constexpr std::size_t keys = 200;  // in one table; no kind has this many
}  // namespace limits

}  // namespace wobble::scene
