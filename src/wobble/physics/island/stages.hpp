#pragma once

#include <wobble/physics/island/system.hpp>

// What each stage of a substep asks of the rows. The exact solver uses all three stages; beside relaxation, joints
// have only the first.
namespace wobble::physics {

struct StageContext {
    double h = 0;          // s: the substep
    double span = 0;       // s over which a force makes this stage's impulse
    double mass = 0;       // kg: the island's
    double tolerance = 0;  // m/s
    double slop = 0;       // m: a row that is no further out is in place
    double mending = 0;    // m/s at which an overlap opens
    // N s: the most that a row may exert in a substep while it imposes motion. It is enough for any scene that can be
    // solved, and lets one that cannot end gently.
    double strength = 0;

    StageContext() = default;
    // `fastest`: in m/s, of any point.
    StageContext(const System& system, double step, double share, double fastest);

    RowSolver::Request request(bool of_positions) const { return {mass, tolerance, of_positions ? h : 0}; }
};

// Whether a contact bore a load in the last substep.
inline bool is_loaded(const Row& row) { return row.force * row.mobility > 0.01; }

// Whether a stop or contact holds its nodes now, without a bounce.
inline bool supports(const Row& row, const StageContext& stage) {
    return row.is_one_sided() && row.error < stage.slop && (row.bounce == 0 || is_loaded(row));
}

// dC/dt, with any drive.
inline double relative_rate(const Row& row, const Nodes& nodes) { return row.rate(nodes) - row.scale * row.rest_rate; }

// The part of that which is imposed: an impulse times minus this is work done on the island.
inline double driven_rate(const Row& row, const Nodes& nodes) {
    return imposed_rate(row, nodes) - row.scale * row.rest_rate;
}

// At fixed positions: joints hold, and supports and hits do not close. When it `expands`, each hit gives back its
// bounce times the impulse that it has now.
void aim_impact(System& system, const StageContext& stage, bool expands);

// C reaches its goal at the end of the substep. Appends any push-outs and sway rows, and says whether
// anything is being mended.
bool aim_positions(System& system, const StageContext& stage);

// False if the rows' curvature kept them from settling. They are then solved without it, which always has an answer,
// and what that leaves is mended later.
bool solve_positions(System& system, const StageContext& stage);

// Once the nodes have moved: dC/dt is 0 on joints, and on stops that pushed. Linearises the rows afresh.
void aim_velocities(System& system, const StageContext& stage);

// A taut joint is a stiff spring sideways, of tension / length. This is the most that any node would swing on it in a
// substep, in radians; Verlet is stable below 2. `span` above 0 reads the impulses in hand, not the last forces.
double tension_phase(const System& system, double h, double span = 0);

// Marks the joints at nodes that would swing by more than a radian, for aim_positions() to give them sway rows, and
// unmarks the rest. Those make the sideways force implicit (Tournier and others, 2015), which is stable at any load.
void steady_taut_joints(System& system, double h, double span = 0);

// m/s: the fastest point of the island, and the fastest as seen from its first node; each with what the forces can add
// in h seconds.
std::array<double, 2> top_speeds(const Nodes& nodes, double h);

}  // namespace wobble::physics
