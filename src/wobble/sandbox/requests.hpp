#pragma once

#include <map>
#include <optional>

#include <wobble/workspace/workspace.hpp>

namespace wobble::sandbox {

// What the tools make.
struct Brush {
    std::map<std::string, std::string> materials{
        {"box", "wood"}, {"disc", "wood"}, {"triangle", "jelly"}, {"blob", "jelly"}, {"polygon", "jelly"}};  // by shape
    std::string solid = "box";      // or "ramp", "circle" or "freehand"
    std::string road = "if level";  // whether others meet a beam; or "always" or "never"
    char tile = '#';
    bool suspension = true;
    bool snap = false;
};

// What tools and panels may look at.
struct Context {
    const scene::Scene& scene;
    const scene::Frame& frame;
    const view::Camera& camera;
    const std::vector<std::string>& selection;
    const Brush& brush;

    double metres(double pixels) const { return pixels / camera.scale; }
    bool is_selected(const std::string& name) const { return std::ranges::find(selection, name) != selection.end(); }
};

// What they ask for.
struct Requests {
    // The edits, or else why not as a hint. Returns whether there were edits to be had.
    bool take(Result<scene::Edits> made);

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
