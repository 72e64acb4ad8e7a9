#pragma once

#include <wobble/physics/relaxation/hull_lanes.hpp>
#include <wobble/physics/relaxation/soft_group.hpp>
#include <wobble/physics/solver/strut.hpp>

namespace wobble::physics {

// Steps nodes and solves rows by the ten thousand, approximately: one vector pass a substep, in floats, from the last
// impulses. A contact's gradient stays as it was packed. While an island is relaxed this holds its motion, and the
// nodes are a copy.
class Relaxation {
public:
    // How far loads would press rows out of place were it not for their slow impulses, as shares of their size.
    struct Sag {
        double typical = 0, worst = 0;
        double deepest = 0;  // m that any contact is in by
    };
    // A slow vibration is damped by what `leaked` is above `mended`, and fed at half the rate of following.
    struct Gains {
        double mended = 0;     // β: the share of an error that a substep closes
        double leaked = 0;     // γ: the share of an impulse that leaks toward the slow one
        double following = 0;  // 1/s, of the slow impulses

        bool operator==(const Gains&) const = default;
    };
    struct Settings {
        double h = 0;             // s: the substep
        double feature_size = 0;  // m: of a typical body
        Gains gains;
        double strength = 0;  // m/s^2: the most that opening an overlap may accelerate a typical node by
        Vec2d gravity;
        double drag = 0;  // 1/s
    };

    // The motion, in relaxation.cpp.

    // Drops every row but the hulls', and counts movement from where the nodes are now. Nodes that are new bring their
    // velocities.
    void restart(const Nodes& nodes, const Settings& settings);
    // Before the kick, while the velocities hold no guess at the rows' impulses.
    void rebound(const Kernels& kernels, const Workers& workers);
    // Verlet's kick,  v += h W f,  with the rows' last impulses.
    void kick(const Kernels& kernels, const Workers& workers);
    void pass(const Kernels& kernels, const Workers& workers) { run(Pass::position, kernels, workers); }
    // What may read or change the motion after a drift, besides soft forces.
    enum class Next : std::uint8_t { kick, settle, anything };
    // q += h v
    void drift(const Kernels& kernels, const Workers& workers, Next next);
    // Ends an interval of this many seconds: takes out the velocity that only closed errors.
    void settle(double interval, const Kernels& kernels, const Workers& workers);
    void apply_soft_forces(const Kernels& kernels, const Workers& workers);
    // Copies the motion to some of the nodes, or to all. At the end of a frame there are `accelerations` to fill in,
    // and the velocities get their last half kick; both are right for nodes that nothing else acts on.
    void store(Nodes& nodes, std::span<const Node> some);
    void store(Nodes& nodes, const Kernels& kernels, const Workers& workers, std::span<Twist> accelerations = {});

    Twist velocity(Node node) const { return as_twist(motion_[node].velocity); }
    // Between kick() and drift(): the velocity without the rows' impulses, and a change that is not the rows' doing.
    Twist free_velocity(Node node) const { return as_twist(push_[node].reaction); }
    void deflect(Node node, Twist change);
    // At other times.
    void add_velocity(Node node, Twist change);
    // What gravity, drag and soft forces, and what the rows, add to a node's velocity in a substep.
    Twist pull(Node node) const { return as_twist(push_[node].kick) - velocity(node) * (settings_.drag * settings_.h); }
    Twist reaction(Node node) const { return as_twist(push_[node].reaction); }
    // m: a bound on how far any point has gone since reset_travel(), and may in this many more seconds.
    double travel(double seconds) const { return travel_ + fastest_ * seconds; }
    double fastest() const { return fastest_; }  // m/s: likewise
    void reset_travel() { travel_ = 0; }
    // Whether the rows have grown too sparse, or the nodes gone too far for floats, since the last restart.
    bool is_worn() const;
    void wear_out() { intervals_ = std::numeric_limits<int>::max() / 2; }

    // Contacts, in contact_lanes.cpp. Each span is those of one pair.

    PackSettings pack_settings(double interval) const;
    // A vertex that still meets the same edge keeps its lane, with all that it carries, so the old contact is left with
    // nothing. place() gives lanes to the rest.
    void pass_on_lanes(std::span<Contact> old, std::span<Contact> found) const;
    void place(const Nodes& nodes, std::span<Contact> contacts, bool steered);
    // Once after each place(), since it adds to what a lane holds. Pairs may be filled at once, on several threads.
    // Returns whether any of them is to rebound.
    bool fill(const Nodes& nodes, std::span<const Contact> contacts, const MixedSurface<double>& surface,
              const PackSettings& pack);
    void remove(const Contact& contact);
    // Before anything is filled, once lanes have been taken.
    void add_spares();
    // Gives a contact its force and gap, and adds its impulse since the last clear_impulses().
    void read(Contact& contact) const;
    void clear_impulses(const Contact& contact);
    void clear_impulses(const Workers& workers);
    void expect_rebounds(bool expects = true) { rebounds_ = expects; }

    // Meshes and guards, in strut_lanes.cpp. Each is known by its index in the lists that are given.

    void add_struts(const Nodes& nodes, std::span<const Strut> struts, bool steered);
    void clear_guards();
    void add_guard(const Nodes& nodes, const Strut& limit, std::uint32_t index, bool steered);
    void add_guard(const Nodes& nodes, const Cell& cell, std::uint32_t index, bool steered);
    // N with which a strut now pulls.
    double tension(std::span<const Strut> struts, std::size_t index) const {
        const LaneId lane = index < strut_lanes_.size() ? strut_lanes_[index] : no_lane;
        if (lane < not_a_rod) return -rods_[lane](rods_[lane].block.impulse) * per_step_;
        if (lane == no_lane) return -struts[index].force * struts[index].scale();
        const auto slot = struts_[lane - not_a_rod];
        return -slot(slot.block.impulse) * per_step_ * slot(slot.block.way);
    }
    void read_struts(std::span<Strut> struts) const;
    void read_guards(std::span<Strut> limits, std::span<Cell> cells) const;

    // Between substeps: drops what the contacts bear above their slow impulses.
    void shed_impact(const Kernels& kernels, const Workers& workers);
    // Once rows have been added or removed.
    void warm_start(const Kernels& kernels, const Workers& workers);
    Sag sag(const Workers& workers);

    double step() const { return settings_.h; }
    const Gains& gains() const { return settings_.gains; }
    Node node_count() const { return node_count_; }
    bool has_contacts() const { return pairs_.size() + edges_.size() + hulls.size() > 0; }
    bool empty() const {
        return !has_contacts() && rods_.size() + struts_.size() + limits_.size() + cells_.size() == 0;
    }
    std::size_t bytes() const;

    std::vector<SoftGroup> soft_groups;
    HullLanes hulls;

private:
    static constexpr LaneId not_a_rod = 1U << 31;  // a bit that no_lane has already

    struct Placed {
        std::uint32_t index;
        LaneId lane;
    };

    static Twist as_twist(Quad quad) { return {{quad.x, quad.y}, quad.angle}; }
    // The ground, for a node that stays where it is.
    Node moving(Node node, bool steered) const { return steered || motion_[node].velocity.weight > 0 ? node : ground; }
    // m/s. It takes gravity to make a pile.
    float slowest_rebound() const {
        return static_cast<float>(std::min(1.0, 2.5 * settings_.feature_size) *
                                  std::clamp(length(settings_.gravity) / 5, 0.02, 1.0));
    }
    Twist moved(Node node) const { return as_twist(motion_[node].moved); }
    double lead_of(const Nodes& nodes, const Contact& contact, double load, const PackSettings& pack) const;
    bool fill_pair(const Nodes& nodes, const Contact& first, const Contact* second, const MixedSurface<float>& surface,
                   const PackSettings& pack);
    bool fill_edge(const Nodes& nodes, const Contact& contact, const MixedSurface<float>& surface,
                   const PackSettings& pack);
    template <class Block>
    LaneId add_strut(Colours<Block>& colours, const Nodes& nodes, const Strut& strut, bool steered);
    // Calls visit(blocks) for each kind of contact.
    template <class Visit>
    void each_contact_span(const Workers& workers, Visit visit) {
        pairs_.each_span(workers, visit);
        hulls.each_span(workers, visit);
        edges_.each_span(workers, visit);
    }
    void leap(decltype(Kernels::kick) kernel, const Workers& workers);
    // Turns the reaction into the free velocity, or back.
    void exchange_reaction(const Workers& workers);
    // True if anything rebounded with more than `lively_bounce`.
    bool run(Pass kind, const Kernels& kernels, const Workers& workers, double interval = 0, float lively_bounce = 1);

    // By node, and then for the spares.
    std::vector<NodeMotion> motion_;
    std::vector<NodePush> push_;  // with the free velocity for its reaction, while `holds_free_`
    std::vector<Quad> stored_;    // how far it had moved when that was last copied to the nodes, and its reach
    std::vector<std::pair<Node, Quad>> held_;  // the nodes that do not fall, and room for their velocities
    Colours<PairBlock> pairs_;
    Colours<EdgeBlock> edges_;
    Colours<RodBlock> rods_;
    Colours<StrutBlock> struts_, limits_;
    Colours<CellBlock> cells_;
    std::vector<LaneId> strut_lanes_;  // by strut
    std::vector<Placed> placed_limits_, placed_cells_;
    Settings settings_;
    float per_step_ = 0;  // 1 / h
    Node node_count_ = 0;
    double travel_ = 0, fastest_ = 0, furthest_ = 0;  // m, m/s, and m since the restart
    int intervals_ = 0;                               // likewise
    bool has_turning_nodes_ = false;
    bool rebounds_ = false, holds_free_ = false;
    bool owes_drift_ = false;  // it is left for the kick to do in the same pass
};

// In metres: a gap wider than this may close in one substep.
inline double relaxed_band(double feature_size) { return std::min(1e-3, 2.5e-3 * feature_size); }

}  // namespace wobble::physics
