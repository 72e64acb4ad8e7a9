#pragma once

#include <optional>

#include <wobble/workspace/workspace.hpp>

namespace wobble::sandbox {

// What the drawing tools make.
struct Brush {
    std::string material = "jelly";
    std::string solid = "box";  // or "circle" or "freehand"
    char tile = '#';
    bool snap = false;
};

// What tools and panels may look at.
struct Context {
    const scene::Scene& scene;
    const scene::Frame& frame;
    const view::Camera& camera;
    const std::vector<std::string>& selection;
    const Brush& brush;
};

// What they ask for.
struct Requests {
    scene::Edits edits;                    // one undo step
    session::Cuts cuts;                    // of the same step, but in the run alone
    bool continues = false;                // or more of the last one
    bool tuning = false;                   // so that a starting value restarts the run
    std::vector<std::string> keep_moving;  // bodies that the edits make anew, and that should carry on as they were
    scene::Commands commands;              // for the run alone
    std::optional<std::vector<std::string>> select;
    std::string hint;
    Vec2f pan;
    bool resume = false;
};

// Does what was asked.
void serve(workspace::Workspace& workspace, Requests requests);

}  // namespace wobble::sandbox
