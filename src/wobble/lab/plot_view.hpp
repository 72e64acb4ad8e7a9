#pragma once

#include <wobble/lab/plot_options.hpp>
#include <wobble/widgets/input.hpp>

namespace wobble::lab {

// A chip that opens a list of them. Returns whether one changed.
bool choose_options(PlotOptions& options);

// A figure under the pointer. The wheel zooms x, or y with Ctrl or Shift; a drag pans; the cursor reads values.
class PlotView {
public:
    struct Response {
        bool took_pointer = false;
        std::optional<double> clicked;  // the x of a click that was not a drag
    };
    Response update(const widgets::Input& input);

    // A wide, low rectangle has room for plots only side by side.
    void draw(view::DrawList& list, view::Figure figure, view::Rect rect, bool side_by_side);
    // Gives the figure the user's zoom.
    void frame(view::Figure& figure) const;

    const std::optional<view::Extent>& x() const { return x_; }
    bool zoomed() const { return x_ || !y_.empty(); }
    void show(view::Extent x) { x_ = x; }
    void reset();
    // As last drawn.
    const std::vector<view::Axes>& axes() const { return axes_; }

private:
    void set_y(std::size_t plot, view::Extent extent);

    std::optional<view::Extent> x_;
    std::vector<std::optional<view::Extent>> y_;
    std::vector<view::Axes> axes_;
    std::optional<std::size_t> hovered_, held_;
    Vec2f pointer_, pressed_at_;
    bool dragged_ = false;
};

}  // namespace wobble::lab
