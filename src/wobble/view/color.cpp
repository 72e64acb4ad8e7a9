#include <wobble/view/color.hpp>

#include <fmt/format.h>

namespace wobble::view {

std::string to_hex(Color color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

}  // namespace wobble::view
