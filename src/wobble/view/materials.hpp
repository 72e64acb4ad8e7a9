#pragma once

#include <optional>

#include <wobble/view/draw_list.hpp>

// How the predefined materials look.
namespace wobble::view {

enum class Texture : std::uint8_t { none, gloss, grain, tread, dimples, glints, weave, speckles, sheen };

struct Look {
    Texture texture = Texture::none;
    std::optional<Color> color;  // none for what comes in any colour
    float opacity = 1;
};

// A material of the scene's own has the plain look.
Look look_of(std::string_view material);

// Over an outline that is filled already. `axis` is the body's own x in the picture, so the marks turn with it.
void draw_texture(DrawList& list, Texture texture, std::span<const Vec2f> outline, Vec2f axis, Color fill);
// The same for a disc. `spoke` runs from its centre to the rim, along its own x.
void draw_round_texture(DrawList& list, Texture texture, Vec2f centre, Vec2f spoke, Color fill);

}  // namespace wobble::view
