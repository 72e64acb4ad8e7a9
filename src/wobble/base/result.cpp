#include <wobble/base/result.hpp>

namespace wobble {

std::string Error::message() const {
    if (file.empty()) return cause;
    const auto number = [&](int place) { return line > 0 && place > 0 ? ":" + std::to_string(place) : ""; };
    return file + number(line) + number(column) + ": " + cause;
}

}  // namespace wobble
