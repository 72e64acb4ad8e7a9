// What of an Instance follows bodies by name as they come and go: laws, and touches.
#include <algorithm>
#include <utility>

#include <wobble/session/instance.hpp>

namespace wobble::session {

namespace {

// A quantity remembers how often a link has gone round, which a change of constants must not undo.
void carry_over(const scene::CompiledLaw& from, scene::CompiledLaw& to) {
    if (from.law.formula == to.law.formula) to.held = from.held;
}

}  // namespace

void Instance::keep_laws(const scene::Update& update) {
    laws_are_stale_ = true;
    const auto* joint = std::get_if<scene::CompiledJoint>(&update.part);
    const auto* force = std::get_if<scene::CompiledForce>(&update.part);
    if (force == nullptr && (joint == nullptr || !joint->law.law)) {
        if (law_users_->contains(update.item)) law_users_.change().erase(update.item);
        return;
    }
    const auto laws_of = [](LawUser& user) {
        auto* link = std::get_if<scene::CompiledJoint>(&user);
        return link != nullptr ? std::span(&link->law, 1)
                               : std::span<scene::CompiledLaw>(std::get<scene::CompiledForce>(user).laws);
    };
    LawUser fresh = force != nullptr ? LawUser(*force) : LawUser(*joint);
    LawUser& kept = law_users_.change()[update.item];
    for (std::size_t i = 0; i < std::min(laws_of(kept).size(), laws_of(fresh).size()); ++i)
        carry_over(laws_of(kept)[i], laws_of(fresh)[i]);
    kept = std::move(fresh);
}

physics::Law Instance::bound(scene::CompiledLaw& compiled, std::optional<scene::Frame>& now) const {
    physics::Law law = compiled.law;
    for (auto [name, reading, subject, is_point] : compiled.motions) {
        if (is_point) reading.point = point(subject);
        if (!is_point) reading.body = body(subject);
        law.values[name] = reading;
    }
    if (!compiled.held.empty() && !now) now = frame();
    for (auto& [name, quantity] : compiled.held) law.values[name] = quantity(*now);
    return law;
}

void Instance::feed_laws() {
    if (law_users_->empty() || (!std::exchange(laws_are_stale_, false) && !laws_hold_values_)) return;
    std::optional<scene::Frame> now;
    for (auto& [item, user] : law_users_.change()) {
        if (auto* joint = std::get_if<scene::CompiledJoint>(&user)) {
            physics::JointProperties properties = joint->def.properties;
            properties.law = bound(joint->law, now);
            world_.set(placement(item)->joint, properties);
            continue;
        }
        auto& force = std::get<scene::CompiledForce>(user);
        physics::ForceDef def;
        for (const scene::Ref ref : force.bodies) std::ranges::copy(family(ref), std::back_inserter(def.bodies));
        for (std::size_t i = 0; i < force.laws.size(); ++i)
            (force.laws.size() == 1 ? def.between : def.on_each[i]) = bound(force.laws[i], now);
        world_.set(placement(item)->force, def);
    }
    laws_hold_values_ = now.has_value();
}

std::string Instance::force_name(physics::ForceId force) const {
    for (const auto& [item, user] : *law_users_)
        if (placement(item)->force == force) return std::get<scene::CompiledForce>(user).name;
    return {};
}

void Instance::add_to_family(scene::ItemId family, scene::ItemId member) {
    std::vector<scene::ItemId>& members = families_.change()[family];
    std::erase_if(members, [&](scene::ItemId each) { return each == member || !has(each); });
    members.push_back(member);
    laws_are_stale_ = true;
}

std::vector<physics::BodyId> Instance::family(scene::Ref ref) const {
    std::vector<physics::BodyId> ids = bodies(ref);
    if (const auto found = families_->find(ref.item); found != families_->end() && ref.copy == scene::Ref::every_copy)
        for (const scene::ItemId member : found->second)
            std::ranges::copy(bodies(scene::Ref{member}), std::back_inserter(ids));
    return ids;
}

Instance::Toucher Instance::toucher(scene::Ref ref) const {
    Toucher found{.bodies = family(ref), .is_walls = ref.item == scene::id_of("world")};
    if (const Placement* placed = placement(ref.item)) {
        if (world_.beam_of(placed->joint) != physics::BodyId::none)
            found.bodies.push_back(world_.beam_of(placed->joint));
        found.solids = placed->solids;
        found.sensor = placed->sensor;
    }
    std::ranges::sort(found.bodies);
    return found;
}

}  // namespace wobble::session
