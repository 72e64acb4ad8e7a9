#include <wobble/view/color.hpp>

#include <utility>

#include <fmt/format.h>

namespace wobble::view {
namespace {

thread_local Theme current = Theme::dark;

}  // namespace

Theme theme() { return current; }

void set_theme(Theme theme) {
    using namespace palette;
    // Each colour's value in the theme that is not in use.
    thread_local std::pair<Color*, Color> other[] = {
        {&background, rgb(0xf4f6fa)}, {&stage, rgb(0xffffff)},      {&grid, rgb(0xe6eaf2)},
        {&panel, rgb(0xe9edf4)},      {&raised, rgb(0xd8dfeb)},     {&border, rgb(0xbcc5d6)},
        {&solid, rgb(0xb9c3d8)},      {&solid_edge, rgb(0x55638a)}, {&text, rgb(0x141822)},
        {&muted, rgb(0x454f66)},      {&faint, rgb(0x6b7690)},      {&highlight, rgb(0x0a0d14)},
        {&metal, rgb(0x4a5572)},      {&coral, rgb(0xd6382c)},      {&amber, rgb(0xb86e00)},
        {&lime, rgb(0x4c8c14)},       {&teal, rgb(0x008f77)},       {&sky, rgb(0x1268c8)},
        {&violet, rgb(0x6a4be0)},     {&pink, rgb(0xc8328c)},       {&accent, rgb(0x1268c8)},
        {&good, rgb(0x008f77)},       {&warning, rgb(0xb86e00)},    {&danger, rgb(0xd6382c)},
        {&stretched, rgb(0xd6382c)},  {&squeezed, rgb(0x1268c8)}};
    if (std::exchange(current, theme) == theme) return;
    for (auto& [color, value] : other) std::swap(*color, value);
}

Color legible(Color color) {
    const float lightness = (0.21F * color.r + 0.72F * color.g + 0.07F * color.b) / 255;
    const float lost = current == Theme::light ? lightness - 0.4F : 0.35F - lightness;
    return lost > 0 ? mix(color, palette::highlight.faded(color.a / 255.0F), lost) : color;
}

std::string to_hex(Color color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

}  // namespace wobble::view
