#pragma once

#include <wobble/formats/scene_file.hpp>

namespace wobble::formats {

// A drawing's filled shapes as soft bodies above a floor, at 100 user units to the metre. Nothing outside `text` is
// loaded. `file` is what errors and warnings name. The caller completes the scene.
Result<LoadedScene> read_svg(std::string_view text, const std::string& file);

}  // namespace wobble::formats
