#pragma once

#include <array>
#include <span>
#include <utility>

#include <wobble/physics/material.hpp>
#include <wobble/physics/solver/nodes.hpp>

namespace wobble::physics {

// What a row measures. Each is a length C, in metres, which is 0 where the row wants it.
enum class Gauge : std::uint8_t {
    distance,  // between two anchors
    hollow,    // the same within an arc that runs between the directions `via`, and goes on along its tangents
    line,      // from an anchor to the line through two others
    axis,      // between two anchors, along a fixed direction
    pulley,    // from two anchors to the fixed points `via`
    area,      // of a triangle, over a length of its own
    slide,     // between two anchors, along the direction `via[0]` in the second's own axes
    turn,      // the anchors' angles, weighted by the first three numbers in `via`. `scale` is a lever
    wrap,  // the rope from the second anchor to the first, on wheels of the radii `via[0]`, near the direction `via[1]`
};

// What a row is for, which decides the bounds on its impulse.
enum class Role : std::uint8_t {
    joint,     // C = 0, or as near as its stiffness holds it
    stop,      // C >= 0: a limit, a guard or a slack joint
    contact,   // a stop that can rub and bounce
    friction,  // no slip across the normal, up to the coefficient times the push of the rows before it
    brake,     // C does not change, up to a fixed force: dry friction in a joint
    motor,     // C changes at `rest_rate`, up to a fixed force
    hand,      // a joint of bounded force, whose work is the user's
    push_out,  // opens a stop that is overlapped, and leaves no velocity
    sway,      // damps a taut joint's turning, where the substep is too long to follow it
};

// Every constraint has this form. Its residual, in m/s, is  r = J v + bias + compliance * impulse,  and it is solved
// when r = 0, or when its impulse is at the bound that r presses it against.
struct Row {
    static constexpr int most_nodes = 3;

    // What the solver reads.
    int count = 2;  // of nodes
    std::array<Node, most_nodes> nodes{};
    std::array<Twist, most_nodes> gradient{};  // J
    bool sited = false;                        // one of them is a site
    double mobility = 0;                       // J W Jᵀ, in 1/kg
    double bias = 0, compliance = 0;
    double impulse = 0, low = 0, high = 0;  // N s
    double spent = 0;                       // N s in the substep's earlier stage; bounds are on the sum
    Role role = Role::joint;
    int normals = 0;      // friction: how many rows before it press the surfaces together
    double friction = 0;  // the coefficient

    // What it measures.
    Gauge gauge = Gauge::distance;
    std::array<Anchor, most_nodes> anchors{};
    std::array<Vec2d, 2> via{};  // the pulleys; the axis; or the arc's ends
    double rest = 0;             // what is taken off the measure
    double scale = 1;            // what the difference is multiplied by; negative for an upper limit
    double radius = 0;           // m from the first anchor to the surface that touches

    // How it behaves.
    double stiffness = rigid, damping = 0;  // N/m, N s/m
    double strength = never;                // N
    double rest_rate = 0;                   // m/s at which a drive changes `rest`
    double bounce = 0;
    double sliding = 0, sticking = 0;  // coefficients of friction

    // How it stands.
    double error = 0;     // C, when it was last linearised
    double span = 0;      // m between a distance's anchors, then
    double force = 0;     // N over the last substep, and so the guess for the next. Positive raises C
    double held = 0;      // N that it bore when it was last in place
    double taut = 0;      // N of tension that sway rows are to allow for
    double goal = 0;      // for C at the end of the substep
    double speed = 0;     // dC/dt at the start of a stage, for the ledger
    double driven = 0;    // the part of that which is imposed
    double work = 0;      // J that it has done in this substep
    int source = -1;      // the contact or guard that it was made from
    bool hard = false;    // a contact whose impacts take no time
    bool struck = false;  // it was found to close in this substep
    bool hit = false;     // in the impact being resolved
    bool mends = false;   // it is out of place, and is being brought back

    bool is_rigid() const { return stiffness == rigid; }
    bool is_one_sided() const { return role == Role::stop || role == Role::contact || role == Role::push_out; }
    bool measures_position() const {
        return role != Role::friction && role != Role::brake && role != Role::motor && role != Role::sway;
    }

    // Calls visit(node, gradient) for each node that it pushes, with sites replaced by what they follow.
    template <class Visit>
    void each_node(const Nodes& all, Visit visit) const {
        for (int i = 0; i < count; ++i) sited ? all.spread(nodes[i], gradient[i], visit) : visit(nodes[i], gradient[i]);
    }
    double rate(const Nodes& all) const { return rate(all, all.velocity); }
    double rate(const Nodes& all, const std::vector<Twist>& velocity) const {
        if (sited) [[unlikely]]
            return rate_of_sites(all, velocity.data());
        double sum = dot(gradient[0], velocity[nodes[0]]) + dot(gradient[1], velocity[nodes[1]]);
        if (count > 2) sum += dot(gradient[2], velocity[nodes[2]]);
        return sum;
    }
    double residual(const Nodes& all) const { return rate(all) + bias + compliance * impulse; }
    void push(Nodes& all, double change) {
        impulse += change;
        each_node(all, [&](Node node, Twist along) { all.velocity[node] += all.inverse_mass[node] * along * change; });
    }
    double rate_of_sites(const Nodes& all, const Twist* velocity) const;
};

// The same as Row::each_node(), with each node once. It lasts until the next call.
std::span<const std::pair<Node, Twist>> merged_gradient(const Row& row, const Nodes& nodes);

// Works out a row's error, gradient and mobility at the nodes' present positions.
void linearise(Row& row, const Nodes& nodes);

// C after h seconds at the present velocities.
double error_after(const Row& row, const Nodes& nodes, double h);

// d²C/dt² from the explicit forces alone, at a fixed gradient.
double free_acceleration(const Row& row, const Nodes& nodes);

// The part of dC/dt that comes from nodes that move as they are told to.
double imposed_rate(const Row& row, const Nodes& nodes);

}  // namespace wobble::physics
