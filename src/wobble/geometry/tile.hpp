#pragma once

#include <cstdint>

#include <wobble/geometry/aabb.hpp>
#include <wobble/geometry/projection.hpp>
#include <wobble/geometry/volumes.hpp>

namespace wobble {

enum class TileKind : std::uint8_t { full, triangle, convex, concave };

// A box, or the part of one that is round its solid corner. The two round kinds must be square.
template <class T>
struct TileShape {
    TileKind kind = TileKind::full;
    Aabb<T> box;
    bool solid_right = false, solid_top = false;

    // From the tile's own frame, in which the solid corner is the origin and the tile lies along +x and +y.
    constexpr Vec2<T> to_world(Vec2<T> p) const { return solid_corner() + mirrored(p); }
    constexpr Vec2<T> solid_corner() const {
        return {solid_right ? box.high.x : box.low.x, solid_top ? box.high.y : box.low.y};
    }
    constexpr Vec2<T> mirrored(Vec2<T> v) const { return {solid_right ? -v.x : v.x, solid_top ? -v.y : v.y}; }
};

// The shortest way out of a tile for a box, a circle or a point.
template <class T>
WayOut<Vec2<T>> way_out(const Aabb<T>& box, const TileShape<T>& tile);
template <class T>
WayOut<Vec2<T>> way_out(const Circle<T>& circle, const TileShape<T>& tile);
template <class T>
WayOut<Vec2<T>> way_out(Vec2<T> point, const TileShape<T>& tile) {
    return way_out(Circle<T>{point, 0}, tile);
}

}  // namespace wobble
