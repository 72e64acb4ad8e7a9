#pragma once

#include <wobble/physics/island/pace.hpp>
#include <wobble/physics/island/soft_forces.hpp>
#include <wobble/physics/solver/row.hpp>

namespace wobble::physics {

// m: the length of a link's path from its first pulley to its last.
double between_pulleys(const JointProperties& properties);

// The row that measures a link's length, less its rest length at this time.
Row gauge_of(const Model& model, const Members& members, const Link& link, double time);

// All of an island's explicit forces: gravity and other fields, springs, pressure, pushes and motors.
class Forces {
public:
    // In watts.
    struct Power {
        double supplied = 0;  // by pushes, motors and drives
        double lost = 0;      // as heat
    };

    Forces(const Model& model, const Members& members, const Pace& pace);
    void read_pushes(const Model& model, const Members& members);

    // Fills in the nodes' forces. `velocity`: the best guess at theirs. `h`: the longest substep that will use them.
    // Heat is kept apart for power() only if `tallies_heat`.
    void apply(const StepContext& context, const Members& members, Nodes& nodes, std::span<const Twist> velocity,
               double time, double h, bool tallies_heat);
    // The same while relaxation works out gravity, drag and grouped bodies' forces. It touches only `watched`, which
    // must hold every node that each_particular_node() visits.
    void apply_particular(const StepContext& context, const Members& members, Nodes& nodes,
                          std::span<const Node> watched, double time, double h);
    std::vector<SoftGroup> sort_into_groups(const Model& model, Members& members) {
        return soft_.sort_into_groups(model, members);
    }
    template <class Visit>
    void each_particular_node(const Members& members, const Nodes& nodes, Visit visit) const {
        for (Node node = 1; has_fields_ && node < nodes.size(); ++node) visit(node);
        soft_.each_ungrouped_node(visit);
        for (const LinkSpring& spring : springs_)
            visit(spring.gauge.anchors[0].node), visit(spring.gauge.anchors[1].node);
        for (const Push& push : pushes_) visit(push.at.node);
        for (const int motor : motors_) {
            for (Node node = members[motor].first; node < members[motor].end(); ++node) visit(node);
        }
    }
    // Of the forces last applied, at the nodes' present velocities.
    Power power(const Members& members, const Nodes& nodes) const;
    // Lets springs yield and tear. Returns the energy that this takes.
    double give_way(Model& model, const Members& members, const Nodes& nodes, double time);

    // Whether the forces change as the nodes move, and whether any makes heat.
    bool vary() const { return resists_ || !soft_.empty() || !springs_.empty() || !motors_.empty() || uses_arms_; }
    bool resist() const { return resists_; }
    bool is_plastic() const { return plastic_; }
    BodyId softened() const { return soft_.softened(); }
    std::size_t bytes() const { return soft_.bytes() + springs_.size() * sizeof(LinkSpring); }

private:
    struct LinkSpring {
        Row gauge;
        int link;  // among the island's
        double damping;
    };
    struct Push {
        Anchor at;
        Vec2d force;
    };
    struct Effort {
        Node node;
        Twist force;
    };

    void add_particular(const StepContext& context, const Members& members, const Nodes& nodes,
                        const ForceArrays& arrays, double time, double h, bool ungrouped);
    void apply_fields(const Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays,
                      double h) const;
    void pull_links(Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays, double time);
    void turn_motor(const Body& body, const Member& member, const Nodes& nodes, std::span<const Twist> velocity,
                    double h);

    SoftForces soft_;
    std::vector<LinkSpring> springs_;
    std::vector<Push> pushes_;
    std::vector<int> motors_;  // members
    std::vector<Effort> efforts_;
    std::vector<Twist> resistance_;
    double drive_power_ = 0;  // W that changing rest lengths put into springs
    bool resists_ = false, has_fields_ = false, uses_arms_ = false, plastic_ = false;
};

}  // namespace wobble::physics
