#pragma once

#include <array>
#include <optional>

#include <wobble/view/camera.hpp>
#include <wobble/widgets/input.hpp>

namespace wobble::lab {

// A tape with two ends, that lies in the world.
class Ruler {
public:
    // Across the middle of the view.
    explicit Ruler(const view::Camera& camera);

    // Either end, or the whole of it, can be dragged. True while it has the pointer.
    bool update(const widgets::Input& input, const view::Camera& camera);
    void draw(view::DrawList& list, const view::Camera& camera) const;

private:
    std::array<Vec2d, 2> ends_;
    std::array<bool, 2> held_{};
};

// It keeps the scene's time, so it is right in slow motion, when stepping and when scrubbing.
class Stopwatch {
public:
    // A card whose top right corner is here.
    void panel(double now, Vec2f corner);

private:
    double banked_ = 0;
    std::optional<double> started_;
};

}  // namespace wobble::lab
