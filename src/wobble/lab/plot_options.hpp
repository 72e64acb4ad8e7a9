#pragma once

#include <wobble/scene/scene.hpp>
#include <wobble/view/plot/plot.hpp>

namespace wobble::lab {

// How any figure can be shown.
struct PlotOptions {
    bool log_x = false, log_y = false;
    bool equal_scales = false;
    bool trend = false;  // a straight line through each curve as it is shown, so that on log axes its slope is a power

    bool operator==(const PlotOptions&) const = default;
};
// It is also put in the units that the scene's [view] prefers.
view::Figure restyled(view::Figure figure, const scene::Scene& scene, PlotOptions options);

// With `time` taken off every x.
view::Figure counted_from(view::Figure figure, double time);

}  // namespace wobble::lab
