#include <wobble/chase/looks.hpp>

namespace wobble::chase {

using namespace view;
using enum Look::Wear;

std::span<const Look> all_looks() {
    static constexpr std::array<Look, 8> looks{{{"Plain"},
                                                {"Blush", 1, rgb(0x8fe3d2), blush},
                                                {"Runner", 3, rgb(0x5ab4ff), headband},
                                                {"Dapper", 7, rgb(0x7fd6f2), moustache},
                                                {"Cool", 13, rgb(0x4d8dff), shades},
                                                {"Top hat", 22, rgb(0xbfe9e2), top_hat},
                                                {"Saint", 35, rgb(0xf2f5ff), halo},
                                                {"Monarch", 52, rgb(0x35e0ff), crown}}};
    return looks;
}

const Look& look_named(std::string_view name, std::size_t medals) {
    for (const Look& look : all_looks())
        if (look.name == name && look.medals <= medals) return look;
    return all_looks().front();
}

void draw_wear(DrawList& list, Look::Wear wear, Vec2f face, float unit) {
    constexpr Color ink = rgb(0x12151d), gold = rgb(0xffd24a), ribbon = rgb(0xff6b8b);
    const auto at = [&](float right, float down) { return face + Vec2f{right, down} * unit; };
    for (const float side : {-1.0F, 1.0F}) {
        if (wear == blush) list.circle(at(1.75F * side, 0.85F), 0.55F * unit, ribbon.faded(0.75F));
        if (wear == moustache)
            list.polyline(std::array{at(0, 0.65F), at(0.8F * side, 1), at(1.7F * side, 0.6F)}, {ink, 0.55F * unit});
        if (wear == shades)
            list.polygon({at(0, -1.45F), at(2.4F * side, -1.45F), at(2 * side, 0.55F), at(0.4F * side, 0.55F)}, ink);
        if (wear == shades)
            list.line(at(1.1F * side - 0.3F, -0.3F), at(1.1F * side + 0.2F, -0.9F), {palette::white, 0.2F * unit});
        if (wear == headband) list.line(at(1.9F, -1.8F), at(3.3F, -1.9F + 0.7F * side), {ribbon, 0.5F * unit});
    }
    if (wear == headband) list.line(at(-1.9F, -1.8F), at(1.9F, -1.8F), {ribbon, 0.7F * unit});
    if (wear == top_hat) {
        list.rect({at(-1.2F, -4.6F), at(1.2F, -2)}, ink, 0.2F * unit, {palette::muted, 0.2F * unit});
        list.line(at(-2, -2), at(2, -2), {ribbon, 0.5F * unit});
    }
    if (wear == halo) list.rect({at(-1.8F, -4.6F), at(1.8F, -3.6F)}, {}, 0.5F * unit, {gold, 0.35F * unit});
    if (wear == crown)
        list.polygon({at(-1.5F, -1.9F), at(-1.9F, -4.1F), at(-0.8F, -3.1F), at(0, -4.5F), at(0.8F, -3.1F),
                      at(1.9F, -4.1F), at(1.5F, -1.9F)},
                     gold, {ink, 0.15F * unit});
}

}  // namespace wobble::chase
