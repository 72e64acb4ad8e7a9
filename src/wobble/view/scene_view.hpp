#pragma once

#include <wobble/scene/frame.hpp>
#include <wobble/scene/scene.hpp>
#include <wobble/view/camera.hpp>
#include <wobble/view/overlays.hpp>

// A Frame as a picture.
namespace wobble::view {

struct FrameStyle {
    Overlays overlays;
    bool backdrop = true;  // faint lines at round distances, and a scale bar
};

// Everything, clipped to the camera's viewport.
void draw_frame(DrawList& list, const scene::Frame& frame, const Camera& camera, const FrameStyle& style = {});

// The parts of draw_frame(), from the back to the front, for those who draw between them. They do not clip.
void draw_scenery(DrawList& list, const scene::Frame& frame, const Camera& camera);
void draw_sensors(DrawList& list, const scene::Frame& frame, const Camera& camera);
void draw_links(DrawList& list, const scene::Frame& frame, const Camera& camera);
void draw_link_ends(DrawList& list, const scene::Frame& frame, const Camera& camera);
void draw_body(DrawList& list, const scene::Frame& frame, const physics::BodyInfo& body, const Camera& camera,
               Color color);

void draw_fluids(DrawList& list, const scene::Frame& frame, const Camera& camera);
// The scene's labels, and how the run ended.
void draw_captions(DrawList& list, const scene::Frame& frame, const Camera& camera);

// None while the body that it follows is gone.
std::optional<Vec2d> caption_place(const scene::Frame& frame, const scene::Caption& caption);
// The scene's own colour for it, or its material's, or one from the palette that depends only on its name.
Color body_color(const scene::Frame& frame, const physics::BodyInfo& body);

// Only the outline or the strands.
void trace_body(DrawList& list, const scene::Frame& frame, const physics::BodyInfo& body, const Camera& camera,
                Stroke stroke);
// Another run as it was at this time, in pale outlines. Nothing if its frames do not reach that far.
void draw_ghost(DrawList& list, const scene::FrameList& run, double time, const Camera& camera);

// A slider's two ends in the picture: as far apart as its limits allow, or else as far as it has come.
std::vector<Vec2f> rail_of(const scene::Frame& frame, const physics::JointInfo& slider, const Camera& camera);
// A coil between two places in the picture. `rest_length` (px) sets its turns, so that stretching spreads them.
void draw_spring(DrawList& list, Vec2f from, Vec2f to, float rest_length, Color color);

// A solid's parts as outlines in the world, where the frame has it.
std::vector<std::vector<Vec2d>> solid_outlines(const scene::Frame& frame, std::size_t solid);

// What there is to see, less any points that lie far from all the rest.
Aabbd content_bounds(const scene::Frame& frame);
// As the scene's [view] says, or else showing content_bounds().
Camera first_camera(const scene::Scene& scene, const scene::Frame& frame, Rect viewport);
// The centre of the body that the scene's [view] follows, if any. Move the camera as far as this moves.
std::optional<Vec2d> followed_centre(const scene::Scene& scene, const scene::Frame& frame);

}  // namespace wobble::view
