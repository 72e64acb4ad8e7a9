#include <wobble/lab/plot_view.hpp>

#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using namespace widgets;
using view::Extent;

Extent scaled(Extent extent, double about, double factor) {
    const double size = extent.size() * factor;
    if (size < 1e-7 * std::abs(about) + 1e-12 || size > 1e12) return extent;
    return {about + (extent.low - about) * factor, about + (extent.high - about) * factor};
}

Extent shifted(Extent extent, double by) { return {extent.low + by, extent.high + by}; }

}  // namespace

bool choose_options(PlotOptions& options) {
    const PlotOptions before = options;
    if (chip("Axes", options != PlotOptions{})) ImGui::OpenPopup("axes");
    tooltip("A trend line, log axes and equal scales");
    ImGui::SetNextWindowPos(to_imgui(item_rect().low - Vec2f{0, 4}), ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({190, 0});
    if (!ImGui::BeginPopup("axes")) return false;
    toggle("Trend line", options.trend);
    toggle("Log x", options.log_x);
    toggle("Log y", options.log_y);
    toggle("Equal scales", options.equal_scales);
    ImGui::EndPopup();
    return options != before;
}

PlotView::Response PlotView::update(const Input& input) {
    const Mouse& mouse = input.mouse;
    pointer_ = mouse.at;
    hovered_.reset();
    for (std::size_t i = 0; i < axes_.size(); ++i)
        if (!mouse.over_panel && axes_[i].area.contains(mouse.at)) hovered_ = i;
    if (mouse.left.pressed && hovered_) {
        held_ = hovered_;
        pressed_at_ = mouse.at;
        dragged_ = false;
    }
    if (held_ >= axes_.size()) held_.reset();

    // A drag that began in the scene stays the scene's.
    Response response{held_ || (hovered_ && !mouse.left.down && !mouse.left.released)};
    if (held_) {
        const view::Axes& axes = axes_[*held_];
        dragged_ |= distance(mouse.at, pressed_at_) > 4;
        if (dragged_ && !mouse.left.pressed) {
            const Vec2d by = axes.to_value(mouse.at - mouse.moved) - axes.to_value(mouse.at);
            x_ = shifted(axes.x, by.x);
            if (*held_ < y_.size() && y_[*held_]) set_y(*held_, shifted(axes.y, by.y));
        }
        if (!mouse.left.down) {
            if (!dragged_) response.clicked = axes.to_value(mouse.at).x;
            held_.reset();
        }
    } else if (hovered_ && mouse.wheel != 0) {
        const view::Axes& axes = axes_[*hovered_];
        const Vec2d about = axes.to_value(mouse.at);
        const double factor = std::pow(0.8, mouse.wheel);
        if (input.held("control") || input.held("shift"))
            set_y(*hovered_, scaled(axes.y, about.y, factor));
        else
            x_ = scaled(axes.x, about.x, factor);
    }
    return response;
}

void PlotView::set_y(std::size_t plot, Extent extent) {
    y_.resize(std::max(y_.size(), plot + 1));
    y_[plot] = extent;
}

void PlotView::reset() {
    x_.reset();
    y_.clear();
    axes_.clear();
}

void PlotView::frame(view::Figure& figure) const {
    for (std::size_t i = 0; i < figure.plots.size(); ++i) {
        figure.plots[i].x = x_ ? x_ : figure.plots.front().x;
        if (i < y_.size() && y_[i]) figure.plots[i].y = y_[i];
    }
}

void PlotView::draw(view::DrawList& list, view::Figure figure, view::Rect rect, bool side_by_side) {
    frame(figure);
    axes_.clear();
    if (side_by_side) {
        const float width = rect.size().x / static_cast<float>(figure.plots.size());
        for (view::Plot& plot : figure.plots) {
            const Vec2f corner = rect.low + Vec2f{width * static_cast<float>(axes_.size()), 0};
            view::Figure single;
            single.plots.push_back(std::move(plot));
            axes_.push_back(draw_figure(list, single, view::rect_at(corner, {width, rect.size().y})).front());
            plot = std::move(single.plots.front());
        }
    } else {
        axes_ = draw_figure(list, figure, rect);
    }
    if (hovered_ && *hovered_ < axes_.size()) draw_cursor(list, figure.plots[*hovered_], axes_[*hovered_], pointer_);
}

}  // namespace wobble::lab
