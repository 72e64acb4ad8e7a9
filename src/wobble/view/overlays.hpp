#pragma once

#include <span>

#include <wobble/scene/frame.hpp>
#include <wobble/scene/scene.hpp>
#include <wobble/view/camera.hpp>

// What shows the method at work.
namespace wobble::view {

struct Overlays {
    bool points = false, joints = false, strain = false, stress = false, velocities = false, forces = false,
         contacts = false, guards = false, grid = false, sleep = false, approximate = false, trails = false;

    // Whether frames must be observed with their Details.
    bool need_details() const { return forces || contacts || guards || grid; }
};

struct OverlayInfo {
    const char* name;  // in [view] show
    const char* title;
    const char* help;
    bool Overlays::*shown;
};
std::span<const OverlayInfo> overlay_table();

// Those that the scene's [view] shows.
Overlays overlays_of(const scene::Scene& scene);

// All but trails. A body that is inside out is always marked.
void draw_overlays(DrawList& list, const scene::Frame& frame, const Camera& camera, const Overlays& overlays);

inline constexpr double longest_trail = 6;  // s
// The last few seconds of each body's path up to `now`. `frames` are in order of time.
void draw_trails(DrawList& list, const scene::FrameList& frames, const scene::Frame& now, const Camera& camera);

// From the stretched colour through `rest` to the squeezed one.
Color strain_color(const scene::Frame& frame, std::size_t joint, Color rest);
// `share` is from -1, for the most that it is squeezed, to 1 for the most that it is stretched.
Color load_color(float share, Color rest);

}  // namespace wobble::view
