#pragma once

#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/layout.hpp>

namespace wobble::sandbox {

// The box round the selection, by which it is scaled and turned. That of one thing lies along the thing's own axes.
struct Handles {
    scene::Pose pose;  // of its centre
    Vec2d half;        // m
    bool stretches = false, turns = false, is_round = false;

    // Each of a side's coordinates is -1, 0 or 1.
    std::vector<Vec2d> sides() const;
    Vec2d place(Vec2d side) const { return pose({side.x * half.x, side.y * half.y}); }
    // Where they are drawn, a little outside the box.
    Vec2f grip(Vec2d side, const view::Camera& camera) const;
    Vec2f knob(const view::Camera& camera) const;
};

// None if nothing with a size is selected.
std::optional<Handles> handles_of(const Context& context, const std::vector<std::string>& names);
void draw_handles(view::DrawList& list, const Context& context);

}  // namespace wobble::sandbox
