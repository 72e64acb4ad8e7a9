#pragma once

#include <wobble/physics/island/members.hpp>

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

    void apply(const ForceArrays& arrays, const Workers& workers) const;
    // Lets springs yield and tear. Returns the energy that this takes.
    double give_way(Model& model, const Members& members, const Nodes& nodes);

    bool empty() const { return bodies_.empty(); }
    bool resists() const { return resists_; }
    bool is_plastic() const { return !plastic_.empty(); }
    // A body whose pressure, shape stiffness or `settle` is more than the substeps can follow, and has been lowered.
    BodyId softened() const { return softened_; }
    std::size_t bytes() const;

private:
    struct Spring {
        Node a, b;
        double rest;  // m
    };
    struct Mass {
        double mass, pivot_share;
    };
    struct SoftBody {
        Node first = ground, count = 0;
        Range springs, outline;
        std::uint32_t first_point = 0;  // into `masses_` and `arms_`
        int pins = 0;
        bool slack = false;
        double stiffness = 0, damping = 0;
        double bulk = 0, rest_area = 0;  // N/m^3: the bulk over the rest area; m^2
        double shape = 0;                // 1/s^2
        double settle = 0;               // 1/s
    };

    void pull(const SoftBody& body, const ForceArrays& arrays) const;
    void press(const SoftBody& body, const ForceArrays& arrays) const;
    void match_shape(const SoftBody& body, const ForceArrays& arrays) const;
    void settle(const SoftBody& body, const ForceArrays& arrays) const;

    std::vector<SoftBody> bodies_;
    std::vector<Spring> springs_;
    std::vector<Node> outlines_;
    std::vector<Mass> masses_;
    std::vector<Vec2d> arms_;
    std::vector<std::array<int, 2>> plastic_;  // members, each with its index in `bodies_`
    bool resists_ = false;
    BodyId softened_ = BodyId::none;
};

}  // namespace wobble::physics
