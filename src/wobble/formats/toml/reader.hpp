#pragma once

#include <wobble/scene/scene.hpp>

namespace wobble::formats {

inline constexpr int scene_format = 1;

// Where an item's parts stand in the text, as byte offsets.
struct Layout {
    enum class Form : std::uint8_t {
        header,   // [table] or [[table]]; the top of the file counts as one
        implied,  // a table that only a deeper header implies, as [world.walls] does [world]
        dotted,   // a table that only its keys imply
        braces,   // an inline table
        value,
    };
    struct Part {
        std::string key;  // dotted, from the item; empty for the item's own table
        Form form = Form::value;
        std::size_t begin = 0;
        bool in_braces = false;
    };
    std::vector<Part> parts;  // the item's own table comes first, and each table before what it holds
};

// The items as written, unnamed and unchecked, in file order. `layouts` gets one entry for each.
Result<std::vector<scene::Item>> parse_items(std::string_view text, std::vector<Layout>* layouts = nullptr);

}  // namespace wobble::formats
