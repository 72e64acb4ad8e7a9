#pragma once

#include <functional>

#include <wobble/physics/engine/islands.hpp>
#include <wobble/physics/engine/sensors.hpp>
#include <wobble/physics/model/couplings.hpp>
#include <wobble/physics/world.hpp>

namespace wobble::physics {

// What a World is made of. The model is the truth between frames, and the islands are what steps it.
struct Engine {
    Engine(const WorldSettings& settings, Execution execution);

    void start();
    void step();
    void observe(State& state, bool details) const;

    // Comes before a change to a body, or to a link that ends on it. It dissolves the body's island and no other.
    // Whatever energy the change adds counts as work.
    void begin_edit(int body);
    // Likewise, for all the bodies of a link or a force.
    template <class Coupling>
    void begin_edits(const Coupling& coupling) {
        each_body(model, coupling, [&](int body) { begin_edit(body); });
    }
    // After anything has been added or edited, and after bodies or links have been removed.
    void note_change();
    void note_removals();
    // Comes before a solid is added, changed or removed, and wakes what it may touch.
    void disturb(const SolidDef& solid);
    void disturb(const Aabbd& box);  // likewise, for a fluid
    void disturb_everything();

    // These keep the body's island.
    void change_motion(int body, const std::function<void(Body&)>& change);
    void update_pushes(int body);
    void wake(int body);

    Model model;
    StepReport report;
    Events events;
    bool reports_contacts = false;
    std::string error;  // why the last edit was refused
    const Kernels* kernels;
    Workers workers;
    Islands islands;

private:
    StepContext context(const Workers& team) { return {model, scenery_, *kernels, team}; }
    void dissolve(int slot);
    void plan();
    void step_islands();
    bool thaw_plates();
    void freeze_plates(std::span<const int> bodies);
    void mend_tears(std::span<const int> slots);
    double loose_energy() const;
    void find_contact_events();

    Scenery scenery_;
    std::vector<ContactEvent> touching_;                // in the last frame, in order, while those are reported
    std::vector<Load> loose_loads_;                     // of islands that edits have dissolved since the last step
    mutable std::shared_ptr<const Topology> topology_;  // made when it is next asked for
    double initial_energy_ = 0;
    bool started_ = false, scenery_changed_ = true, all_asleep_ = false;
};

}  // namespace wobble::physics
