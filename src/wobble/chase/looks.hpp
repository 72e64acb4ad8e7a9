#pragma once

#include <optional>
#include <span>

#include <wobble/view/draw_list.hpp>

namespace wobble::chase {

// Of the player's triangle. Medals earn them.
struct Look {
    enum class Wear : std::uint8_t { nothing, blush, headband, moustache, shades, top_hat, halo, crown };
    std::string_view name;
    std::size_t medals = 0;
    std::optional<view::Color> color;  // or else the arena's own
    Wear wear{};
};

// From the fewest medals to the most.
std::span<const Look> all_looks();
// The plain one, if that has not been earned.
const Look& look_named(std::string_view name, std::size_t medals);

// `unit` is the size of an eye.
void draw_wear(view::DrawList& list, Look::Wear wear, Vec2f face, float unit);

}  // namespace wobble::chase
