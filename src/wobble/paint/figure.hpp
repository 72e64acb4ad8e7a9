#pragma once

#include <wobble/base/result.hpp>
#include <wobble/view/plot/plot.hpp>

namespace wobble::paint {

// Fails unless the name ends in .png or .svg, so that a long job can be refused before it starts.
Status check_figure_name(const std::string& path);

Status save_figure(const view::Figure& figure, const std::string& path);

}  // namespace wobble::paint
