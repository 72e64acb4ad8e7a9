#include <wobble/physics/model/guards.hpp>

#include <wobble/physics/model/model.hpp>

namespace wobble::physics {

LengthRange length_range(const Body& body, const Joint& joint, const WorldSettings& settings) {
    const Elasticity& elasticity = body.elasticity();
    LengthRange range;
    if (joint.role == JointRole::limit) {
        range = {joint.shortest, joint.longest > 0 ? joint.longest : never};
    } else if (elasticity.slack) {
        range = {elasticity.min_length_ratio.value_or(0),
                 elasticity.stiffness == rigid ? never : elasticity.max_length_ratio.value_or(never)};
    } else if (elasticity.stiffness != rigid) {
        range = {elasticity.min_length_ratio.value_or(default_min_length_ratio),
                 elasticity.max_length_ratio.value_or(never)};
    }
    if (!settings.length_guard) range.shortest = 0;
    return range;
}

void move_within_limits(Body& body, const WorldSettings& settings) {
    // In rest lengths. A smaller error than the first may be a load's doing.
    constexpr double least_error = 0.1, settled_error = 0.01;
    constexpr int most_passes = 200;
    const Elasticity& elasticity = body.elasticity();
    const bool has_rods = elasticity.stiffness == rigid || body.implicit;
    const auto error_of = [&](const Joint& joint) {
        const bool is_rod = has_rods && joint.role != JointRole::limit;
        const LengthRange range =
            is_rod ? LengthRange{elasticity.slack ? 0.0 : 1.0, 1} : length_range(body, joint, settings);
        const double rest = std::max(body.rest_length(joint) - (is_rod ? 0 : joint.plastic_offset), 1e-9);
        const double length = distance(body.points[joint.a].at, body.points[joint.b].at);
        return length - std::max(std::min(length, range.longest * rest), range.shortest * rest);
    };
    const auto any_is_out_by = [&](double share) {
        return std::any_of(body.joints.begin(), body.joints.end(), [&](const Joint& joint) {
            return std::abs(error_of(joint)) > share * std::max(joint.length, body.feature_size / 10);
        });
    };
    if (body.rigid || !any_is_out_by(least_error)) return;
    for (int pass = 0; pass < most_passes && any_is_out_by(settled_error); ++pass) {
        for (const Joint& joint : body.joints) {
            Point &a = body.points[joint.a], &b = body.points[joint.b];
            if (a.held && b.held) continue;
            const Vec2d shift = normalized(b.at - a.at) * (error_of(joint) / (a.inverse_mass() + b.inverse_mass()));
            a.at += shift * a.inverse_mass();
            b.at -= shift * b.inverse_mass();
        }
    }
    update_motion(body);
}

}  // namespace wobble::physics
