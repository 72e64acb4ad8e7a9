#include <wobble/session/instance.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include <wobble/scene/glue.hpp>

namespace wobble::session {
namespace {

using physics::BodyId;
using scene::Update;

template <class Label, class Id>
void erase_labels(std::vector<Label>& labels, const std::vector<Id>& ids) {
    const std::unordered_set<Id> gone(ids.begin(), ids.end());
    if (!gone.empty()) std::erase_if(labels, [&](const Label& label) { return gone.contains(label.id); });
}

}  // namespace

physics::BodyProperties Instance::properties_of(const scene::CompiledBody& body, const Placement& placed,
                                                int point_count) {
    physics::BodyProperties properties = body.def.properties;
    const bool is_rigid =
        !placed.is_plate && (properties.material.joints.stiffness == physics::rigid || body.label.shape == "disc");
    if (!placed.clamped.empty()) properties.pinned = placed.clamped;
    if (body.all_pinned || (placed.is_clamped && is_rigid)) {
        properties.pinned.resize(static_cast<std::size_t>(point_count));
        std::iota(properties.pinned.begin(), properties.pinned.end(), 0);
    }
    for (std::vector<int>* indices : {&properties.pinned, &properties.driven})
        for (int& index : *indices) index += index < 0 ? point_count : 0;
    return properties;
}

Instance::Instance(const scene::CompiledScene& scene, physics::Execution execution, int refinement)
    : refinement_(refinement), world_(settings(scene.world), execution) {
    placements_.change().reserve(scene.parts.size());
    for (const Update& part : scene.parts) make(part);
    if (const auto groups = glued(); !groups.empty()) {
        const physics::State state = world_.observe();
        for (const auto& [glue, ids] : groups) stick(ids, ids.front(), state);
    }
    world_.set(settings(scene.world));  // the central force's point exists only now
    feed_laws();
    world_.start();
}

scene::Frame Instance::frame() const { return {world_.observe(), labels_.share()}; }

bool Instance::needs_remaking(const Update& update) const {
    const auto* body = std::get_if<scene::CompiledBody>(&update.part);
    return update.action == Update::patch && body != nullptr && has(update.item) &&
           placement(update.item)->is_plate != (body->def.properties.material.elastic.young > 0);
}

physics::WorldSettings Instance::settings(const scene::CompiledWorld& world) const {
    physics::WorldSettings settings = world.settings;
    settings.refinement = refinement_;
    settings.central.point = point(world.centre);
    return settings;
}

void Instance::apply(const Update& update) {
    if (update.action == Update::patch) return patch(update);
    if (update.action == Update::remake && !has(update.item)) return;
    unmake(update.item);
    if (update.action == Update::take_over && has(update.renamed_from)) {
        Placement moved = std::move(placements_.change().extract(update.renamed_from).mapped());
        placements_.change()[update.item] = std::move(moved);
        if (families_->contains(update.renamed_from)) {
            std::vector<scene::ItemId> members = std::move(families_.change().extract(update.renamed_from).mapped());
            families_.change()[update.item] = std::move(members);
        }
        if (law_users_->contains(update.renamed_from)) law_users_.change().erase(update.renamed_from);
    }
    make(update);
    const auto* body = std::get_if<scene::CompiledBody>(&update.part);
    if (body == nullptr || body->glue.empty()) return;
    clear_away();
    stick(glued()[body->glue], placement(update.item)->bodies.front().id, world_.observe());
}

void Instance::make(const Update& update) {
    if (std::holds_alternative<std::monostate>(update.part)) return;
    Placement& placed = placements_.change()[update.item];
    if (const auto* body = std::get_if<scene::CompiledBody>(&update.part)) {
        physics::BodyDef def = body->def;
        placed.glue = body->glue;
        placed.clamped = body->clamped;
        placed.is_clamped = body->is_clamped;
        placed.is_plate = !def.shape.elements.empty();
        def.properties = properties_of(*body, placed, static_cast<int>(def.shape.points.size()));
        for (const Vec2d place : body->places) {
            def.at = place;
            labels_.change().bodies.push_back({placed.bodies.emplace_back(world_.add_body(def)).id});
        }
    } else if (const auto* joint = std::get_if<scene::CompiledJoint>(&update.part)) {
        make_joint(*joint, placed);
    } else if (const auto* solid = std::get_if<scene::CompiledSolid>(&update.part);
               solid && !solid->def.parts.empty()) {
        physics::SolidDef def = solid->def;
        for (const Vec2d place : solid->places) {
            def.at = place;
            labels_.change().solids.push_back({placed.solids.emplace_back(world_.add_solid(def))});
        }
    } else if (const auto* fluid = std::get_if<scene::CompiledFluid>(&update.part)) {
        labels_.change().fluids.push_back({placed.fluid = world_.add_fluid(fluid->def)});
    } else if (const auto* sensor = std::get_if<scene::CompiledSensor>(&update.part)) {
        labels_.change().sensors.push_back({placed.sensor = world_.add_sensor(sensor->box)});
    } else if (std::holds_alternative<scene::CompiledForce>(update.part)) {
        placed.force = world_.add_force({});
    } else if (const auto* caption = std::get_if<scene::Caption>(&update.part)) {
        placed.caption = labels_.change().captions.emplace_back(*caption).name;
    }
    keep_laws(update);
    relabel(update);
}

void Instance::make_joint(const scene::CompiledJoint& joint, Placement& placed) {
    physics::JointDef def = joint.def;
    for (std::size_t end = 0; end < 2; ++end)
        if (joint.ends[end] && (def.ends[end] = point(*joint.ends[end])) == physics::PointId::none) return;
    for (const scene::Ref wheel : joint.wheels) def.wheels.push_back(body(wheel));
    placed.joint = world_.add_joint(def);
    if (placed.joint != physics::JointId::none) labels_.change().joints.push_back({placed.joint});
}

void Instance::patch(const Update& update) {
    if (const auto* world = std::get_if<scene::CompiledWorld>(&update.part)) return world_.set(settings(*world));
    const Placement* placed = placement(update.item);
    if (placed == nullptr) return;
    if (const auto* body = std::get_if<scene::CompiledBody>(&update.part)) {
        const physics::BodyProperties properties = properties_of(*body, *placed, placed->bodies.front().points);
        for (const physics::AddedBody& copy : placed->bodies) world_.set(copy.id, properties);
    } else if (const auto* joint = std::get_if<scene::CompiledJoint>(&update.part)) {
        if (!joint->law.law) world_.set(placed->joint, joint->def.properties);
    } else if (const auto* solid = std::get_if<scene::CompiledSolid>(&update.part)) {
        physics::SolidDef def = solid->def;
        for (std::size_t copy = 0; copy < placed->solids.size(); ++copy) {
            def.at = solid->places[copy];
            world_.set(placed->solids[copy], def);
        }
    } else if (const auto* fluid = std::get_if<scene::CompiledFluid>(&update.part)) {
        world_.set(placed->fluid, fluid->def);
    } else if (const auto* sensor = std::get_if<scene::CompiledSensor>(&update.part)) {
        world_.set(placed->sensor, sensor->box);
    } else if (const auto* caption = std::get_if<scene::Caption>(&update.part)) {
        const auto index =
            std::ranges::find(labels_->captions, placed->caption, &scene::Caption::name) - labels_->captions.begin();
        if (labels_->captions[index] != *caption)
            placements_.change()[update.item].caption = (labels_.change().captions[index] = *caption).name;
        return;
    }
    keep_laws(update);
    relabel(update);
}

// Frames share their labels, so one that is the same is left alone.
void Instance::relabel(const Update& update) {
    const Placement& placed = *placement(update.item);
    const auto rewrite = [&](auto list, auto label, auto id) {
        label.id = id;
        if (const auto* old = labels_->find(id); old != nullptr && *old != label) {
            const auto index = static_cast<std::size_t>(old - ((*labels_).*list).data());
            (labels_.change().*list)[index] = std::move(label);
        }
    };
    if (const auto* body = std::get_if<scene::CompiledBody>(&update.part)) {
        scene::BodyLabel label = body->label;
        for (int number = 0; const physics::AddedBody& copy : placed.bodies) {
            label.name = body->repeated ? scene::copy_name(label.item, number++) : label.item;
            label.first_point = copy.first_point;
            label.point_count = copy.points;
            rewrite(&scene::Labels::bodies, label, copy.id);
        }
    } else if (const auto* joint = std::get_if<scene::CompiledJoint>(&update.part)) {
        rewrite(&scene::Labels::joints, joint->label, placed.joint);
    } else if (const auto* solid = std::get_if<scene::CompiledSolid>(&update.part)) {
        for (const physics::SolidId id : placed.solids) rewrite(&scene::Labels::solids, solid->label, id);
    } else if (const auto* fluid = std::get_if<scene::CompiledFluid>(&update.part)) {
        rewrite(&scene::Labels::fluids, fluid->label, placed.fluid);
    } else if (const auto* sensor = std::get_if<scene::CompiledSensor>(&update.part)) {
        rewrite(&scene::Labels::sensors, sensor->label, placed.sensor);
    }
}

// Each list runs from the back to the front.
std::map<std::string, std::vector<BodyId>> Instance::glued() const {
    std::map<std::string, std::vector<BodyId>> groups;
    for (const auto& [item, placed] : *placements_)
        for (const physics::AddedBody& copy : placed.bodies)
            if (!placed.glue.empty()) groups[placed.glue].push_back(copy.id);
    for (auto& [glue, ids] : groups) std::ranges::sort(ids);
    return groups;
}

void Instance::stick(const std::vector<BodyId>& bodies, BodyId first_new, const physics::State& state) {
    const auto old = static_cast<std::size_t>(std::ranges::lower_bound(bodies, first_new) - bodies.begin());
    for (const physics::JointDef& stitch : scene::stitches(state, bodies, old)) world_.add_joint(stitch);
}

void Instance::remove(scene::Ref part) {
    if (!has(part.item)) return;
    laws_are_stale_ = true;
    if (part.copy != scene::Ref::every_copy) {
        if (copy_of(part).id == BodyId::none) return;
        physics::AddedBody& copy = placements_.change()[part.item].bodies[static_cast<std::size_t>(part.copy)];
        copy.first_point = physics::PointId::none;
        return leaving_.bodies.push_back(copy.id);
    }
    const Placement placed = std::move(placements_.change().extract(part.item).mapped());
    for (const physics::AddedBody& each : placed.bodies) leaving_.bodies.push_back(each.id);
    if (placed.joint != physics::JointId::none) leaving_.joints.push_back(placed.joint);
    std::ranges::copy(placed.solids, std::back_inserter(leaving_.solids));
    if (law_users_->contains(part.item)) law_users_.change().erase(part.item);
    if (!placed.bodies.empty() || placed.joint != physics::JointId::none || !placed.solids.empty()) return;
    world_.remove(placed.force);
    world_.remove(placed.fluid);
    world_.remove(placed.sensor);
    scene::Labels& labels = labels_.change();
    erase_labels(labels.fluids, std::vector{placed.fluid});
    erase_labels(labels.sensors, std::vector{placed.sensor});
    std::erase_if(labels.captions, [&](const scene::Caption& caption) { return caption.name == placed.caption; });
}

void Instance::unmake(scene::ItemId item) {
    for (const BodyId half : has(item) ? placement(item)->halves : std::vector<BodyId>())
        if (const scene::BodyLabel* label = labels_->find(half))
            if (const scene::Ref ref{scene::id_of(label->name)}; body(ref) == half) remove(ref);
    remove({item});
}

void Instance::clear_away() {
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

void Instance::split(BodyId blob) {
    clear_away();
    const physics::AddedBody half = world_.split(blob);
    const scene::BodyLabel* whole = labels_->find(blob);
    if (half.id == BodyId::none || whole == nullptr) return;
    scene::BodyLabel label = *whole;
    label.id = half.id;
    label.first_point = half.first_point;
    label.point_count = half.points;
    for (int number = 1; has(scene::id_of(label.name = scene::half_name(whole->name, number)));) ++number;
    placements_.change()[scene::id_of(label.name)] = {{half}};
    if (const scene::ItemId item = scene::id_of(label.item); has(item))
        placements_.change()[item].halves.push_back(half.id);
    add_to_family(scene::id_of(label.item), scene::id_of(label.name));
    labels_.change().bodies.push_back(std::move(label));
}

void Instance::merge(BodyId kept, BodyId gone) {
    clear_away();
    if (kept == gone || !world_.merge(kept, gone)) return;
    if (const scene::BodyLabel* label = labels_->find(gone)) placements_.change().erase(scene::id_of(label->name));
}

const Instance::Placement* Instance::placement(scene::ItemId item) const {
    const auto found = placements_->find(item);
    return found != placements_->end() ? &found->second : nullptr;
}

physics::AddedBody Instance::copy_of(scene::Ref ref) const {
    const Placement* placed = placement(ref.item);
    const auto copy = static_cast<std::size_t>(std::max(ref.copy, 0));
    const bool is_there =
        placed != nullptr && copy < placed->bodies.size() && placed->bodies[copy].first_point != physics::PointId::none;
    return is_there ? placed->bodies[copy] : physics::AddedBody{};
}

BodyId Instance::body(const scene::BodyTarget& target) const {
    const auto* ref = std::get_if<scene::Ref>(&target);
    return ref != nullptr ? copy_of(*ref).id : std::get<BodyId>(target);
}

std::vector<BodyId> Instance::bodies(const scene::BodyTarget& target) const {
    std::vector<BodyId> ids;
    if (const auto* ref = std::get_if<scene::Ref>(&target);
        ref != nullptr && ref->copy == scene::Ref::every_copy && has(ref->item))
        for (const physics::AddedBody& each : placement(ref->item)->bodies) ids.push_back(each.id);
    else if (body(target) != BodyId::none)
        ids.push_back(body(target));
    return ids;
}

physics::PointId Instance::point(const scene::Target<physics::PointId>& target) const {
    const auto* ref = std::get_if<scene::Ref>(&target);
    if (ref == nullptr) return std::get<physics::PointId>(target);
    const physics::AddedBody owner = copy_of(*ref);
    const int index = ref->point + (ref->point < 0 ? owner.points : 0);
    return index >= 0 && index < owner.points ? owner.first_point + index : physics::PointId::none;
}

BodyId Instance::nearest_half(BodyId blob) const {
    const scene::BodyLabel* label = labels_->find(blob);
    const Placement* placed = label != nullptr ? placement(scene::id_of(label->item)) : nullptr;
    if (placed == nullptr) return BodyId::none;
    const physics::State state = world_.observe();
    const auto centre_of = [&](BodyId id) -> std::optional<Vec2d> {
        const std::optional<std::size_t> index = scene::index_of(state, id);
        if (!index) return std::nullopt;
        return scene::mass_mean(state, state.topology->bodies[*index], state.positions);
    };
    const std::optional<Vec2d> here = centre_of(blob);
    BodyId nearest = BodyId::none;
    double least = physics::never;
    for (const BodyId half : placed->halves) {
        const std::optional<Vec2d> there = half != blob ? centre_of(half) : std::nullopt;
        if (!here || !there || distance(*here, *there) >= least) continue;
        least = distance(*here, *there);
        nearest = half;
    }
    return nearest;
}

}  // namespace wobble::session
