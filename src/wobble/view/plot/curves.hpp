#pragma once

#include <wobble/view/plot/plot.hpp>

namespace wobble::view {

// However many points the curve has, it adds only those that show. The caller clips to the axes.
void draw_curve(DrawList& list, const Curve& curve, const Axes& axes, bool path);

// A short piece of the curve, as a legend shows it.
void draw_swatch(DrawList& list, const Curve& curve, Vec2f from, float length);

}  // namespace wobble::view
