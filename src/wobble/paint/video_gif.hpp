#pragma once

#include <wobble/paint/video.hpp>

namespace wobble::paint {

Result<std::unique_ptr<Video>> create_gif(const std::string& path);

}  // namespace wobble::paint
