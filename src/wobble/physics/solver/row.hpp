#pragma once

#include <array>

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
};

// What a row is for, which decides the bounds on its impulse.
enum class Role : std::uint8_t {
    joint,     // C = 0, or as near as its stiffness holds it
    stop,      // C >= 0: a limit, a guard or a slack joint
    contact,   // a stop that can rub and bounce
    friction,  // no slip across the normal, up to the coefficient times the push of the rows before it
    brake,     // C does not change, up to a fixed force: dry friction in a joint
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
    bool measures_position() const { return role != Role::friction && role != Role::brake && role != Role::sway; }

    double rate(const std::vector<Twist>& velocity) const {
        double sum = dot(gradient[0], velocity[nodes[0]]) + dot(gradient[1], velocity[nodes[1]]);
        if (count > 2) sum += dot(gradient[2], velocity[nodes[2]]);
        return sum;
    }
    double residual(const Nodes& all) const { return rate(all.velocity) + bias + compliance * impulse; }
    void push(Nodes& all, double change) {
        impulse += change;
        for (int i = 0; i < count; ++i) all.velocity[nodes[i]] += all.inverse_mass[nodes[i]] * gradient[i] * change;
    }
};

// Works out a row's error, gradient and mobility at the nodes' present positions.
void linearise(Row& row, const Nodes& nodes);

// C after h seconds at the present velocities.
double error_after(const Row& row, const Nodes& nodes, double h);

// d²C/dt² from the explicit forces alone, at a fixed gradient.
double free_acceleration(const Row& row, const Nodes& nodes);

// The part of dC/dt that comes from nodes that move as they are told to.
double imposed_rate(const Row& row, const Nodes& nodes);

}  // namespace wobble::physics
