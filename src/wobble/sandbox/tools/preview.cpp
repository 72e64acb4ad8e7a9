#include <wobble/sandbox/tools/preview.hpp>

#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/layout.hpp>

namespace wobble::sandbox {

Preview::Preview(const scene::Frame& frame, scene::ItemNames items)
    : items_(std::move(items)), before_(frame), frame_(frame) {
    const physics::Topology& topology = *frame.topology;
    for (std::size_t index = 0; index < topology.bodies.size(); ++index) {
        const physics::BodyInfo& body = topology.bodies[index];
        const scene::BodyLabel* label = frame.labels->find(body);
        if (label == nullptr || !items_.contains(label->item)) continue;
        bodies_.push_back(index);
        for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) points_.push_back(i);
    }
    for (std::size_t i = 0; i < topology.solids.size(); ++i)
        if (const scene::SolidLabel* label = frame.labels->find(topology.solids[i].id);
            label && items_.contains(label->name))
            solids_.push_back(i);
    has_more_ =
        !solids_.empty() || !topology.fluids.empty() || !topology.sensors.empty() || !frame.labels->captions.empty();
}

void Preview::move(const Affine& motion) {
    for (const std::uint32_t i : points_) frame_.positions[i] = motion(before_.positions[i].as<double>()).as<float>();
    move_mechanisms(motion);
    const double scale = std::sqrt(std::abs(cross(motion.x, motion.y)));
    const bool scales = std::abs(scale - 1) > 1e-9;
    for (const std::size_t i : bodies_)
        frame_.bodies[i].angle =
            before_.bodies[i].angle + (scales ? 0 : static_cast<float>(std::atan2(motion.x.y, motion.x.x)));
    frame_.topology = before_.topology;
    if (!has_more_ && !scales) return;
    auto topology = std::make_shared<physics::Topology>(*before_.topology);
    for (const std::size_t i : bodies_) topology->bodies[i].radius *= static_cast<float>(scale);
    move_scenery(motion, *topology);
    frame_.topology = std::move(topology);
}

void Preview::move_mechanisms(const Affine& motion) {
    for (const physics::JointInfo& joint : before_.topology->joints) {
        const physics::MechanismInfo* const info = mechanism_of(before_, joint);
        const scene::JointLabel* const label = info != nullptr ? before_.labels->find(joint.id) : nullptr;
        for (int end = 0; label != nullptr && end < 2; ++end) {
            const bool moves = info->on_world[end] && info->kind == physics::JointKind::link
                                   ? items_.contains(label->name)
                                   : std::ranges::binary_search(points_, joint.ends[end]);
            if (!moves) continue;
            physics::MechanismState& state = frame_.mechanisms[joint.mechanism];
            state.ends[end] = motion(ends_of(before_, joint)[end].as<double>()).as<float>();
            state.axis =
                normalized(motion.direction(before_.mechanisms[joint.mechanism].axis.as<double>())).as<float>();
        }
    }
}

void Preview::move_scenery(const Affine& motion, physics::Topology& topology) {
    for (const std::size_t i : solids_) {
        const scene::Pose pose{before_.solids[i].at.as<double>(), before_.solids[i].angle / scene::degree};
        frame_.solids[i].at = motion(pose.at).as<float>();
        if (before_.labels->find(topology.solids[i].id)->name == "tiles") continue;  // which can only shift
        for (physics::SolidPart& part : topology.solids[i].parts) {
            for (Vec2d& point : part.points) point = pose.own(pose.at + motion.direction(pose(point) - pose.at));
            if (part.kind == physics::SolidPart::Kind::circle) part.radius *= length(motion.y);
        }
    }
    auto labels = std::make_shared<scene::Labels>(*before_.labels);
    const auto move = [&](auto& region) {
        const Vec2d centre = motion(region.box.centre()),
                    half = Affine::scaling({length(motion.x), length(motion.y)})(region.box.size()) / 2.0;
        if (const auto* label = labels->find(region.id); label && items_.contains(label->name))
            region.box = {centre - half, centre + half};
    };
    std::ranges::for_each(topology.fluids, move);
    std::ranges::for_each(topology.sensors, move);
    for (scene::Caption& caption : labels->captions)
        if (items_.contains(caption.name))
            caption.at = caption.follow.empty() ? motion(caption.at) : caption.at + motion.shift;
    frame_.labels = std::move(labels);
}

}  // namespace wobble::sandbox
