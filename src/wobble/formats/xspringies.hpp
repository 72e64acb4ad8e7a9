#pragma once

#include <wobble/formats/scene_file.hpp>

namespace wobble::formats {

// An XSpringies scene, at 100 pixels to the metre and ten of its time units to the second. Each mass becomes a point
// and each spring a joint. `file` is what errors and warnings name. The caller completes the scene.
Result<LoadedScene> read_xspringies(std::string_view text, const std::string& file);

}  // namespace wobble::formats
