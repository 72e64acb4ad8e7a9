#pragma once

#include <wobble/physics/island/members.hpp>
#include <wobble/physics/relaxation/soft_group.hpp>

namespace wobble::physics {

// Where explicit forces are read from and added to.
struct ForceArrays {
    const Twist* position;
    const Twist* velocity;  // as near as is known at the same instant
    Twist* force;
    Twist* resistance;  // the part that turns motion into heat; it may be `force` itself
};

// The forces within soft bodies: springs and dampers, pressure, shape matching and `settle`.
class SoftForces {
public:
    SoftForces(const Model& model, const Members& members);

    // `ungrouped`: only for the bodies that sort_into_groups() left out.
    void apply(const ForceArrays& arrays, const Workers& workers, bool ungrouped) const;
    // Groups the bodies that are alike, so that relaxation can work out their forces, and marks those members.
    std::vector<SoftGroup> sort_into_groups(const Model& model, Members& members);
    // Calls visit(node) for each node of the other bodies.
    template <class Visit>
    void each_ungrouped_node(Visit visit) const {
        for (const std::uint32_t index : ungrouped_) {
            for (Node i = 0; i < bodies_[index].pattern.point_count; ++i) visit(bodies_[index].first + i);
        }
    }
    // Lets springs yield and tear. Returns the energy that this takes.
    double give_way(Model& model, const Members& members, const Nodes& nodes);

    bool empty() const { return bodies_.empty(); }
    bool resists() const { return resists_; }
    bool is_plastic() const { return !plastic_.empty(); }
    // A body whose pressure, shape stiffness or `settle` is more than the substeps can follow, and has been lowered.
    BodyId softened() const { return softened_; }
    std::size_t bytes() const;

private:
    struct SoftBody {
        int member = 0;
        Node first = ground;
        std::uint32_t first_spring = 0, first_corner = 0, first_point = 0;
        law::SoftPattern pattern;  // without its pointers
        law::SoftConstants<double> constants{};
    };
    struct Mass {
        double mass, pivot_share;
    };
    struct Points;

    law::SoftPattern pattern_of(const SoftBody& body) const;
    Points points_of(const SoftBody& body, const ForceArrays& arrays) const;

    std::vector<SoftBody> bodies_;
    std::vector<std::array<std::uint32_t, 2>> springs_;  // points of each body
    std::vector<double> rests_;                          // m
    std::vector<std::uint32_t> outlines_;
    std::vector<Mass> masses_;
    std::vector<Vec2d> arms_;
    std::vector<std::uint32_t> plastic_, ungrouped_;  // into `bodies_`
    bool resists_ = false;
    BodyId softened_ = BodyId::none;
};

}  // namespace wobble::physics
