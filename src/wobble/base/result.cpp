#include <wobble/base/result.hpp>

namespace wobble {

std::string Error::message() const {
    if (file.empty()) return cause;
    return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause;
}

}  // namespace wobble
