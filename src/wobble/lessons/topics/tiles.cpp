#include <numbers>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/tile.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

Points tile_outline(const TileShape<double>& tile) {
    const double side = tile.box.size().x;
    Points outline{{0, 0}, {side, 0}};
    for (int i = 1; i < 32 && tile.kind != TileKind::triangle; ++i) {
        const Vec2d on_arc = portable::direction(i * std::numbers::pi / 64) * side;
        outline.push_back(tile.kind == TileKind::convex ? on_arc : Vec2d{side - on_arc.y, side - on_arc.x});
    }
    outline.push_back({0, side});
    return shifted(outline, tile.solid_corner());
}

void draw(Figure& figure) {
    const TileKind kinds[] = {TileKind::triangle, TileKind::convex, TileKind::concave};
    const TileShape<double> tile{kinds[figure.choice({"Triangle", "Convex", "Concave"}, 2)], {{-3, -3}, {2, 2}}};
    const int mover = figure.choice({"Box", "Circle", "Point"});
    const Vec2d at = figure.handle("mover", {-1.5, -1.2}, sky);
    const Vec2d half = mover == 0 ? Vec2d{0.9, 0.7} : Vec2d{};
    const Circle<double> circle{at, mover == 1 ? 0.9 : 0};
    const Aabbd box{at - half, at + half};
    const WayOut<Vec2d> way = mover == 0 ? way_out(box, tile) : way_out(circle, tile);
    const Points outline = mover == 0 ? outline_of(box) : circle_outline(at, std::max(circle.radius, 0.1));

    figure.grip("mover", outline);
    figure.ghost(outline_of(tile.box), border);
    figure.scenery(tile_outline(tile));
    if (tile.kind != TileKind::triangle) {
        const Vec2d centre = tile.kind == TileKind::convex ? tile.box.low : tile.box.high;
        figure.dashes(centre, box.low, violet);
        figure.dot_at(centre, violet);
        figure.dot_at(box.low, violet, 4);
        figure.label("centre of the arc", centre, violet, centre - tile.box.centre());
        figure.show("Radius of the arc", tile.box.size().x);
        figure.show("Distance from its centre", distance(centre, box.low), violet);
    }
    figure.shape(outline, sky);
    figure.way_out_of(outline, at, way);
}

}  // namespace

Lesson tiles() {
    return {"tiles", "Triangle and round tiles",
            "A sloped tile adds one axis to across and up: the normal of its slope. An arc has endless normals, "
            "but only one matters: the line from its centre to the mover's innermost point.\n\n"
            "Compare that distance with the radius. A convex tile pushes out what is too near; a concave one "
            "pulls in what is too far.",
            "Slide the box round the hollow and over a tip. When does a flat side take over from the arc?", draw};
}

}  // namespace wobble::lessons
