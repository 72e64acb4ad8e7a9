#include <wobble/view/materials.hpp>

#include <algorithm>
#include <numbers>

#include <wobble/geometry/polygon.hpp>

namespace wobble::view {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr Color shadow = rgb(0x1a1008);

// From 0 to 1, and the same for the same number.
float scatter(int index) {
    return static_cast<float>((static_cast<std::uint32_t>(index + 7) * 2654435761U) >> 22) / 1024;
}

// An outline in the body's own axes, whose box the marks are laid out in.
class Surface {
public:
    Surface(DrawList& list, std::span<const Vec2f> outline, Vec2f axis) : list_(list), axis_(axis) {
        for (const Vec2f p : outline) box_.include(outline_.emplace_back(dot(p, axis), cross(axis, p)));
    }

    Vec2f size() const { return box_.size(); }
    float least() const { return std::min(size().x, size().y); }

    // The parts of a line that are inside, less a margin. `share` is how far across the box it is, and `from` and `to`
    // cut each part short.
    void stripe(Vec2f along, float share, Stroke stroke, float from = 0, float to = 1) const {
        const Vec2f across = perp(along);
        const float reach = (std::abs(across.x) * size().x + std::abs(across.y) * size().y) / 2;
        const Vec2f origin = box_.centre() + across * (reach * (2 * share - 1));
        std::vector<float> crossings;
        for (std::size_t i = 0; i < outline_.size(); ++i) {
            const Vec2f a = outline_[i] - origin, b = outline_[(i + 1) % outline_.size()] - origin;
            if ((dot(a, across) > 0) != (dot(b, across) > 0))
                crossings.push_back(dot(lerp(a, b, dot(a, across) / dot(a - b, across)), along));
        }
        std::ranges::sort(crossings);
        const float margin = 1 + stroke.width;
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            const float first = crossings[i] + margin, last = crossings[i + 1] - margin;
            if (first < last)
                list_.line(shown(origin + along * std::lerp(first, last, from)),
                           shown(origin + along * std::lerp(first, last, to)), stroke);
        }
    }

    // Calls mark(place, index) for those of so many scattered places that are at least `radius` inside.
    template <class Mark>
    void sprinkle(int count, float radius, Mark mark) const {
        for (int i = 0; i < count; ++i) {
            // Roberts's sequence, which leaves no clumps.
            const Vec2f share{std::fmod(0.3F + 0.754878F * static_cast<float>(i), 1.0F),
                              std::fmod(0.4F + 0.569840F * static_cast<float>(i), 1.0F)};
            const Vec2f p = box_.low + Vec2f{share.x * size().x, share.y * size().y};
            const auto is_inside = [&](Vec2f way) { return contains<float>(outline_, p + way * radius); };
            if (std::ranges::all_of(std::array<Vec2f, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}, is_inside))
                mark(shown(p), i);
        }
    }

private:
    Vec2f shown(Vec2f own) const { return rotated(own, axis_); }

    DrawList& list_;
    Vec2f axis_;
    std::vector<Vec2f> outline_;
    Rect box_;
};

int count_in(float extent, float pitch, int most) { return std::clamp(static_cast<int>(extent / pitch), 1, most); }

// A gleam along the part of the outline that faces the upper left. It bends as the body does.
void draw_gleam(DrawList& list, std::span<const Vec2f> ring, float size) {
    const Vec2f centre = centroid<float>(ring), light = normalized(Vec2f{-0.6F, -0.8F});
    const auto lit = [&](std::size_t i) { return dot(normalized(ring[i % ring.size()] - centre), light) > 0.9F; };
    std::size_t i = 0;
    while (i < ring.size() && (lit(i) || !lit(i + 1))) ++i;
    std::vector<Vec2f> gleam;
    for (++i; gleam.size() < ring.size() && lit(i); ++i) gleam.push_back(lerp(centre, ring[i % ring.size()], 0.76F));
    if (std::ranges::all_of(gleam, [&](Vec2f p) { return contains<float>(ring, p); }))
        list.polyline(gleam, {palette::white.faded(0.45F), size * 0.05F});
}

// Short dark grooves in from the edge.
void draw_tread(DrawList& list, std::span<const Vec2f> ring, float depth) {
    const float inward = signed_area<float>(ring) > 0 ? 1 : -1;
    float perimeter = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) perimeter += distance(ring[i], ring[(i + 1) % ring.size()]);
    const float pitch = perimeter / (4 * std::clamp(std::round(perimeter / (6 * depth)), 3.0F, 20.0F));
    float next = pitch / 2;
    for (std::size_t i = 0; i < ring.size() && pitch > 0; ++i) {
        const Vec2f a = ring[i], edge = ring[(i + 1) % ring.size()] - a, along = normalized(edge),
                    in = perp(along) * inward;
        for (; next < length(edge); next += pitch)
            list.line(a + along * next + in * (0.35F * depth), a + along * next + in * depth,
                      {shadow.faded(0.5F), 0.42F * depth});
        next -= length(edge);
    }
}

}  // namespace

Look look_of(std::string_view material) {
    using enum Texture;
    struct Entry {
        std::string_view name;
        Look look;
    };
    static constexpr Entry looks[] = {{"jelly", {gloss, {}, 0.8F}},
                                      {"rubber", {tread}},
                                      {"balloon", {gloss, {}, 0.55F}},
                                      {"cloth", {weave}},
                                      {"clay", {dimples, rgb(0xc9714f)}},
                                      {"wood", {grain, rgb(0xdca766)}},
                                      {"ice", {glints, rgb(0xa5dcf5), 0.7F}},
                                      {"gelatine", {gloss, rgb(0xf0605f), 0.75F}},
                                      {"foam", {speckles, rgb(0xf5de83)}},
                                      {"silicone", {gloss, rgb(0xe7b7cf)}},
                                      {"cork", {speckles, rgb(0xc79a62)}},
                                      {"polyethylene", {none, rgb(0xdfe6e0)}},
                                      {"acrylic", {glints, rgb(0xc5d9ea), 0.6F}},
                                      {"balsa", {grain, rgb(0xf0dcb4)}},
                                      {"pine", {grain, rgb(0xe6bd7b)}},
                                      {"oak", {grain, rgb(0xb07d48)}},
                                      {"aluminium", {sheen, rgb(0xc9cfd8)}},
                                      {"glass", {glints, rgb(0x74d8c8), 0.75F}},
                                      {"steel", {sheen, rgb(0x97a3b5)}}};
    const Entry* const found = material.empty() ? std::end(looks) : std::ranges::find(looks, material, &Entry::name);
    return found != std::end(looks) ? found->look : Look{};
}

void draw_texture(DrawList& list, Texture texture, std::span<const Vec2f> outline, Vec2f axis, Color fill) {
    if (texture == Texture::none) return;
    const Surface surface(list, outline, axis);
    const Vec2f size = surface.size(), lengthwise = size.x > 0.95F * size.y ? Vec2f{1, 0} : Vec2f{0, 1},
                slant = normalized(Vec2f{1, -1.3F});
    const float least = surface.least();
    if (!(least > 5 && least < 1e4F)) return;
    const Color dark = mix(fill, shadow, 0.3F), pale = palette::white.faded(0.5F);
    if (texture == Texture::gloss) draw_gleam(list, outline, least);
    if (texture == Texture::tread) draw_tread(list, outline, std::clamp(least / 9, 2.0F, 9.0F));
    for (int i = 0, count = texture == Texture::grain ? count_in(least, 7, 12) : 0; i < count; ++i)
        surface.stripe(lengthwise, (static_cast<float>(i) + 0.3F + 0.4F * scatter(i)) / static_cast<float>(count),
                       {dark, 1.1F}, i % 3 == 0 ? 0.35F * scatter(3 * i) : 0,
                       i % 3 == 1 ? 1 - 0.4F * scatter(5 * i) : 1);
    for (int i = 0, count = texture == Texture::weave ? count_in(size.x + size.y, 12, 24) : 0; i < count; ++i)
        for (const float way : {-1.0F, 1.0F})
            surface.stripe(normalized(Vec2f{1, way}), (static_cast<float>(i) + 0.5F) / static_cast<float>(count),
                           {dark.faded(0.7F), 1});
    if (texture == Texture::glints) {
        surface.stripe(slant, 0.3F, {pale, std::min(least / 12, 7.0F)}, 0.2F, 0.8F);
        surface.stripe(slant, 0.42F, {pale, std::min(least / 30, 3.0F)}, 0.25F, 0.75F);
        surface.stripe(slant, 0.75F, {pale, std::min(least / 30, 3.0F)}, 0.3F, 0.6F);
    }
    if (texture == Texture::sheen) {
        surface.stripe(lengthwise, lengthwise.x > 0 ? 0.26F : 0.74F, {pale, std::min(least / 7, 12.0F)});
        surface.stripe(lengthwise, lengthwise.x > 0 ? 0.8F : 0.2F, {dark, std::min(least / 12, 7.0F)});
    }
    if (const float radius = std::min(least / 11, 8.0F); texture == Texture::dimples)
        surface.sprinkle(count_in(size.x * size.y, 14 * radius * radius, 24), 1.2F * radius, [&](Vec2f at, int i) {
            list.arc(at, radius * (0.6F + 0.5F * scatter(i)), 0.9F * pi, 1.8F * pi, {dark, radius / 2.5F});
        });
    if (texture == Texture::speckles)
        surface.sprinkle(count_in(size.x * size.y, 90, 80), 2,
                         [&](Vec2f at, int i) { list.circle(at, 0.7F + 1.3F * scatter(i), dark); });
}

void draw_round_texture(DrawList& list, Texture texture, Vec2f centre, Vec2f spoke, Color fill) {
    const float radius = length(spoke), angle = std::atan2(spoke.y, spoke.x);
    const Color dark = mix(fill, shadow, 0.35F);
    if (texture == Texture::grain) {
        // A slice of a log, with a crack that shows it turn.
        for (int ring = 1, count = count_in(radius, 8, 5); ring <= count; ++ring)
            list.circle(centre + spoke * (0.02F * static_cast<float>(ring - count)),
                        radius * static_cast<float>(ring) / (static_cast<float>(count) + 0.7F), {}, {dark, 1.1F});
        list.polygon({centre + spoke * 0.2F, centre + spoke * 0.97F + perp(spoke) * 0.07F,
                      centre + spoke * 0.97F - perp(spoke) * 0.07F},
                     dark);
    } else if (texture == Texture::sheen) {
        list.arc(centre, 0.8F * radius, -0.1F * pi, 0.6F * pi, {dark, 0.2F * radius});
        list.circle(centre - Vec2f{0.3F, 0.35F} * radius, 0.25F * radius, palette::white.faded(0.7F));
        list.circle(centre + spoke * 0.55F, 0.07F * radius, dark);
    } else {
        std::array<Vec2f, 32> outline;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const float turn = angle + 2 * pi * static_cast<float>(i) / outline.size();
            outline[i] = centre + Vec2f{std::cos(turn), std::sin(turn)} * radius;
        }
        draw_texture(list, texture, outline, spoke / radius, fill);
        if (texture == Texture::tread || texture == Texture::gloss)
            list.line(centre, centre + spoke * 0.6F, {dark, radius / 8});
    }
}

}  // namespace wobble::view
