#pragma once

#include <string>
#include <vector>

#include <wobble/view/draw_list.hpp>

namespace wobble::app {

struct PanelText {
    std::string letters;  // with no spaces, which draw nothing
    view::Rect box;
};

// What the panels showed in the last frame, in the order it was drawn. It is read from the glyphs that Dear ImGui
// drew, so a test finds a control only if a user could see it.
std::vector<PanelText> panel_texts();

}  // namespace wobble::app
