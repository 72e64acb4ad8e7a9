#pragma once

#include <wobble/widgets/input.hpp>

namespace wobble::widgets {

// Gives Dear ImGui the same input as the screen has. Call just before its NewFrame.
void feed_panels(const Input& input);

// Whether the pointer is over a panel that is longer than its window.
bool pointer_can_scroll();

}  // namespace wobble::widgets
