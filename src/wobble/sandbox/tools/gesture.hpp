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

// One that holds the run still, so that what it began on does not move away.
class StillGesture : public Gesture {
public:
    void press(const Context& context, Requests&) override { still_ = context.frame; }
    const scene::Frame* preview() const override { return still_.topology ? &still_ : nullptr; }

private:
    scene::Frame still_;
};

inline view::Stroke sketch_line() { return {palette::accent, 1.5F}; }
inline view::Color sketch_fill() { return palette::accent.faded(0.18F); }

// In gestures_*.cpp.
using NewGesture = std::unique_ptr<Gesture>;
NewGesture grab_gesture();
NewGesture move_gesture();
NewGesture rotate_gesture();
NewGesture vertex_gesture();
// For a press on one of the selection's handles, or on a joint's end. Otherwise null.
NewGesture handle_gesture(const Context& context, Vec2d pointer);
NewGesture joint_end_gesture(const Context& context, Vec2d pointer);

enum class Form : std::uint8_t { triangle, box, disc, blob, freehand, sheet, solid, ramp, track, water };
NewGesture sketch_gesture(Form form);
enum class Link : std::uint8_t { spring, rod, string, beam, muscle, rope };
NewGesture link_gesture(Link link);
enum class Pivot : std::uint8_t { hinge, axle, weld, slider, pin };
NewGesture pivot_gesture(Pivot pivot);
NewGesture gear_gesture();
enum class Device : std::uint8_t { gate, goal, spawner, drain, force, label };
NewGesture device_gesture(Device device);

NewGesture tile_gesture();
NewGesture knife_gesture();
NewGesture erase_gesture();

// The vertices that vertex_gesture() would work on.
void draw_vertices(view::DrawList& list, const Context& context);

// A tile's outlines, in a square of side 1 from the origin.
std::vector<std::vector<Vec2d>> tile_outlines(char symbol);

// A new body, named after its shape. It gets the next colour, unless its material has one.
scene::Item new_body(const scene::Scene& scene, const std::string& shape, const std::string& material = {});

}  // namespace wobble::sandbox
