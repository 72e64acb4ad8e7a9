#pragma once

#include <memory>

#include <wobble/sandbox/requests.hpp>

namespace wobble::sandbox {

// One use of a tool, from the button going down to its coming up.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void press(const Context&, Requests&) {}
    // Each frame that the button stays down.
    virtual void drag(const Context&, Requests&) {}
    virtual void release(const Context&, Requests&) {}
    virtual void cancel(Requests&) {}
    virtual void draw(view::DrawList&, const Context&) const {}
    // A frame to show in place of the real one. Time stands still while there is one.
    virtual const scene::Frame* preview() const { return nullptr; }

    std::vector<Vec2d> path;  // m: where the pointer has been; never empty
    Vec2f moved;              // px: since the last frame
    bool dragged = false;     // further than a click wanders
    bool shift = false;
};

inline constexpr view::Stroke sketch_line{palette::accent, 1.5F};
inline constexpr view::Color sketch_fill = palette::accent.faded(0.18F);

// In gestures_*.cpp.
using NewGesture = std::unique_ptr<Gesture>;
NewGesture grab_gesture();
NewGesture move_gesture();
NewGesture rotate_gesture();
NewGesture triangle_gesture();
NewGesture box_gesture();
NewGesture blob_gesture();
NewGesture freehand_gesture();
NewGesture sheet_gesture();
NewGesture solid_gesture();
NewGesture rope_gesture();
NewGesture spring_gesture();
NewGesture rod_gesture();
NewGesture pin_gesture();
NewGesture tile_gesture();
NewGesture knife_gesture();
NewGesture erase_gesture();

// Rings the point that a joint or a pin would be fixed to.
void draw_attachment(view::DrawList& list, const Context& context, Vec2d pointer);

// A tile's outlines, in a square of side 1 from the origin.
std::vector<std::vector<Vec2d>> tile_outlines(char symbol);

// A stroke as a simple outline. Ends that overshoot are trimmed, and small loops cut off. Empty if it is too tangled
// or encloses nothing.
std::vector<Vec2d> mended_outline(std::span<const Vec2d> stroke, double tolerance);

// A new body, named after its shape and given the next colour.
scene::Item new_body(const scene::Scene& scene, const std::string& shape);

}  // namespace wobble::sandbox
