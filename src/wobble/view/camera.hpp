#pragma once

#include <wobble/view/draw_list.hpp>

namespace wobble::view {

// Maps the world (metres, y up) onto a rectangle of the picture (pixels, y down).
struct Camera {
    Rect viewport{{0, 0}, {1280, 720}};
    Vec2d centre;        // m: the point in the middle of the viewport
    double scale = 100;  // px/m

    template <class T>
    Vec2f to_screen(Vec2<T> world) const {
        const Vec2d offset = (world.template as<double>() - centre) * scale;
        return viewport.centre() + Vec2d{offset.x, -offset.y}.as<float>();
    }
    template <class T>
    std::vector<Vec2f> to_screen(const std::vector<Vec2<T>>& world) const {
        std::vector<Vec2f> pixels;
        pixels.reserve(world.size());
        for (const Vec2<T> point : world) pixels.push_back(to_screen(point));
        return pixels;
    }
    Vec2d to_world(Vec2f pixel) const {
        const Vec2f offset = pixel - viewport.centre();
        return centre + Vec2d{offset.x, -offset.y} / scale;
    }
    float pixels(double metres) const { return static_cast<float>(metres * scale); }
    // The shortest length of 1, 2 or 5 times a power of ten metres that covers at least so many pixels.
    double round_length(float least_pixels) const;
    // The part of the world in view.
    Aabbd visible() const;

    // Moves the picture along with the pointer.
    void pan(Vec2f pixels);
    // The point under `pixel` stays there.
    void zoom(double factor, Vec2f pixel);
    // Shows all of `box`, with `margin` of the viewport left clear on each side.
    void fit(const Aabbd& box, double margin = 0.06);
};

}  // namespace wobble::view
