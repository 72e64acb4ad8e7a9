#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/view/color.hpp>
#include <wobble/view/text.hpp>

namespace wobble::view {

// In pixels, where y points down: `low` is the top left corner.
using Rect = Aabbf;

constexpr Rect rect_at(Vec2f top_left, Vec2f size) { return {top_left, top_left + size}; }

// A line centred on its path, with round ends. The default draws nothing.
struct Stroke {
    Color color;
    float width = 1;  // px
    float dash = 0;   // px of each dash and each gap; 0 for a solid line
};

// A picture as plain data, painted in the order it was added. The window and every picture file draw the same one.
// Coordinates are logical pixels from the top left, which the painter multiplies by the display's scale.
class DrawList {
public:
    enum class Kind : std::uint8_t { polygon, polyline, circle, text, clip };
    struct Item {
        Kind kind{};
        Color fill;
        Color stroke;
        float width = 0;
        float radius = 0;
        // Into points(): a circle's centre, or a clip's two corners. For text, `first` is into texts().
        std::uint32_t first = 0, count = 0;
    };
    struct Text {
        std::string string;
        Vec2f anchor;
        TextStyle style;
    };

    Color background = palette::background;

    // Any simple outline, of either winding. A transparent fill leaves only the stroke.
    void polygon(std::span<const Vec2f> outline, Color fill, Stroke stroke = {});
    void polygon(std::initializer_list<Vec2f> outline, Color fill, Stroke stroke = {});
    void circle(Vec2f centre, float radius, Color fill, Stroke stroke = {});
    void rect(Rect rect, Color fill, float corner_radius = 0, Stroke stroke = {});
    void polyline(std::span<const Vec2f> points, Stroke stroke);
    void line(Vec2f from, Vec2f to, Stroke stroke);
    // Angles are radians, clockwise on the screen from +x.
    void arc(Vec2f centre, float radius, float from, float to, Stroke stroke);
    void arrow(Vec2f from, Vec2f to, Stroke stroke);
    void text(std::string string, Vec2f anchor, const TextStyle& style = {});

    // Clips nest: each is cut by the one before.
    void push_clip(Rect rect);
    void pop_clip();

    // Keeps the memory for the next picture.
    void clear();

    std::span<const Item> items() const { return items_; }
    std::span<const Vec2f> points(const Item& item) const { return {points_.data() + item.first, item.count}; }
    std::span<const Text> texts() const { return texts_; }

private:
    void add(Item item, std::span<const Vec2f> points);
    void add_dashes(std::span<const Vec2f> points, bool closed, Stroke stroke);
    void add_clip();
    Rect clip() const;

    std::vector<Item> items_;
    std::vector<Vec2f> points_;
    std::vector<Text> texts_;
    std::vector<Rect> clips_;
};

}  // namespace wobble::view
