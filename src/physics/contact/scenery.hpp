#pragma once

#include <wobble/physics/contact/collider.hpp>
#include <wobble/physics/model/model.hpp>

namespace wobble::physics {

// A whole circle, or the quarter of one between two directions.
struct Arc {
    Vec2d centre;
    double radius = 0;  // negative if the solid is outside it
    Vec2d from, to;     // counter-clockwise; both nothing for a whole circle

    bool spans(Vec2d direction) const { return cross(from, direction) >= 0 && cross(direction, to) >= 0; }
    // The unit direction from the centre to the arc's point nearest to `offset`.
    Vec2d toward(Vec2d offset) const {
        return spans(offset) ? normalized(offset) : dot(offset, from) > dot(offset, to) ? from : to;
    }
};

// The points p with dot(normal, p) >= offset are clear of it.
struct Wall {
    Vec2d normal;
    double offset = 0;

    double clearance(Vec2d p) const { return dot(normal, p) - offset; }
    double clearance(const Aabbd& box) const { return std::min(clearance(box.low), clearance(box.high)); }
};

// The walls, and the parts of every solid where they are now.
class Scenery {
public:
    struct Part {
        int solid = 0;  // index into the model's
        bool moves = false;
        bool has_arc = false;  // a round tile: its collider is a polygon within it
        Arc arc, local_arc;
        Aabbd box;
        std::vector<std::uint32_t> neighbours;  // parts that may cover some of its surface
    };

    void rebuild(const Model& model);
    // Moves the solids that move.
    void pose(const Model& model, double time);

    bool moves() const { return moves_; }
    const std::vector<Part>& parts() const { return parts_; }
    const Colliders& colliders() const { return colliders_; }
    const std::vector<Wall>& walls() const { return walls_; }

    bool contains(std::uint32_t part, Vec2d point) const;
    // Whether a point near this part is inside another, or behind a wall. A surface there cannot be touched, and
    // would only catch on things that slide over the seam.
    bool covered(std::uint32_t part, Vec2d point) const;

private:
    void add(const SolidPart& part, int solid, bool moves);
    void place(std::size_t index, const Solid& solid, double time);

    std::vector<Part> parts_;
    Colliders colliders_;
    std::vector<Vec2d> local_;  // each corner, about its solid's origin
    std::vector<Wall> walls_;
    bool moves_ = false;
};

}  // namespace wobble::physics
