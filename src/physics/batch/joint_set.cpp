#include <wobble/physics/batch/joint_set.hpp>

#include <utility>

namespace wobble::physics {
namespace {

template <class Block>
void measure(std::span<Block> blocks, const Nodes& nodes) {
    for (Block& block : blocks) {
        for (int i = 0; i < block.count; ++i) {
            Vec2d span = nodes.anchor[block.b[i]] - nodes.anchor[block.a[i]];
            if (span == Vec2d{}) span.x = 1e-6 * block.rest[i];  // gives coincident points a way to part
            const auto excess = static_cast<float>(length_squared(span) - double{block.rest[i]} * block.rest[i]);
            if constexpr (std::is_same_v<Block, DamperBlock>) block.reached[i] += block.excess[i] - excess;
            block.span_x[i] = static_cast<float>(span.x);
            block.span_y[i] = static_cast<float>(span.y);
            block.excess[i] = excess;
        }
    }
}

void measure(std::span<CellBlock> blocks, const Nodes& nodes) {
    for (CellBlock& block : blocks) {
        for (int i = 0; i < block.count; ++i) {
            const Vec2f ab = (nodes.anchor[block.b[i]] - nodes.anchor[block.a[i]]).as<float>();
            const Vec2f ac = (nodes.anchor[block.c[i]] - nodes.anchor[block.a[i]]).as<float>();
            block.ab_x[i] = ab.x;
            block.ab_y[i] = ab.y;
            block.ac_x[i] = ac.x;
            block.ac_y[i] = ac.y;
        }
    }
}

// Calls solve() on the guards of each pack of rings that is squashed, and on those of everything else.
template <class Block, class Guards, class Solve>
void for_needed(std::vector<Block>& blocks, std::vector<Guards>& guards, const Rings& rings, const Nodes& nodes,
                Solve solve) {
    for (std::uint32_t ring = 0; ring < guards.size(); ++ring) {
        if (!rings.is_squashed(ring) || guards[ring].count == 0) continue;
        const std::span<Block> run = std::span(blocks).subspan(guards[ring].first, guards[ring].count);
        if (!std::exchange(guards[ring].measured, true)) measure(run, nodes);
        solve(run);
    }
}

template <class Block>
std::size_t bytes_of(const std::vector<Block>& blocks) {
    return blocks.size() * sizeof(Block);
}

}  // namespace

void JointSet::measure_spans(const Nodes& nodes) {
    measure(std::span(springs_), nodes);
    measure(std::span(plastic_), nodes);
    measure(std::span(dampers_), nodes);
    measure(std::span(rods_), nodes);
    for (Guards& guards : limit_rings_) guards.measured = false;
    for (Guards& guards : cell_rings_) guards.measured = false;
}

void JointSet::apply_forces(const Stage& stage, Tally& tally) {
    const auto kick = static_cast<float>(stage.kick);
    if (!springs_.empty()) stage.kernels.springs(stage.arrays, springs_, kick);
    if (!plastic_.empty()) stage.kernels.plastic_springs(stage.arrays, plastic_, kick);
    ties_.pull(stage, tally);
}

void JointSet::constrain(const Stage& stage, Tally& tally) {
    const auto most_recovery = static_cast<float>(most_recovery_speed * stage.h);
    backward_ = has_hub_ && !backward_;
    if (has_heavy_damper_) stage.kernels.relieve_dampers(stage.arrays, dampers_);
    if (!dampers_.empty()) stage.kernels.dampers(stage.arrays, dampers_, backward_);
    if (!rods_.empty()) stage.kernels.rods(stage.arrays, rods_, rod_recovery(), most_recovery, backward_);
    ties_.constrain(stage, tally, backward_);
    for_needed(limits_, limit_rings_, rings_, stage.nodes,
               [&](std::span<LimitBlock> run) { stage.kernels.limits(stage.arrays, run, most_recovery); });
    for_needed(cells_, cell_rings_, rings_, stage.nodes,
               [&](std::span<CellBlock> run) { stage.kernels.cells(stage.arrays, run, most_recovery); });
}

bool JointSet::publish(const Stage& stage, Model& model, Tally& tally) {
    const std::vector<float>& inverse_mass = stage.nodes.inverse_mass;
    const auto per_h2 = static_cast<float>(1 / (stage.h * stage.h));
    const auto joint_of = [&](JointSource source) -> Joint& { return model.bodies[source.body].joints[source.index]; };
    for (std::size_t k = 0; k < rods_.size(); ++k) {
        const RodBlock& block = rods_[k];
        for (int i = 0; i < block.count; ++i) {
            const float mass = 1 / (inverse_mass[block.a[i]] + inverse_mass[block.b[i]]);
            joint_of(rod_sources_[k * lanes + i]).force =
                block.pull[i] * block.rest[i] * mass * per_h2 / static_cast<float>(stage.kick) + 0.0F;
        }
    }
    bool torn = ties_.publish(model);
    for (std::size_t k = 0; k < plastic_.size(); ++k) {
        PlasticBlock& block = plastic_[k];
        for (int i = 0; i < block.count; ++i) {
            const float mass = 1 / (inverse_mass[block.a[i]] + inverse_mass[block.b[i]]);
            Joint& joint = joint_of(plastic_sources_[k * lanes + i]);
            joint.dent = block.dent[i];
            joint.force = block.stiffness[i] * mass * per_h2 *
                          static_cast<float>(distance(stage.nodes.at(block.a[i]), stage.nodes.at(block.b[i])) -
                                             block.rest[i] - joint.dent);
            joint.torn = block.stiffness[i] == 0;
            torn |= joint.torn;
            tally.dissipated += std::exchange(block.lost[i], 0.0F) * mass * per_h2;
        }
    }
    return torn;
}

void JointSet::hand_back(const Nodes& nodes, Model& model) const {
    ties_.hand_back(nodes, model);
    for (std::size_t k = 0; k < dampers_.size(); ++k) {
        const DamperBlock& block = dampers_[k];
        for (int i = 0; i < block.count; ++i) {
            const Vec2f first{block.span_x[i], block.span_y[i]},
                change = nodes.moved[block.b[i]] - nodes.moved[block.a[i]];
            const JointSource source = damper_sources_[k * lanes + i];
            model.bodies[source.body].joints[source.index].lag =
                (dot(first * 2.0F + change, change) - block.reached[i]) /
                (2 * length(first + change) + 1e-3F * block.rest[i]);
        }
    }
}

std::size_t JointSet::bytes() const {
    return bytes_of(springs_) + bytes_of(plastic_) + bytes_of(dampers_) + bytes_of(rods_) + bytes_of(limits_) +
           bytes_of(cells_) + bytes_of(plastic_sources_) + bytes_of(rod_sources_) + rings_.bytes();
}

}  // namespace wobble::physics
