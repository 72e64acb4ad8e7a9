#pragma once

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {

// Where a joint's results go: a body's joint, or a link if `body` is negative.
struct JointSource {
    int body = -1, index = -1;
};

// A joint that is solved on its own, in double precision.
struct Tie {
    JointSource source;
    Node a = 0, b = 0;
    Elasticity elasticity;
    double plain_length = 0, dent = 0;
    Drive<double> drive;
    std::vector<Vec2d> over;
    bool softened = false;
    bool has_driven_end = false;

    bool chained = false, torn = false;
    double force = 0;
    double reached = 0, last_stretching = 0;  // m: see the damper kernel

    bool is_plain_rod() const {
        return elasticity.stiffness == rigid && !elasticity.slack && over.empty() && drive.amplitude == 0 &&
               plain_length > 0 && !has_driven_end;
    }
};

// A region's links, which are few and are what experiments measure, and those of its bodies' joints that the vector
// kernels cannot serve: on driven points, whose work must be tallied, or in chains.
class Ties {
public:
    void add(const Stage& stage, Tie tie);
    // Finds the runs of rods that meet at the marked nodes, which are counted from `first_node`.
    void find_chains(const std::vector<bool>& joins_two_rods, Node first_node);

    void pull(const Stage& stage, Tally& tally);
    void constrain(const Stage& stage, Tally& tally, bool backward);
    // True if one has torn.
    bool publish(Model& model) const;
    void hand_back(const Nodes& nodes, Model& model) const;

private:
    // Rods end to end. One pass over them would let a heavy load stretch them, so they are solved together.
    struct Chain {
        std::vector<Node> nodes;
        std::vector<int> ties;
    };
    struct Row {
        Vec2d span;
        double old_error, inverse_pivot, upper, pull, total;
    };

    void solve(const Stage& stage, const Chain& chain);

    std::vector<Tie> ties_;
    std::vector<Chain> chains_;
    std::vector<Row> rows_;
};

// The share of the new stretching that a damper acts on, given c h / m. A half is the trapezoid rule, which is exact
// to second order; a heavy damper would ring with that.
inline double damper_implicitness(double strength) { return (1 + 2 * strength) / (2 + 2 * strength); }

// The share of a rod's correction that a spring of this k h^2 / m makes.
inline double firmness_of(double strength, double recovered) {
    return strength == rigid ? 1 : strength / (strength + recovered);
}

}  // namespace wobble::physics
