#pragma once

#include <wobble/cli/subcommand.hpp>
#include <wobble/lab/plot_options.hpp>
#include <wobble/paint/picture.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::cli {

// --log and --equal.
struct AxesOptions {
    std::string log;
    bool equal = false;

    std::vector<Option> options();
    Result<lab::PlotOptions> parsed() const;
};

// Those, --theme and --size.
struct PictureOptions {
    std::string theme = "dark", size;
    AxesOptions axes;

    std::vector<Option> options();
    // Checks them, and sets the palette for all that is drawn afterwards.
    Status apply() const;
    std::optional<paint::PictureSize> chosen_size() const;
    // In the scene's units.
    Status save(view::Figure figure, const scene::Scene& scene, const std::string& path, bool with_trend = false) const;
};

}  // namespace wobble::cli
