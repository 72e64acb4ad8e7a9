#pragma once

#include <functional>

#include <wobble/physics/model/disjoint_sets.hpp>
#include <wobble/physics/plan/neighbours.hpp>

namespace wobble::physics {

// How an island is stepped. Those with the same form a batch.
struct Pace {
    int substeps = 0;     // 0 while asleep
    bool lulled = false;  // a drag takes out the last of its ringing, so that it can sleep

    auto operator<=>(const Pace&) const = default;
};

// Bodies that may touch in this frame, or are linked, form an island. An island sleeps and wakes as one, and takes
// as many substeps as its most demanding part needs, so a bullet or a stiff spring does not slow the rest.
class Islands {
public:
    // After bodies or links have been edited. Fills in the model's link frequencies.
    void read_links(Model& model);
    // Wakes the islands that something has come near, and chooses each one's substeps.
    void update(Model& model, const Neighbours& neighbours, const Scenery& scenery);
    // Brings islands() and stirred() up to date, which update() does only if it needs them.
    void regroup(const Model& model, const Neighbours& neighbours, const Scenery& scenery);

    // By body. An island or assembly is named by its lowest body.
    const std::vector<int>& islands() const { return island_; }
    const std::vector<int>& assemblies() const { return assembly_; }  // joined by links alone
    const std::vector<Pace>& paces() const { return paces_; }
    const std::vector<std::uint8_t>& stirred() const { return stirred_; }  // by a moving solid or a driven link

private:
    // True if all the bodies are wide awake and ask for the same.
    bool choose_levels(const Neighbours& neighbours);

    DisjointSets linked_;
    std::vector<int> assembly_, island_;
    std::vector<Pace> paces_;
    // Substeps a second that are asked for: by a body's own springs and masses, for accuracy, and by all its island.
    std::vector<float> own_need_, fine_need_, island_need_;
    std::vector<float> lightest_, heaviest_;  // kg
    std::vector<int> level_, held_for_;       // a level is a multiple of the base count; it falls only after a while
    std::vector<std::uint8_t> has_driven_link_, stirred_;
    std::uint64_t pairs_version_ = 0;
    bool has_unequal_masses_ = false;
    bool all_easy_ = false;  // only speed can make an island need more than the base count
};

// The bodies of the islands that have kept still on their contacts since the last call, which begins a new vigil.
// Those that are nearly there become drowsy. `loads` is called only if there may be some.
std::vector<int> bodies_at_rest(Model& model, const Islands& islands, const std::function<std::vector<Load>()>& loads);

}  // namespace wobble::physics
