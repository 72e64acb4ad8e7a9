#pragma once

#include <memory>
#include <string>

#include <wobble/app/screen.hpp>
#include <wobble/base/result.hpp>

namespace wobble::app {

// The lessons, open at the one with this name or number, or at the first.
Result<std::unique_ptr<Screen>> make_learn_screen(Host& host, const std::string& name);

}  // namespace wobble::app
