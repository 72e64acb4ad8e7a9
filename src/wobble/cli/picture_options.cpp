#include <wobble/cli/picture_options.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/scene/parameters.hpp>

namespace wobble::cli {

std::vector<Option> AxesOptions::options() {
    return {{"--log", "x|y|xy", "Make these axes of a plot logarithmic", &log},
            {"--equal", "", "Give a plot's two axes one scale, as a path or an orbit needs", &equal}};
}

Result<lab::PlotOptions> AxesOptions::parsed() const {
    if (!log.empty() && !scene::has_word("x y xy", log)) return Error{"--log must be x, y or xy"};
    return lab::PlotOptions{log.starts_with('x'), log.ends_with('y'), equal};
}

std::vector<Option> PictureOptions::options() {
    std::vector<Option> all{{"--theme", "light|dark", "Of pictures, plots and videos", &theme},
                            {"--size", "WxH", "Of pictures and plots: in pixels, or such as 16x10cm", &size}};
    std::ranges::copy(axes.options(), std::back_inserter(all));
    return all;
}

Status PictureOptions::apply() const {
    if (theme != "light" && theme != "dark") return Error{"--theme must be light or dark"};
    if (!size.empty()) TRY(prefixed("--size: ", paint::parse_size(size)));
    TRY(axes.parsed());
    view::set_theme(theme == "light" ? view::Theme::light : view::Theme::dark);
    return {};
}

std::optional<paint::PictureSize> PictureOptions::chosen_size() const {
    return size.empty() ? std::nullopt : std::optional(*paint::parse_size(size));
}

Status PictureOptions::save(view::Figure figure, const scene::Scene& scene, const std::string& path,
                            bool with_trend) const {
    lab::PlotOptions options = TRY(axes.parsed());
    options.trend = with_trend;
    const auto loses_points = [&](const view::Curve& curve) {
        const auto is_lost = [](double value) { return value <= 0; };
        return (options.log_x && std::ranges::any_of(curve.x, is_lost)) ||
               (options.log_y && std::ranges::any_of(curve.y, is_lost));
    };
    if (std::ranges::any_of(figure.plots,
                            [&](const view::Plot& plot) { return std::ranges::any_of(plot.curves, loses_points); }))
        warn("values of 0 or less cannot be shown on a logarithmic axis, and are left out");
    return paint::save_figure(restyled(std::move(figure), scene, options), path, chosen_size());
}

}  // namespace wobble::cli
