#pragma once

#include <wobble/physics/batch/rings.hpp>
#include <wobble/physics/batch/ties.hpp>
#include <wobble/physics/model/guards.hpp>

namespace wobble::physics {

// The joints and triangles of a region's bodies, in blocks, and the ties beside them.
class JointSet {
public:
    // A link, with its ends as nodes.
    struct LinkEnds {
        int link;
        Node a, b;
    };

    // `nodes` is the region's range, and its first is the ground.
    void build(const Stage& stage, Range members, Range nodes, std::span<const LinkEnds> links);
    // After the nodes have new anchors.
    void measure_spans(const Nodes& nodes);

    void apply_forces(const Stage& stage, Tally& tally);
    // Comes after all other forces. It sets the rings' `free_step` itself, and lets them settle.
    void apply_ring_forces(const Stage& stage) { rings_.apply_forces(stage); }
    void constrain(const Stage& stage, Tally& tally);

    // Gives the model the forces, dents and tears. True if something tore.
    bool publish(const Stage& stage, Model& model, Tally& tally);
    // One pass leaves each of a mesh's dampers a little behind. If each new batch forgave that, they would creep, and
    // as often against their load as with it.
    void hand_back(const Nodes& nodes, Model& model) const;
    std::size_t bytes() const;

private:
    class Builder;
    // The blocks that guard one pack of rings. Their spans are measured only when they are needed.
    struct Guards : Range {
        bool measured = false;
    };

    float rod_recovery() const { return has_hub_ ? gentle_recovery : recovery; }

    std::vector<SpringBlock> springs_;
    std::vector<PlasticBlock> plastic_;
    std::vector<DamperBlock> dampers_;
    std::vector<RodBlock> rods_;
    std::vector<LimitBlock> limits_;
    std::vector<CellBlock> cells_;
    std::vector<JointSource> plastic_sources_, rod_sources_, damper_sources_;  // by lane
    bool has_heavy_damper_ = false;
    Rings rings_;
    std::vector<Guards> limit_rings_, cell_rings_;
    Ties ties_;
    // Where many joints meet, relaxing them always in one order drags the point round and feeds a flutter. Going
    // through them backward in every other substep cancels that.
    bool has_hub_ = false, backward_ = false;
};

}  // namespace wobble::physics
