#pragma once

#include <wobble/physics/island/stages.hpp>

namespace wobble::physics {

// What relaxation remembers from one frame to the next.
struct RelaxedMemory {
    double closing_speed = 0;   // m/s: the fastest that anything was closing on a neighbour at
    double stable_rate = -1;    // substeps a second, as last worked out; negative before that
    double deepest = 0;         // m: of any contact
    int doublings = 0;          // of the substeps, for heavy loads
    int least_doublings = -1;   // for tall stacks; negative until those have been looked for
    int easy_frames = 0;        // in a row, in which half as many would have done
    int missed_looks = 0;       // for contacts, in a row
    bool is_stirred = false;    // a moving solid may touch it in this frame
    std::vector<int> kicked;    // members whose velocities have been changed since the last frame
    std::vector<Node> watched;  // the nodes that anything but relaxation acts on, which are kept up to date
    std::vector<std::pair<Node, double>>
        heavy;  // nodes, each with the most m/s a substep that its present blow has given it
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
    bool is_calm(double seconds) const;
    double plain_rate() const;
    int choose_steps(double seconds);
    void find_contacts(double interval);
    void glance(double interval);
    void advance(int steps);
    Relaxation::Gains gains() const;
    void restart();
    void linearise_joints();
    void pack_guards(double interval);
    void watch_nodes();
    void substep(double interval);
    bool has_blow_peaked();
    void relax_beside_joints();
    double solve_joints();
    void apply_forces();
    void tally_interval(double interval);
    Twist half_kick(Node node, Twist& acceleration) const;
    void add_particular_accelerations();
    void reset_accelerations();
    void begin_leapfrog(Node first, Node end);
    void end_leapfrog();
    void adapt_substeps();
    void steady_stacks();

    const StepContext& context_;
    System& system_;
    RelaxedMemory& memory_;
    Relaxation& relaxation_;
    Nodes& nodes_;
    std::vector<Node>& watched_;
    double h_ = 0, frame_end_ = 0, detection_ms_ = 0;
    int substeps_ = 0;
    bool must_restart_ = false;
};

// Of the substeps, that a body is likely to need if it lands on others which are this many times lighter.
int doublings_for(double mass_ratio);

// Takes all that relaxation holds back into the system, for the exact solver or for a fresh start.
void unpack(System& system);

}  // namespace wobble::physics
