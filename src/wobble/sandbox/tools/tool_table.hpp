#pragma once

#include <wobble/sandbox/tools/gesture.hpp>

namespace wobble::sandbox {

// Lines in a square from -1 to 1, with y down.
using IconLines = std::vector<std::vector<Vec2f>>;

struct Tool {
    // What the pointer shows before the button goes down.
    enum class Aim : std::uint8_t { nothing, thing, handles, vertices, end, pivot, erasure };

    const char* name;
    const char* key;
    const char* hint;
    NewGesture (*begin)();
    Aim aim;
    // Which of the brush's choices apply: "solid", "tile", "road", "suspension", or a shape whose material is chosen.
    std::string_view option;
    const char* glyph;  // its icon, or else
    IconLines lines;
};

// One button of the bar.
struct ToolGroup {
    const char* name;
    std::vector<Tool> tools;
};

const std::vector<ToolGroup>& tool_groups();
std::vector<const Tool*> all_tools();
const Tool& tool_named(std::string_view name);
const ToolGroup& group_of(const Tool& tool);

}  // namespace wobble::sandbox
