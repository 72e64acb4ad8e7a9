#pragma once

#include <memory>

#include <wobble/physics/contact/box_tree.hpp>
#include <wobble/physics/contact/collider.hpp>
#include <wobble/physics/contact/track.hpp>
#include <wobble/physics/model/model.hpp>
#include <wobble/physics/solver/arc.hpp>

namespace wobble::physics {

// The points p with dot(normal, p) >= offset are clear of it.
struct Wall {
    Vec2d normal;
    double offset = 0;

    double clearance(Vec2d p) const { return dot(normal, p) - offset; }
    double clearance(const Aabbd& box) const { return std::min(clearance(box.low), clearance(box.high)); }
};

std::vector<Wall> walls_of(const Walls& walls);

// The walls, and the parts of every solid. Nothing here changes from step to step: a part that moves is kept in its
// solid's own axes, and each island that meets it poses a copy.
class Scenery {
public:
    struct Part {
        int solid = 0;            // index into the model's
        SolidId id{};             // of that solid
        std::uint32_t index = 0;  // among its parts
        bool moves = false;
        bool has_arc = false;  // a round tile: its collider is a polygon within it
        Arc arc;
        std::shared_ptr<const Track> track;  // of a curve, whose collider is only its two round ends
        Aabbd box;
        std::vector<std::uint32_t> neighbours;  // parts that move with it, and may cover some of its surface

        bool outgrows_collider() const { return has_arc || track != nullptr; }
    };

    Scenery() = default;
    explicit Scenery(const Model& model);

    const std::vector<Part>& parts() const { return parts_; }
    const std::vector<std::uint32_t>& moving_parts() const { return moving_; }
    const Colliders& colliders() const { return colliders_; }
    const std::vector<Wall>& walls() const { return walls_; }

    // Each calls visit(part): for the still parts in this box, and for the moving ones that can be in it at some time
    // from `from` to `until`.
    template <class Visit>
    void query_still(const Aabbd& box, Visit visit) const {
        still_tree_.query(box, [&](std::uint32_t i) { visit(still_[i]); });
    }
    template <class Visit>
    void query_moving(const Model& model, const Aabbd& box, double from, double until, Visit visit) const {
        moving_tree_.query(box, [&](std::uint32_t i) {
            if (swept_box(model, moving_[i], from, until).overlaps(box)) visit(moving_[i]);
        });
    }
    Aabbd swept_box(const Model& model, std::uint32_t part, double from, double until) const;

    // These take a point in the part's own axes.
    bool contains(std::uint32_t part, Vec2d point) const;
    // Whether a point near this part is inside another, or behind a wall. A surface there cannot be touched, and
    // would only catch on things that slide over the seam.
    bool covered(std::uint32_t part, Vec2d point) const;

private:
    void add(const SolidPart& shape, Part part, const Pose& pose);
    // Returns the tree of their boxes.
    BoxTree find_neighbours(std::span<const std::uint32_t> group);

    std::vector<Part> parts_;  // in order of solid
    std::vector<std::uint32_t> still_, moving_;
    Colliders colliders_;
    BoxTree still_tree_, moving_tree_;  // of all that each part can ever cover
    std::vector<Wall> walls_;
};

// All the places where a solid can ever be.
Aabbd all_places(const SolidDef& solid);

}  // namespace wobble::physics
