#pragma once

#include <wobble/physics/batch/seam.hpp>
#include <wobble/physics/batch/workers.hpp>
#include <wobble/physics/plan/islands.hpp>

namespace wobble::physics {

// What a batch needs from the world.
struct Surroundings {
    Model& model;
    Scenery& scenery;
    const Neighbours& neighbours;
    const Kernels& kernels;
    const Workers& workers;
};

// The bodies that take the same number of substeps, laid out for the kernels.
//
// Between frames a batch is half a substep ahead of the model: it has worked out each point's next step but not taken
// it, which is how the model gets velocities that belong to the same instant as its positions. A new batch starts
// from those velocities with a half kick, so one can be dropped and made again at any time.
class Batch {
public:
    // `bodies`: indices into the model's, in order. `assemblies`: for each of the model's, the lowest linked to it.
    Batch(const Surroundings& world, std::vector<int> bodies, const std::vector<int>& assemblies, Pace pace);

    const std::vector<int>& bodies() const { return bodies_; }
    Pace pace() const { return {substeps_, lulled_}; }
    // Whether its bodies have mixed so much that laying them out again would pay.
    bool is_scrambled() const;

    // Works out the first half step, and gives the model the forces and accelerations.
    void start(const Surroundings& world);
    Aftermath step(const Surroundings& world);
    void update_pushes(const Surroundings& world, int body);

    // The first half of the substep under way, which the model's ledger does not hold yet.
    const Tally& under_way() const { return under_way_; }
    void add_loads(const Model& model, const Scenery& scenery, std::vector<Load>& loads) const;
    // Leaves in the model all that a later batch will need.
    void hand_back(Model& model) const;
    std::size_t bytes() const;

private:
    Stage stage(const Surroundings& world);
    void lay_out(const Model& model, const std::vector<int>& assemblies);
    void add_region(const Model& model, std::span<int> bodies);
    void load(const Surroundings& world);

    double seam_share() const;
    void begin_frame(const Surroundings& world);
    void begin_frame(const Surroundings& world, Region& region);
    Seam& seam_between(int first, int second);
    void deal_pairs(const Surroundings& world);
    void prime(const Surroundings& world, Stage& stage);
    // The regions have taken their step to the first of these substeps. Each is handed to `finish` as soon as it has
    // worked out the last, while it is still in the cache.
    void run_substeps(const Surroundings& world, const Stage& now, int count,
                      const std::function<void(Region&)>& finish);
    Aftermath collect_aftermath();

    std::vector<int> bodies_;
    std::vector<int> member_of_;  // by the model's index; -1 for a body that is not here
    int substeps_;
    bool lulled_;
    double h_;
    std::vector<Member> members_;
    std::vector<int> region_of_;  // by member, as in `members_` but dense
    std::vector<float> risks_;
    Nodes nodes_;
    Surfaces surfaces_;
    std::vector<Region> regions_;
    std::vector<Seam> seams_;
    Tally under_way_;
    std::uint64_t pairs_version_ = 0;
    int frames_ = 0;
    bool primed_ = false;
    bool meets_moving_solid_ = false;
    double summed_substeps_ = 1;   // that the contacts' sums are over
    double first_seam_share_ = 0;  // of the pairs, when it was laid out
};

}  // namespace wobble::physics
