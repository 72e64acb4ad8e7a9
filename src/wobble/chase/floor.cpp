#include <wobble/chase/floor.hpp>

namespace wobble::chase {

using namespace view;

Rect on_screen(const Camera& camera, const Aabbd& box) {
    return {camera.to_screen(Vec2d{box.low.x, box.high.y}), camera.to_screen(Vec2d{box.high.x, box.low.y})};
}

Color rim_color(const game::Stage& stage) {
    return stage.tint ? mix(rgb(*stage.tint), palette::solid_edge, 0.3F) : palette::solid_edge;
}

void draw_floor(DrawList& list, const Camera& camera, const game::Stage& stage) {
    const Color tint = stage.tint ? rgb(*stage.tint) : palette::faint;
    const float light = stage.mode == game::Mode::trial ? 0.3F : 0.14F;
    const Color ground = mix(palette::background, tint, light), ink = mix(palette::background, tint, light + 0.13F);
    list.rect(on_screen(camera, stage.walls), ground);
    const Aabbd seen = stage.view_height > 0 ? camera.visible() : stage.walls;
    const double step = std::exp2(std::round(std::log2(std::max(seen.size().x, seen.size().y) / 16)));
    const float cell = camera.pixels(step);
    const Stroke line{ink, std::max(1.0F, 0.025F * cell)};
    const std::string& pattern = stage.floor;
    const Vec2d middle = (seen.centre() - stage.walls.centre()) / step;
    const Vec2<int> reach = (seen.size() / (2 * step)).as<int>() + Vec2<int>{2, 2}, centre = middle.as<int>();
    for (int row = centre.y - reach.y; row <= centre.y + reach.y; ++row) {
        for (int column = centre.x - reach.x; column <= centre.x + reach.x; ++column) {
            const Vec2f at = camera.to_screen(stage.walls.centre() + Vec2d{column * step, row * step});
            const auto place = [&](float right, float down) { return at + Vec2f{right, down} * cell; };
            const bool is_even = (row + column) % 2 == 0;
            if (pattern == "dots") list.circle(at, 0.035F * cell, ink);
            if (pattern == "grid") list.polyline(std::array{place(1, 0), at, place(0, 1)}, line);
            if (pattern == "checks" && is_even) list.rect({at, place(1, 1)}, mix(ground, ink, 0.4F));
            if (pattern == "rings" && row == 0 && column > 0)
                list.circle(camera.to_screen(stage.walls.centre()), static_cast<float>(column) * cell, {}, line);
            if (pattern == "stripes" && is_even)
                list.polygon({at, place(1, 0), place(0, 1), place(-1, 1)}, mix(ground, ink, 0.3F));
            for (const float right : {-0.15F, 0.15F})
                if (pattern == "waves" && is_even) list.arc(place(right, 0), 0.18F * cell, 0.6F, 2.55F, line);
            if (pattern == "planks") list.line(at, place(1, 0), line);
            if (pattern == "planks" && (column + 3 * row) % 4 == 0) list.line(at, place(0, 1), line);
            if (pattern != "rivets" || row % 2 != 0 || column % 2 != 0) continue;
            list.rect(Rect{at, place(2, 2)}.grown(-0.04F * cell), {}, 0.1F * cell, line);
            for (const Vec2f corner :
                 {place(0.22F, 0.22F), place(1.78F, 0.22F), place(0.22F, 1.78F), place(1.78F, 1.78F)})
                list.circle(corner, 0.045F * cell, ink);
        }
    }
}

}  // namespace wobble::chase
