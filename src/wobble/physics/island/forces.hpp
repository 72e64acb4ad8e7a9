#pragma once

#include <wobble/physics/island/fluids.hpp>
#include <wobble/physics/island/force_laws.hpp>
#include <wobble/physics/island/pace.hpp>
#include <wobble/physics/island/plates.hpp>
#include <wobble/physics/island/soft_forces.hpp>
#include <wobble/physics/solver/row.hpp>

namespace wobble::physics {

// All of an island's explicit forces: gravity and other fields, springs, pressure, soft plates, fluids, laws, pushes
// and motors.
class Forces {
public:
    // In watts.
    struct Power {
        double supplied = 0;  // by pushes, motors, drives, laws and lift
        double lost = 0;      // as heat
    };

    Forces(Model& model, const Members& members, const Pace& pace);
    void begin_frame(Model& model, const Members& members) { fluids_.begin_frame(model, members); }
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
        const auto visit_member = [&](int member) {
            for (Node node = members[member].first; node < members[member].end(); ++node) visit(node);
        };
        std::ranges::for_each(motors_, visit_member);
        fluids_.each_member(visit_member);
        laws_.each_node(members, visit);
        plates_.each_node(visit);
    }
    // Of the forces last applied, at the nodes' present velocities.
    Power power(const Members& members, const Nodes& nodes) const;
    // Lets springs yield and tear. Returns the energy that this takes.
    double give_way(Model& model, const Members& members, const Nodes& nodes, double time);

    // Whether the forces change as the nodes move, and whether any makes heat.
    bool vary() const {
        return resists_ || !soft_.empty() || !springs_.empty() || !motors_.empty() || uses_arms_ || !plates_.empty() ||
               adapts();
    }
    // Whether any has a stiffness that is known only as it acts, and what those need over about the next h seconds.
    bool adapts() const { return !laws_.empty() || !fluids_.empty(); }
    Demand demand(const Nodes& nodes, double h);
    const ForceLaws& laws() const { return laws_; }
    bool resist() const { return resists_ || !fluids_.empty(); }
    bool is_plastic() const { return plastic_; }
    BodyId softened() const { return soft_.softened(); }
    std::size_t bytes() const { return soft_.bytes() + plates_.bytes() + springs_.size() * sizeof(LinkSpring); }

private:
    struct LinkSpring {
        Row gauge;
        int link;  // among the island's
        int span;
        double stiffness, damping;
    };
    struct Push {
        Anchor at;
        Vec2d force;
    };

    void add_particular(const StepContext& context, const Members& members, const Nodes& nodes,
                        const ForceArrays& arrays, double time, double h, bool ungrouped);
    void apply_fields(const Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays,
                      double h) const;
    void pull_links(Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays, double time);
    void turn_motor(const Body& body, const Member& member, const Nodes& nodes, std::span<const Twist> velocity,
                    double h);

    SoftForces soft_;
    Plates plates_;
    Fluids fluids_;
    ForceLaws laws_;
    std::vector<LinkSpring> springs_;
    std::vector<Push> pushes_;
    std::vector<int> motors_;  // members
    std::vector<AppliedForce> applied_;
    std::vector<Twist> resistance_;
    double drive_power_ = 0;  // W that changing rest lengths put into springs
    bool resists_ = false, has_fields_ = false, uses_arms_ = false, plastic_ = false;
};

}  // namespace wobble::physics
