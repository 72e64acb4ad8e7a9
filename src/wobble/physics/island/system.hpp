#pragma once

#include <wobble/physics/island/depenetration.hpp>
#include <wobble/physics/island/forces.hpp>
#include <wobble/physics/island/guards.hpp>
#include <wobble/physics/island/joints.hpp>
#include <wobble/physics/solver/row_solver.hpp>

namespace wobble::physics {

// A soft body's bounce, from touch-down to lift-off. Its springs alone would keep most of the energy as a wobble.
struct Rebound {
    PairId id;
    std::array<Twist, 2> arrival;  // each side's motion as a whole at touch-down
    Vec2d offset;                  // m from the second side's centre to the first's, then
    Vec2d impulse;                 // N s on the first side so far
    std::array<Vec2d, 2> arms;     // of the contacts from each side's centre, weighted by their impulses
    double weight = 0;
    double speed = -never;        // m/s: the fastest that they have parted at
    double age = 0, slowing = 0;  // s since touch-down, and since that speed last rose
    double idle = 0;              // s since it last bore a load
    double escrow = 0;            // J of heat since touch-down that are not booked yet, since the bounce may need them
    double most_escrow = 0;
    bool done = false;
};

// What outlives an island, for the next that its bodies are in. Each list is in order of body.
struct Inheritance {
    ContactCache contacts;
    std::vector<GuardLoad> guards;
    std::vector<Rebound> rebounds;
};

// An island's equations of motion, which either solver can step.
struct System {
    System(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance);

    bool has_rows() const { return !rows.empty() || !plates.empty(); }
    std::size_t row_count() const { return rows.size() + plates.row_count(); }
    bool solve(const RowSolver::Request& request) { return solver.solve(nodes, rows, plates, request); }
    // Takes the impulses of the stage in hand back out of the velocities.
    void undo_impulses();

    Nodes nodes;
    std::vector<Row> rows;  // the joints'; and during an exact substep the contacts', the guards', and any push-outs
    Members members;
    Pace pace;
    Forces forces;
    Joints joints;
    Plates plates;  // the stiff ones
    Guards guards;
    Contacts contacts;
    Depenetration depenetration;
    std::vector<Rebound> rebounds;
    RowSolver solver;
    Relaxation relaxation;  // empty unless the last step was relaxed

    std::vector<Twist> accelerations;  // by node, at the end of the frame
    Tally tally;
    double time = 0;                                 // s
    double mass = 0;                                 // kg that can move
    double mobility = 0;                             // 1/kg: of a typical free node
    double mass_ratio = 0;                           // of its heaviest node to a typical one
    double smallest_size = never, typical_size = 0;  // m: of its members' features
    bool forces_are_stale = true;
    bool was_kicked = true;    // its velocities have been set without regard to its joints
    bool approximate = false;  // in this frame
};

}  // namespace wobble::physics
