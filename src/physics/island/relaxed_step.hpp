#pragma once

#include <wobble/physics/island/stages.hpp>

namespace wobble::physics {

// What relaxation remembers from one frame to the next.
struct RelaxedMemory {
    Relaxation relaxation;
    double closing_speed = 0;  // m/s: the fastest that anything was closing on a neighbour at
    int doublings = 0;         // of the substeps, for heavy loads
    int easy_frames = 0;       // in a row, in which half as many would have done
    bool is_packed = false;
};

// Steps an island that is too large to solve exactly, by leapfrog. Contacts, guards and large meshes are relaxed; all
// other joints are still solved to a tolerance.
class RelaxedStep {
public:
    RelaxedStep(const StepContext& context, System& system, RelaxedMemory& memory);

    // To the end of the frame, which is this many seconds away.
    void run(double seconds);

    int substeps() const { return substeps_; }
    double detection_ms() const { return detection_ms_; }

private:
    void find_contacts(double interval);
    void pack(double interval);
    void substep(bool ends_interval);
    void solve_joints();
    void turn_bodies();
    void read_back();
    void shift_velocities(double half_steps);
    void adapt_substeps(Relaxation::Sag sag);

    const StepContext& context_;
    System& system_;
    RelaxedMemory& memory_;
    Relaxation& relaxation_;
    Nodes& nodes_;
    std::vector<Vec2d> first_turns_;  // of the rigid nodes, where their angles are 0
    double h_ = 0, frame_end_ = 0, detection_ms_ = 0;
    Relaxation::Sag sag_;
    int substeps_ = 0;
};

}  // namespace wobble::physics
