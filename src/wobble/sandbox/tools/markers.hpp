#pragma once

#include <wobble/sandbox/requests.hpp>

namespace wobble::sandbox {

// Shows something that a frame does not hold, so that it can be seen and clicked: a spawner, or a steady force.
struct Marker {
    std::string name;
    Vec2d at;
    std::optional<Vec2d> tail;  // of a force's arrow
};

std::vector<Marker> markers_of(const Context& context);
void draw_marker(view::DrawList& list, const view::Camera& camera, const Marker& marker);

// px: of the arrow for a force that equals its body's weight on Earth.
inline constexpr double weight_arrow = 70;

}  // namespace wobble::sandbox
