#include <unordered_set>

#include <wobble/session/stage.hpp>

namespace wobble::session {
namespace {

template <class Label, class Id>
void erase_labels(std::vector<Label>& labels, const std::vector<Id>& ids) {
    const std::unordered_set<Id> gone(ids.begin(), ids.end());
    if (!gone.empty()) std::erase_if(labels, [&](const Label& label) { return gone.contains(label.id); });
}

}  // namespace

void Stage::remove(const std::string& name) {
    if (placement(name) == nullptr) return remove_copy(name);
    const Placement placed = std::move(placements_.change().extract(name).mapped());
    for (const physics::AddedBody& each : placed.bodies) leaving_.bodies.push_back(each.id);
    if (placed.joint != physics::JointId::none) leaving_.joints.push_back(placed.joint);
    std::ranges::copy(placed.solids, std::back_inserter(leaving_.solids));
}

void Stage::unmake(const std::string& name) {
    if (const Placement* placed = placement(name))
        for (const physics::BodyId half : placed->halves)
            if (const scene::BodyLabel* label = labels_->find(half); label != nullptr && body(label->name) == half)
                remove(label->name);
    remove(name);
}

void Stage::remove_copy(const std::string& name) {
    const physics::BodyId id = body(name);
    if (id == physics::BodyId::none) return;
    std::vector<physics::AddedBody>& copies = placements_.change().at(name.substr(0, name.rfind('_'))).bodies;
    std::ranges::lower_bound(copies, id, {}, &physics::AddedBody::id)->first_point = physics::PointId::none;
    leaving_.bodies.push_back(id);
}

void Stage::clear_away() {
    if (leaving_.bodies.empty() && leaving_.joints.empty() && leaving_.solids.empty()) return;
    const Leaving gone = std::exchange(leaving_, {});
    // Joints go first, since the world must search for one that has gone with its body.
    if (!gone.joints.empty()) world_.cut(gone.joints);
    if (!gone.bodies.empty()) world_.remove(gone.bodies);
    if (!gone.solids.empty()) world_.remove(gone.solids);
    scene::Labels& labels = labels_.change();
    erase_labels(labels.bodies, gone.bodies);
    erase_labels(labels.joints, gone.joints);
    erase_labels(labels.solids, gone.solids);
}

}  // namespace wobble::session
