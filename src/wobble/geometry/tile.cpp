#include <wobble/geometry/tile.hpp>

namespace wobble {
namespace {

// In the tile's own frame. One of the box's half widths and the radius is zero.
template <class T>
struct Mover {
    Box<T> box;
    T radius;

    Vec2<T> inner_corner() const { return box.centre - box.half; }
};

// How far the tile's convex hull reaches along an axis.
template <class T>
T support(TileKind kind, Vec2<T> size, Vec2<T> axis) {
    const Vec2<T> reach = max_each(Vec2<T>{size.x * axis.x, size.y * axis.y}, {});
    if (kind == TileKind::full) return reach.x + reach.y;
    return kind == TileKind::convex ? length(reach) : std::max(reach.x, reach.y);
}

// The shortest way is along an edge's normal, along a radius of the arc, or from a corner to a circle's centre.
template <class T>
WayOut<Vec2<T>> out_of_hull(const Mover<T>& mover, TileKind kind, Vec2<T> size) {
    const Vec2<T> p = mover.inner_corner(), x{1, 0}, y{0, 1};
    WayOut<Vec2<T>> best;
    for (const Vec2<T> towards : {y, x, -x, -y, {size.y, size.x}, p, p - x * size.x, p - y * size.y, p - size}) {
        const Vec2<T> axis = normalized(towards);
        best.keep_shorter({axis, support(kind, size, axis) - project(mover.box, axis).low + mover.radius});
    }
    return best;
}

// The ways out of a concave tile that end inside its hull. `side` is also the radius of the hollow.
template <class T>
WayOut<Vec2<T>> into_hollow(const Mover<T>& mover, T side) {
    const Vec2<T> p = mover.inner_corner(), centre{side, side};
    const T radius = mover.radius;
    WayOut<Vec2<T>> best;
    if (radius > side) {  // too large to touch the arc: it rests on both tips
        const T along = side / 2 + std::sqrt(radius * radius / 2 - side * side / 4);
        best = {normalized(Vec2<T>{along, along} - p), distance(p, {along, along})};
    }
    if (p.x <= side && p.y <= side) {
        if (radius <= side) best = {normalized(centre - p), distance(p, centre) - (side - radius)};
    } else if (radius > 0 && p.x >= 0 && p.y >= 0) {
        const Vec2<T> tip = p.x > p.y ? Vec2<T>{side, 0} : Vec2<T>{0, side};
        const WayOut<Vec2<T>> off_tip{normalized(p - tip), radius - distance(p, tip)};
        const Vec2<T> end = p + off_tip.mtv();
        if (!off_tip.collides() || distance(end, centre - tip) >= radius) best.keep_shorter(off_tip);
    }
    return best;
}

template <class T>
WayOut<Vec2<T>> out_of_tile(Vec2<T> centre, Vec2<T> half, T radius, const TileShape<T>& tile) {
    const Mover<T> mover{{tile.mirrored(centre - tile.solid_corner()), half}, radius};
    WayOut<Vec2<T>> best = out_of_hull(mover, tile.kind, tile.box.size());
    if (tile.kind == TileKind::concave) best.keep_shorter(into_hollow(mover, tile.box.size().x));
    return {tile.mirrored(best.axis), best.depth};
}

}  // namespace

template <class T>
WayOut<Vec2<T>> way_out(const Aabb<T>& box, const TileShape<T>& tile) {
    return out_of_tile(box.centre(), box.size() / 2, T{0}, tile);
}

template <class T>
WayOut<Vec2<T>> way_out(const Circle<T>& circle, const TileShape<T>& tile) {
    return out_of_tile(circle.centre, {}, circle.radius, tile);
}

template WayOut<Vec2f> way_out(const Aabbf&, const TileShape<float>&);
template WayOut<Vec2d> way_out(const Aabbd&, const TileShape<double>&);
template WayOut<Vec2f> way_out(const Circle<float>&, const TileShape<float>&);
template WayOut<Vec2d> way_out(const Circle<double>&, const TileShape<double>&);

}  // namespace wobble
