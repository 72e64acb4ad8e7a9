#pragma once

#include <optional>
#include <span>

#include <wobble/geometry/tile.hpp>
#include <wobble/physics/definitions.hpp>

namespace wobble::physics::shapes {

struct Tile {
    enum class Corner : std::uint8_t { bottom_left, bottom_right, top_right, top_left };
    std::optional<TileKind> kind;         // none where the grid is empty
    Corner corner = Corner::bottom_left;  // the one that is solid
};

// The parts of a solid whose origin is the grid's bottom left corner. `grid` goes row by row from the top left.
std::vector<SolidPart> tiles(std::span<const Tile> grid, int columns, double size);

// A part's outline, counter-clockwise, with arcs cut into `steps` chords a quarter turn, and a curve into as
// many from point to point.
std::vector<Vec2d> flattened(const SolidPart& part, int steps);

}  // namespace wobble::physics::shapes
