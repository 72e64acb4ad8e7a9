#pragma once

#include <span>
#include <string>
#include <vector>

#include <wobble/geometry/projection.hpp>
#include <wobble/view/camera.hpp>

namespace wobble::lessons {

using view::Color;
using Points = std::vector<Vec2d>;
using namespace view::palette;

// Draws on squared paper, in units of one square, with y up. All of x in [-6, 6] and y in [-4, 4] is in view.
class Canvas {
public:
    Canvas(view::DrawList& list, view::Rect area);

    void paper();
    void line(Vec2d from, Vec2d to, Color color, float width = 2);
    void dashes(Vec2d from, Vec2d to, Color color);
    // An endless line.
    void axis(Vec2d through, Vec2d along, Color color = faint);
    void arrow(Vec2d from, Vec2d to, Color color, float width = 3);
    void dot_at(Vec2d at, Color color, float pixels = 5);

    // A tinted shape with an outline; the tint alone; and a dashed outline, for where a shape will be or was.
    void shape(std::span<const Vec2d> outline, Color color);
    void tint(std::span<const Vec2d> outline, Color color);
    void ghost(std::span<const Vec2d> outline, Color color);
    void scenery(std::span<const Vec2d> outline);

    // An interval of an axis, as a bar on the line along that axis through `through`.
    void shadow(Interval<double> interval, Vec2d along, Vec2d through, Color color, float width = 7);
    // Set a little way off from `at`, in the direction `away`.
    void label(const std::string& words, Vec2d at, Color color, Vec2d away = {0, 1});

protected:
    std::vector<Vec2f> on_screen(std::span<const Vec2d> points) const;

    view::DrawList& list_;
    view::Camera camera_;
};

Points outline_of(const Box<double>& box);
Points outline_of(const Aabbd& box);
Points circle_outline(Vec2d centre, double radius);
Points shifted(Points points, Vec2d by);
// The part of the plane to the left of a line, as far as anyone can see.
Points half_plane(Vec2d through, Vec2d along);

}  // namespace wobble::lessons
