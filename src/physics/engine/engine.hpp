#pragma once

#include <wobble/physics/batch/batch.hpp>
#include <wobble/physics/plan/islands.hpp>
#include <wobble/physics/world.hpp>

namespace wobble::physics {

// What a World is made of. The model is the truth between frames; all else can be made again from it.
struct Engine {
    Engine(const WorldSettings& settings, Execution execution);

    void start();
    void step();
    void observe(State& state, bool details) const;

    // Comes before any change to the model but a push or the hand. Whatever energy the change adds counts as work.
    void begin_edit(bool wakes_all);
    void update_pushes(int body);
    void wake(int body);

    Model model;
    StepReport report;
    const Kernels* kernels;
    Workers workers;
    bool bodies_changed = true, scenery_changed = true;
    mutable std::shared_ptr<const Topology> topology;  // made when it is next asked for

    Scenery scenery;
    Neighbours neighbours;
    Islands islands;
    std::vector<Batch> batches;

private:
    Surroundings surroundings() { return {model, scenery, neighbours, *kernels, workers}; }
    void plan();
    void find_parting_pairs();
    void form_batches();
    template <class Condition>
    void dissolve_batches(Condition condition, bool keep_loads);
    void close_edit();
    void mend(const Aftermath& aftermath);
    void put_to_sleep();
    const std::vector<Load>& loads() const;  // good until the next call on this thread

    std::vector<Pace> batched_paces_;  // by body: what the batches were formed for
    std::optional<double> energy_before_edit_;
    double initial_energy_ = 0;
    bool started_ = false, all_asleep_ = false, has_fresh_bodies_ = true;
};

std::shared_ptr<const Topology> topology_of(const Model& model);

}  // namespace wobble::physics
