#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace wobble::view {

// sRGB with straight alpha. The default is fully transparent, which draws nothing.
struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    constexpr Color faded(float opacity) const { return {r, g, b, static_cast<std::uint8_t>(a * opacity)}; }
    constexpr bool operator==(const Color&) const = default;
};

// From 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex),
            255};
}

// `t` is from 0 to 1.
constexpr Color mix(Color from, Color to, float t) {
    const auto blend = [t](int a, int b) { return static_cast<std::uint8_t>(a + static_cast<int>((b - a) * t)); };
    return {blend(from.r, to.r), blend(from.g, to.g), blend(from.b, to.b), blend(from.a, to.a)};
}

// "#rrggbb".
std::string to_hex(Color color);

namespace palette {

// Surfaces, from the back to the front.
inline constexpr Color background = rgb(0x12151d);
inline constexpr Color grid = rgb(0x1b202b);
inline constexpr Color panel = rgb(0x1a1e28);
inline constexpr Color raised = rgb(0x262c3a);
inline constexpr Color border = rgb(0x323a4c);
inline constexpr Color solid = rgb(0x2b3345);
inline constexpr Color solid_edge = rgb(0x56627e);

inline constexpr Color text = rgb(0xe8ebf2);
inline constexpr Color muted = rgb(0x99a3b8);
inline constexpr Color faint = rgb(0x66708a);
inline constexpr Color white = rgb(0xffffff);

inline constexpr Color coral = rgb(0xff7a6e);
inline constexpr Color amber = rgb(0xffc155);
inline constexpr Color lime = rgb(0xa6dc6a);
inline constexpr Color teal = rgb(0x3fd4b8);
inline constexpr Color sky = rgb(0x5ab4ff);
inline constexpr Color violet = rgb(0xa993ff);
inline constexpr Color pink = rgb(0xf78ac8);

inline constexpr Color accent = sky;
inline constexpr Color good = teal;
inline constexpr Color warning = amber;
inline constexpr Color danger = coral;
inline constexpr Color stretched = coral;
inline constexpr Color squeezed = sky;

// For bodies and plot lines. Neighbours differ in lightness as well as hue.
constexpr Color series(std::size_t index) {
    constexpr std::array colors{sky, amber, teal, coral, violet, lime, pink};
    return colors[index % colors.size()];
}

}  // namespace palette
}  // namespace wobble::view

namespace wobble {
namespace palette = view::palette;
}
