#pragma once

#include <wobble/physics/island/stages.hpp>

namespace wobble::physics {

// What the exact solver remembers from one frame to the next.
struct ExactMemory {
    int halvings = 0;            // of the substep, for tension
    int law_halvings = 0;        // likewise, for forces whose stiffness changes
    double easy_seconds = 0;     // for which one fewer would have done
    double travel_step = never;  // s: the longest substep in which nothing skipped over a feature
    bool sways = false;          // even the shortest was too long for some joints
    bool touching = true;        // it had contacts at the last substep
};

// Steps an island through one frame by RATTLE (Andersen, 1983), which is Verlet with constraints, solving every row to
// a tolerance. docs/method.md gives the equations.
class ExactStep {
public:
    ExactStep(const StepContext& context, System& system, ExactMemory& memory);

    // Gives the forces and accelerations their values at this instant, and moves nothing.
    void probe();
    void substep();

    double left() const { return left_; }  // s of the frame
    int substeps() const { return substeps_; }
    int loaded_contacts() const;
    bool is_buckling() const { return buckling_; }

private:
    void choose_step();
    void find_contacts();
    void resolve_impacts();
    bool solve_positions();
    void advance();
    void apply_forces();
    void solve_velocities();
    void tally_energy();

    void note_speeds(const std::vector<Twist>& before, double span);
    void curb_plates(const std::vector<Twist>& before);
    bool buckles(bool solved) const;
    void shorten(double step);
    void detect(double horizon);
    void make_contact_rows();
    void make_guard_rows();
    double travel_step() const;
    double turning_step() const;
    double adapted_step();
    void add_plate_work(const std::vector<Twist>& before, double span);
    double plate_loss();
    bool must_retry(bool solved);
    void take_back_first_stage();
    bool contacts_make_energy() const;
    void keep_first_stage();
    void keep_forces(double seconds);

    // In impacts.cpp.
    void isolate_dead_impact();
    bool find_hits(double& first_hit);
    bool find_missed_hits();
    void impact();
    double solve_impulses(bool expands);

    // In rebounds.cpp.
    void follow_rebounds(double& heat);
    void follow_rebound(Rebound& rebound, const Pair& pair, double& heat);
    void lift_off(Rebound& rebound, const Pair& pair, double change, double& heat);

    StageContext stage() const { return {system_, h_, 0.5, speeds_[0]}; }
    // m: a bounce may happen this far before contact.
    double early() const { return std::min(1e-4, 1e-3 * system_.smallest_size); }

    const StepContext& context_;
    System& system_;
    ExactMemory& memory_;
    Nodes& nodes_;
    std::vector<Row>& rows_;

    double left_, frame_end_;
    double usual_step_, h_ = 0;  // s
    int most_halvings_;
    std::array<double, 2> speeds_{}, least_speeds_{};  // as top_speeds()
    double travel_ = never;                            // m that anything may have gone since contacts were found
    double clear_travel_ = 0;                          // m of that in which nothing can meet
    std::size_t contacts_end_ = 0, guards_end_ = 0;    // in the rows
    double slowest_hit_ = 0;                           // m/s
    double drift_ = 0;                                 // J that joints have added in this frame, and should not have
    double plate_energy_ = 0, plate_work_ = 0;         // J: in stiff plates before the substep, and done by them in it
    int substeps_ = 0, attempts_ = 0, cuts_ = 0;
    bool keeps_contacts_ = false;  // for the next attempt at this substep
    bool buckling_ = false;        // mending is swinging joints sideways faster than it changes their lengths
    bool mending_ = false, bouncy_ = false, soft_bounces_ = false;
    Forces::Power power_;

    static thread_local inline std::vector<Twist> start_velocity_, mid_velocity_, guessed_velocity_;
};

}  // namespace wobble::physics
