#pragma once

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {

// All that acts on a region's bodies from outside: pushes, motors, driven pins, the hand and the central force.
class Drivers {
public:
    void add(const Model& model, std::uint32_t index, const Member& member);
    // Takes up a change in a member's pushes, in the middle of the substep that is under way.
    void update_pushes(const Stage& stage, const Member& member);
    void hold(const Member* member, int point);

    void apply_forces(const Stage& stage, Range nodes, Node centre);
    bool has_pins() const { return !pins_.empty(); }
    void move_pins(const Stage& stage);

    // The work of the last forces over the half of the substep before its start, or over the whole once it is taken.
    double work_before(const Nodes& nodes, double h) const;
    double take_work(const Nodes& nodes, double h);

private:
    struct Push {
        Node node;
        Vec2d acceleration;
    };
    struct Pin {
        Node node;
        Vec2d home;
        Drive<Vec2d> drive;
    };
    // A force that has been applied, kept until its work is known.
    struct Effort {
        Node node;
        Vec2d impulse;  // kg m: force * h^2
        Vec2d step_before;
    };

    void exert(const Stage& stage, Node node, Vec2d acceleration, double share);
    void turn(const Stage& stage, const Member& motor);
    void pull_to_hand(const Stage& stage);

    std::vector<Push> pushes_;
    std::vector<Pin> pins_;
    std::vector<std::uint32_t> motors_;  // members
    std::vector<Effort> efforts_;
    Node held_ = scenery_node;
    int held_body_ = 0;
};

}  // namespace wobble::physics
