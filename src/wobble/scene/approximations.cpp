#include <wobble/scene/approximations.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wobble::scene {

void Approximations::see(const Frame& frame) {
    for (auto probe = exact_.begin(); probe != exact_.end();) {
        const bool is_approximate = probe->is_approximate(frame);
        if (is_approximate) approximate_.push_back(probe->text());
        probe = is_approximate ? exact_.erase(probe) : probe + 1;
    }
}

std::optional<std::string> Approximations::warning() const {
    if (approximate_.empty()) return std::nullopt;
    return fmt::format(
        "{} {} approximate: the solver did not meet its tolerance, as can happen in a pile, a large mesh or a crush; "
        "the quantity world.approximate shows when",
        fmt::join(approximate_, ", "), approximate_.size() > 1 ? "are" : "is");
}

}  // namespace wobble::scene
