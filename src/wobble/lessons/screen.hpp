#pragma once

#include <memory>
#include <string>

#include <wobble/base/result.hpp>
#include <wobble/widgets/screen.hpp>

namespace wobble::lessons {

// The lessons, open at the one with this name or number, or at the first.
Result<std::unique_ptr<widgets::Screen>> make_learn_screen(widgets::Host& host, const std::string& name);

}  // namespace wobble::lessons
