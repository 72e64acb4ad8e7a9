#pragma once

#include <optional>
#include <string>
#include <vector>

#include <wobble/view/draw_list.hpp>

namespace wobble::view {

struct Curve {
    enum class Look { line, dashed, dots, line_and_dots };

    std::string label;         // for the legend and the cursor; a curve without one is in neither
    std::vector<double> x, y;  // a y or x that is not finite leaves a gap
    Color color = palette::accent;
    Look look = Look::line;
};

// A stretch of an axis.
struct Extent {
    double low = 0, high = 1;

    double size() const { return high - low; }
    bool operator==(const Extent&) const = default;
};

struct Plot {
    std::string x_label, y_label;  // with their units
    std::vector<Curve> curves;
    std::optional<Extent> x, y;         // by default all of the curves; for y, all that lies within x
    bool path = false;                  // the curves may turn back in x
    float weight = 1;                   // its share of a figure's height
    bool log_x = false, log_y = false;  // the curves and extents hold logarithms to base 10
    bool equal_scales = false;          // a unit is as long on one axis as on the other
};

// Plots, one above another, that share their x axis.
struct Figure {
    std::string title;
    std::vector<Plot> plots;
    float text_size = 0;  // px; 0 to suit its height
};

// Where a plot was drawn.
struct Axes {
    Rect area;
    Extent x, y;

    Vec2f to_screen(Vec2d value) const;
    Vec2d to_value(Vec2f pixel) const;
};

// Returns the axes of each plot.
std::vector<Axes> draw_figure(DrawList& list, const Figure& figure, Rect rect);

// Marks and reads out the values nearest to the pointer.
void draw_cursor(DrawList& list, const Plot& plot, const Axes& axes, Vec2f pointer);

}  // namespace wobble::view
