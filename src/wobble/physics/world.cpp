#include <wobble/physics/world.hpp>

#include <unordered_set>

#include <wobble/physics/engine/engine.hpp>
#include <wobble/physics/model/edits.hpp>

namespace wobble::physics {
namespace {

template <class Id>
std::unordered_set<Id> set_of(std::span<const Id> ids) {
    return {ids.begin(), ids.end()};
}

AddedBody as_added(const Body& body) { return {body.id, body.points[0].id, static_cast<int>(body.points.size())}; }

bool is_well_formed(const Shape& shape) {
    const auto is_point = [&](int index) { return index >= 0 && index < std::ssize(shape.points); };
    const auto has_ends = [&](const ShapeJoint& joint) {
        return is_point(joint.a) && is_point(joint.b) && joint.a != joint.b;
    };
    const auto has_corners = [&](const std::array<int, 3>& cell) { return std::ranges::all_of(cell, is_point); };
    return !shape.points.empty() && (shape.mass_shares.empty() || shape.mass_shares.size() == shape.points.size()) &&
           (shape.outline.empty() || shape.outline.size() >= 3) && std::ranges::all_of(shape.outline, is_point) &&
           std::ranges::all_of(shape.joints, has_ends) && std::ranges::all_of(shape.triangles, has_corners);
}

}  // namespace

World::World(const WorldSettings& settings, Execution execution)
    : engine_(std::make_unique<Engine>(settings, execution)) {}
World::World(const World& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
    engine_ = std::move(other.engine_);
    return *this;
}

void World::start() { engine_->start(); }
void World::step() { engine_->step(); }
void World::observe(State& state, bool details) const { engine_->observe(state, details); }
std::int64_t World::frame() const { return engine_->model.frame; }
double World::time() const { return engine_->model.time(); }
const StepReport& World::report() const { return engine_->report; }
const WorldSettings& World::settings() const { return engine_->model.settings; }
std::string_view World::simd() const { return engine_->kernels->name; }
int World::threads() const { return engine_->workers.threads(); }

State World::observe(bool details) const {
    State state;
    observe(state, details);
    return state;
}

std::size_t World::bytes() const {
    const Model& model = engine_->model;
    std::size_t total = sizeof(Engine) + model.links.size() * sizeof(Link);
    for (const Body& body : model.bodies) {
        total += sizeof(Body) + body.points.size() * (sizeof(Point) + sizeof(PointOrigin)) +
                 body.joints.size() * sizeof(Joint);
    }
    engine_->islands.for_each([&](const Island& island, int) { total += island.bytes(); });
    return total;
}

AddedBody World::add_body(const BodyDef& definition) {
    if (!is_well_formed(definition.shape)) return {};
    engine_->note_additions();
    return as_added(physics::add_body(engine_->model, definition));
}

JointId World::add_joint(const JointDef& joint) {
    Model& model = engine_->model;
    const Place a = model.place(joint.ends[0]), b = model.place(joint.ends[1]);
    if (!a || !b || joint.ends[0] == joint.ends[1]) return JointId::none;
    engine_->begin_edit(a.body);
    engine_->begin_edit(b.body);
    model.links.push_back({.id = JointId{++model.last_joint},
                           .ends = joint.ends,
                           .properties = joint.properties,
                           .first_length = path_length(joint.properties, model.point(a).at, model.point(b).at)});
    return model.links.back().id;
}

SolidId World::add_solid(const SolidDef& solid) {
    Model& model = engine_->model;
    engine_->disturb(solid);
    model.solids.push_back({SolidId{++model.last_solid}, solid, -solid.spin * model.time()});
    return model.solids.back().id;
}

void World::remove(std::span<const BodyId> bodies) {
    Model& model = engine_->model;
    const std::unordered_set<BodyId> ids = set_of(bodies);
    const auto goes = [&](const Body& body) { return ids.contains(body.id) || ids.contains(body.whole); };
    if (std::none_of(model.bodies.begin(), model.bodies.end(), goes)) return;
    for (int index = 0; index < std::ssize(model.bodies); ++index) {
        if (goes(model.bodies[index])) engine_->begin_edit(index);
    }
    std::erase_if(model.bodies, goes);
    model.reindex();
    engine_->note_removals();
}

void World::remove(std::span<const SolidId> solids) {
    Model& model = engine_->model;
    const std::unordered_set<SolidId> ids = set_of(solids);
    const auto goes = [&](const Solid& solid) { return ids.contains(solid.id); };
    for (const Solid& solid : model.solids) {
        if (goes(solid)) engine_->disturb(solid.definition);
    }
    std::erase_if(model.solids, goes);
}

void World::set(const WorldSettings& settings) {
    Model& model = engine_->model;
    if (settings == model.settings) return;
    engine_->disturb_everything();
    if (settings.rate != model.settings.rate) {
        model.rate_changed_at = model.time();
        model.rate_changed_in_frame = model.frame;
    }
    model.settings = settings;
}

void World::set(BodyId id, const BodyProperties& properties) {
    Model& model = engine_->model;
    const auto update = [&](int index) {
        if (index < 0 || model.bodies[index].properties == properties) return;
        engine_->begin_edit(index);
        set_properties(model, model.bodies[index], properties);
    };
    update(index_of(model.bodies, id));
    for (const auto& [origin, piece] : model.pieces) {
        if (origin == id) update(index_of(model.bodies, piece));
    }
}

void World::set(JointId id, const JointProperties& properties) {
    Model& model = engine_->model;
    const int index = index_of(model.links, id);
    if (index < 0 || model.links[index].properties == properties) return;
    engine_->begin_edit(model.place(model.links[index].ends[0]).body);
    set_properties(model.links[index], properties, model.time());
}

void World::set(SolidId id, const SolidDef& definition) {
    Model& model = engine_->model;
    const int index = index_of(model.solids, id);
    if (index < 0 || model.solids[index].definition == definition) return;
    Solid& solid = model.solids[index];
    engine_->disturb(solid.definition);
    engine_->disturb(definition);
    solid.spin_lead += (solid.definition.spin - definition.spin) * model.time();
    solid.definition = definition;
}

void World::grab(PointId point, Vec2d target) {
    Model& model = engine_->model;
    if (!model.place(point)) return;
    model.held = point;
    model.hand = target;
    engine_->wake(model.place(point).body);
}

void World::release() { engine_->model.held = PointId::none; }

void World::push(BodyId id, Vec2d force) {
    const int index = index_of(engine_->model.bodies, id);
    if (index < 0 || engine_->model.bodies[index].push == force) return;
    engine_->model.bodies[index].push = force;
    engine_->update_pushes(index);
}

void World::push(PointId point, Vec2d force) {
    const Place place = engine_->model.place(point);
    if (!place || engine_->model.bodies[place.body].origins[place.point].push == force) return;
    engine_->model.bodies[place.body].origins[place.point].push = force;
    engine_->update_pushes(place.body);
}

void World::kick(BodyId id, Vec2d velocity) {
    const int index = index_of(engine_->model.bodies, id);
    if (index >= 0) engine_->kick(index, velocity);
}

void World::place(BodyId id, std::span<const Vec2d> positions, std::span<const Vec2d> velocities) {
    const int index = index_of(engine_->model.bodies, id);
    if (index < 0) return;
    Body& body = engine_->model.bodies[index];
    if (positions.size() != body.points.size() || velocities.size() != body.points.size()) return;
    engine_->begin_edit(index);
    physics::place(engine_->model, body, positions, velocities);
}

void World::cut(std::span<const JointId> joints) {
    Model& model = engine_->model;
    bool any = false;
    const auto tear = [&](int body, bool& torn) {
        engine_->begin_edit(body);
        any = torn = true;
    };
    for (const JointId id : joints) {
        if (const int link = index_of(model.links, id); link >= 0) {
            tear(model.place(model.links[link].ends[0]).body, model.links[link].torn);
            continue;
        }
        for (int body = 0; body < std::ssize(model.bodies); ++body) {
            std::vector<Joint>& own = model.bodies[body].joints;
            if (const int joint = index_of(own, id); joint >= 0) tear(body, own[joint].torn);
        }
    }
    if (!any) return;
    remove_torn_joints(model);
    engine_->note_removals();
}

AddedBody World::split(BodyId blob) {
    Model& model = engine_->model;
    const int index = index_of(model.bodies, blob);
    if (index < 0 || !is_whole_blob(model.bodies[index])) return {};
    engine_->begin_edit(index);
    const AddedBody half = as_added(split_blob(model, index));
    engine_->note_removals();
    return half;
}

bool World::merge(BodyId kept, BodyId gone) {
    Model& model = engine_->model;
    const int first = index_of(model.bodies, kept), second = index_of(model.bodies, gone);
    if (first < 0 || second < 0 || first == second) return false;
    if (!is_whole_blob(model.bodies[first]) || !is_whole_blob(model.bodies[second])) return false;
    engine_->begin_edit(first);
    engine_->begin_edit(second);
    merge_blobs(model, first, second);
    engine_->note_removals();
    return true;
}

}  // namespace wobble::physics
