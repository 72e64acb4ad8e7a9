#include <wobble/physics/shapes/tiles.hpp>

#include <numbers>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/spline.hpp>

namespace wobble::physics::shapes {
namespace {

SolidPart part_of(Tile tile, Vec2d low, Vec2d high) {
    const std::array<Vec2d, 4> square{{low, {high.x, low.y}, high, {low.x, high.y}}};
    if (tile.kind == TileKind::full) return {.points = {square.begin(), square.end()}};
    const int corner = static_cast<int>(tile.corner);
    SolidPart part{.points = {square[corner], square[(corner + 1) % 4], square[(corner + 3) % 4]}};
    if (tile.kind != TileKind::triangle) {
        part.kind = tile.kind == TileKind::convex ? SolidPart::Kind::convex_quarter : SolidPart::Kind::concave_quarter;
        part.radius = high.y - low.y;
    }
    return part;
}

}  // namespace

std::vector<SolidPart> tiles(std::span<const Tile> grid, int columns, double size) {
    std::vector<SolidPart> parts;
    const int rows = columns > 0 ? static_cast<int>(grid.size()) / columns : 0;
    for (int row = 0; row < rows; ++row) {
        const std::span<const Tile> line = grid.subspan(static_cast<std::size_t>(row) * columns, columns);
        for (int column = 0, end = 1; column < columns; column = end++) {
            if (!line[column].kind) continue;
            // A run of full tiles is one box.
            while (line[column].kind == TileKind::full && end < columns && line[end].kind == TileKind::full) ++end;
            parts.push_back(
                part_of(line[column], {column * size, (rows - 1 - row) * size}, {end * size, (rows - row) * size}));
        }
    }
    return parts;
}

std::vector<Vec2d> flattened(const SolidPart& part, int steps) {
    const auto turn = [&](int i) { return portable::direction(std::numbers::pi / 2 * i / steps); };
    std::vector<Vec2d> outline;
    if (part.kind == SolidPart::Kind::polygon) {
        outline = part.points;
        if (signed_area<double>(outline) < 0) std::reverse(outline.begin(), outline.end());
    } else if (part.kind == SolidPart::Kind::curve) {
        // Along its right side, round its far end, and then the same for the way back.
        std::vector<Vec2d> middle = sampled(spline_through(part.points), steps);
        for (int side = 0; side < 2 && middle.size() > 1; ++side, std::ranges::reverse(middle)) {
            Vec2d right;
            for (std::size_t i = 0; i < middle.size(); ++i) {
                right =
                    perp(normalized(middle[i - (i > 0)] - middle[std::min(i + 1, middle.size() - 1)])) * part.radius;
                outline.push_back(middle[i] + right);
            }
            for (int i = 2; i < 2 * steps - 1; i += 2) outline.push_back(middle.back() + rotated(right, turn(i)));
        }
    } else if (part.kind == SolidPart::Kind::circle) {
        for (int i = 0; i < 4 * steps; ++i) outline.push_back(part.points[0] + part.radius * turn(i));
    } else {
        const Vec2d corner = part.points[0], u = part.points[1] - corner, v = part.points[2] - corner;
        outline.push_back(corner);
        for (int i = 0; i <= steps; ++i) {
            const Vec2d t = turn(i);
            const bool convex = part.kind == SolidPart::Kind::convex_quarter;
            outline.push_back(corner + (convex ? u * t.x + v * t.y : u * (1 - t.y) + v * (1 - t.x)));
        }
    }
    return outline;
}

}  // namespace wobble::physics::shapes
