#pragma once

#include <wobble/sandbox/tools/toolbox.hpp>

namespace wobble::sandbox {

// Each rings the button that leads to `wanted`, if that is not null and not chosen yet.

// A button for each group of tools, down the side.
void show_tool_bar(view::Rect rect, Toolbox& toolbox, const Tool* wanted, Requests& requests);
// The tools of the chosen group and the chosen tool's options, along the top.
void show_tool_strip(view::Rect rect, const scene::Scene& scene, Toolbox& toolbox, const Tool* wanted,
                     Requests& requests);

}  // namespace wobble::sandbox
