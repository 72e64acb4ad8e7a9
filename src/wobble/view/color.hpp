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

enum class Theme : std::uint8_t { dark, light };

// The palette is each thread's own, so that a picture can be drawn in one theme while the window shows the other.
Theme theme();
void set_theme(Theme theme);

class ThemeScope {
public:
    explicit ThemeScope(Theme own) { set_theme(own); }
    ~ThemeScope() { set_theme(outer_); }
    ThemeScope(const ThemeScope&) = delete;

private:
    Theme outer_ = theme();
};

// For lines and words in a scene's own colour, which may have been chosen for the other theme.
Color legible(Color color);

// These are the dark theme's values. color.cpp has the light one's.
namespace palette {

// Surfaces, from the back to the front. The stage is behind a scene.
inline thread_local constinit Color background = rgb(0x12151d);
inline thread_local constinit Color stage = rgb(0x1c2538);
inline thread_local constinit Color grid = rgb(0x263149);
inline thread_local constinit Color panel = rgb(0x1a1e28);
inline thread_local constinit Color raised = rgb(0x262c3a);
inline thread_local constinit Color border = rgb(0x323a4c);
inline thread_local constinit Color solid = rgb(0x45547a);
inline thread_local constinit Color solid_edge = rgb(0x8c9cc2);

// Inks. The highlight stands out most.
inline thread_local constinit Color text = rgb(0xe8ebf2);
inline thread_local constinit Color muted = rgb(0x99a3b8);
inline thread_local constinit Color faint = rgb(0x737e99);
inline thread_local constinit Color highlight = rgb(0xffffff);
inline thread_local constinit Color metal = rgb(0xc3cce0);

// Hues, which are legible on every surface.
inline thread_local constinit Color coral = rgb(0xff7a6e);
inline thread_local constinit Color amber = rgb(0xffc155);
inline thread_local constinit Color lime = rgb(0xa6dc6a);
inline thread_local constinit Color teal = rgb(0x3fd4b8);
inline thread_local constinit Color sky = rgb(0x5ab4ff);
inline thread_local constinit Color violet = rgb(0xa993ff);
inline thread_local constinit Color pink = rgb(0xf78ac8);

// Some of those again, by what they mean.
inline thread_local constinit Color accent = rgb(0x5ab4ff);
inline thread_local constinit Color good = rgb(0x3fd4b8);
inline thread_local constinit Color warning = rgb(0xffc155);
inline thread_local constinit Color danger = rgb(0xff7a6e);
inline thread_local constinit Color stretched = rgb(0xff7a6e);
inline thread_local constinit Color squeezed = rgb(0x5ab4ff);

inline constexpr Color white = rgb(0xffffff);

// For plot lines. Neighbours differ in lightness as well as hue.
inline Color series(std::size_t index) {
    const std::array colors{sky, amber, teal, coral, violet, lime, pink};
    return colors[index % colors.size()];
}

// For bodies, and the same in both themes.
constexpr Color swatch(std::size_t index) {
    constexpr std::array<std::uint32_t, 7> colors{0x5ab4ff, 0xffc155, 0x3fd4b8, 0xff7a6e, 0xa993ff, 0xa6dc6a, 0xf78ac8};
    return rgb(colors[index % colors.size()]);
}

}  // namespace palette
}  // namespace wobble::view

namespace wobble {
namespace palette = view::palette;
}
