#include <wobble/physics/batch/rings.hpp>

#include <wobble/physics/model/guards.hpp>

namespace wobble::physics {
namespace {

// Guards are woken this far short of their limits, in lengths, since links and dampers have yet to act.
constexpr double wariness = 1.03;

void fill_guards(RingBlock& block, int lane, const Body& body, const WorldSettings& settings) {
    double edge = 0, across = 0;
    bool has_other_guards = block.points > 3 && !body.triangles.empty();
    for (const Joint& joint : body.joints) {
        const LengthRange range = length_range(body, joint, settings);
        const int apart = std::min((joint.a - joint.b + block.points) % block.points,
                                   (joint.b - joint.a + block.points) % block.points);
        double& least = apart == 1 ? edge : across;
        least = std::max(least, wariness * range.shortest * body.rest_length(joint));
        has_other_guards |= apart > 2 || range.longest != never;
    }
    const double least_area = wariness * wariness * least_area_ratio * 2 * body.rest_area * body.rest_area;
    block.wary_edge[lane] = has_other_guards ? std::numeric_limits<float>::max() : static_cast<float>(edge * edge);
    block.wary_across[lane] = static_cast<float>(block.points == 3 ? least_area : across * across);
}

}  // namespace

std::uint32_t Rings::add(const Stage& stage, std::span<const Member> pack) {
    RingBlock& block = blocks_.emplace_back(RingBlock{.first = pack[0].first, .points = pack[0].count});
    const std::size_t first_rest = rests_.size();
    rests_.resize(first_rest + block.points);
    for (int lane = 0; lane < lanes; ++lane) {
        const Body& body = stage.model.bodies[pack[lane].body];
        const Material& material = body.properties.material;
        const double to_step = stage.h * stage.h * body.points[0].inverse_mass;
        block.stiffness[lane] = static_cast<float>(material.joints.stiffness * to_step);
        block.bulk[lane] = static_cast<float>(body.bulk() / body.rest_area * to_step);
        block.rest_area[lane] = body.outline[1] == 1 ? body.rest_area : -body.rest_area;
        block.settle[lane] = settling_share(material, stage.h);
        for (const Joint& joint : body.joints) {
            if (joint.role == JointRole::limit) continue;
            const int edge = (joint.a + 1) % block.points == joint.b ? joint.a : joint.b;
            rests_[first_rest + edge][lane] = static_cast<float>(body.rest_length(joint));
        }
        fill_guards(block, lane, body, stage.model.settings);
    }
    squashed_.push_back(1);
    return static_cast<std::uint32_t>(blocks_.size());
}

void Rings::apply_forces(const Stage& stage) {
    if (!blocks_.empty())
        stage.kernels.rings(stage.arrays, blocks_, rests_.data(), static_cast<float>(stage.kick), &squashed_[1]);
}

}  // namespace wobble::physics
