#pragma once

#include <optional>
#include <span>

#include <wobble/scene/item.hpp>

// The one table of keys, which drives the reader, the writer, --set, the sliders and the reference page.
namespace wobble::scene {

enum class Type : std::uint8_t {
    flag,
    number,  // or one of `words`, such as "rigid"
    integer,
    vector,     // [x, y]
    counts,     // [columns, rows]
    text,       // free text, or a name
    keyword,    // one of `words`, in any case; "true" and "false" among them stand for the flags
    color,      // "#rrggbb", "#rgb" or a colour's name
    texts,      // a list of text, from `words` if there are any
    numbers,    // a list
    indices,    // a list of point indices; `pinned` also takes a flag
    points,     // a list of [x, y]; or of names, if it refers to something
    pairs,      // a list of [index, index]
    waypoints,  // a list of [t, dx, dy]
    any,
};

// What a key's text names.
enum class Refers : std::uint8_t {
    nothing,
    material,
    body,
    bodies,  // one, or all the copies of one
    point,
    end,  // of a joint: a point, a body's centre, or the world
    joint,
    part,     // anything that can be removed
    toucher,  // bodies, a solid, a sensor, a beam, or the world's walls
    path,
    // These two are formulas.
    quantity,
    law,
};

struct Interval {
    double low = 0, high = 0;
};

struct Parameter {
    Key key;
    Type type = Type::number;
    std::string_view unit;
    std::string_view help;
    Value fallback;             // the default; empty where there is none, or it depends on the item
    Interval range{-1e9, 1e9};  // of each number in the value
    Interval slider;            // empty for a key that has no slider
    bool log = false;           // the slider's scale
    bool starting = false;      // a starting value: place, velocity or geometry
    bool advanced = false;      // a newcomer does not need it
    std::string_view shapes;    // or kinds of joint, that it applies to, separated by spaces; empty for all
    std::string_view words;     // separated by spaces
    std::string_view unset;     // what having no value means, in a word or two: "never", "automatic"
    std::string_view idle_for;  // shapes and kinds that accept it, as any material key, but that it cannot affect
    Refers refers = Refers::nothing;
};

// In the order of the reference page. A key may appear twice, for different shapes.
std::span<const Parameter> parameters(Kind kind);
// Those that can affect this item, given its shape.
std::vector<const Parameter*> parameters_of(const Item& item);
const Parameter* find_parameter(const Item& item, Key key);

// The value in its standard form (keywords in lower case, and "25 cm" as 0.25), or why it does not fit the parameter.
Result<Value> conformed(const Parameter& parameter, Value value);
bool holds_text(const Value& value);

// "rest_length_ratio" as "Rest length ratio".
std::string title_of(std::string_view key);

std::vector<std::string> words_of(std::string_view spaced);
bool has_word(std::string_view spaced, std::string_view word);

// 0xRRGGBB.
std::optional<std::uint32_t> parse_color(std::string_view text);

// jelly, rubber, balloon, cloth, clay, wood and ice. Their stiffnesses are for 1 kg, and grow with a body's mass.
// A [material.NAME] of the same name overrides the keys it gives.
std::span<const Item> predefined_materials();
// Elastic solids, at handbook values. These names may have been given to other things before they were predefined, so a
// [material.NAME] of the same name takes the place of one.
std::span<const Item> handbook_materials();

}  // namespace wobble::scene
