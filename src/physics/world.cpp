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
    std::size_t total = sizeof(Engine) + model.links.size() * sizeof(Link) + model.loads.size() * sizeof(Load) +
                        engine_->neighbours.pairs().size() * sizeof(IndexPair);
    for (const Body& body : model.bodies) {
        total += sizeof(Body) + 2 * sizeof(Prospect) +
                 body.points.size() * (sizeof(Point) + sizeof(PointOrigin) + sizeof(Grip)) +
                 body.joints.size() * sizeof(Joint);
    }
    for (const Batch& batch : engine_->batches) total += batch.bytes();
    return total;
}

AddedBody World::add_body(const BodyDef& definition) {
    if (!is_well_formed(definition.shape)) return {};
    engine_->begin_edit(false);
    return as_added(physics::add_body(engine_->model, definition));
}

JointId World::add_joint(const JointDef& joint) {
    Model& model = engine_->model;
    const Place a = model.place(joint.ends[0]), b = model.place(joint.ends[1]);
    if (!a || !b || joint.ends[0] == joint.ends[1]) return JointId::none;
    engine_->begin_edit(false);
    engine_->wake(a.body);
    model.links.push_back({.id = JointId{++model.last_joint},
                           .ends = joint.ends,
                           .properties = joint.properties,
                           .first_length = path_length(joint.properties, model.point(a).at, model.point(b).at)});
    return model.links.back().id;
}

SolidId World::add_solid(const SolidDef& solid) {
    Model& model = engine_->model;
    engine_->begin_edit(true);
    engine_->scenery_changed = true;
    model.solids.push_back({SolidId{++model.last_solid}, solid, -solid.spin * model.time()});
    return model.solids.back().id;
}

void World::remove(std::span<const BodyId> bodies) {
    Model& model = engine_->model;
    const std::unordered_set<BodyId> ids = set_of(bodies);
    const auto goes = [&](const Body& body) { return ids.contains(body.id) || ids.contains(body.whole); };
    if (std::none_of(model.bodies.begin(), model.bodies.end(), goes)) return;
    engine_->begin_edit(true);
    std::erase_if(model.bodies, goes);
    model.reindex();
}

void World::remove(std::span<const SolidId> solids) {
    Model& model = engine_->model;
    const std::unordered_set<SolidId> ids = set_of(solids);
    const auto goes = [&](const Solid& solid) { return ids.contains(solid.id); };
    if (std::none_of(model.solids.begin(), model.solids.end(), goes)) return;
    engine_->begin_edit(true);
    engine_->scenery_changed = true;
    std::erase_if(model.solids, goes);
}

void World::set(const WorldSettings& settings) {
    Model& model = engine_->model;
    if (settings == model.settings) return;
    engine_->begin_edit(true);
    engine_->scenery_changed = true;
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
        // Others may rest on it, and need not be its neighbours afterwards.
        engine_->begin_edit(model.bodies[index].asleep);
        engine_->wake(index);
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
    engine_->begin_edit(false);
    engine_->wake(model.place(model.links[index].ends[0]).body);
    set_properties(model.links[index], properties, model.time());
}

void World::set(SolidId id, const SolidDef& definition) {
    Model& model = engine_->model;
    const int index = index_of(model.solids, id);
    if (index < 0 || model.solids[index].definition == definition) return;
    engine_->begin_edit(true);
    engine_->scenery_changed = true;
    Solid& solid = model.solids[index];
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
    if (index < 0) return;
    engine_->begin_edit(false);
    engine_->wake(index);
    Body& body = engine_->model.bodies[index];
    for (Point& point : body.points) {
        if (point.inverse_mass > 0) point.velocity += velocity.as<float>();
    }
    update_motion(body);
}

void World::place(BodyId id, std::span<const Vec2d> positions, std::span<const Vec2d> velocities) {
    const int index = index_of(engine_->model.bodies, id);
    if (index < 0) return;
    Body& body = engine_->model.bodies[index];
    if (positions.size() != body.points.size() || velocities.size() != body.points.size()) return;
    engine_->begin_edit(true);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        Point& point = body.points[i];
        body.origins[i].home += positions[i] - point.at;
        point.at = positions[i];
        point.velocity = point.inverse_mass > 0 ? velocities[i].as<float>() : Vec2f{};
    }
    body.fresh = true;
    update_motion(body);
}

void World::cut(std::span<const JointId> joints) {
    Model& model = engine_->model;
    std::vector<bool*> torn;
    for (const JointId id : joints) {
        if (const int link = index_of(model.links, id); link >= 0) {
            torn.push_back(&model.links[link].torn);
            continue;
        }
        for (Body& body : model.bodies) {
            if (const int joint = index_of(body.joints, id); joint >= 0) torn.push_back(&body.joints[joint].torn);
        }
    }
    if (torn.empty()) return;
    engine_->begin_edit(true);
    for (bool* mark : torn) *mark = true;
    remove_torn_joints(model);
}

AddedBody World::split(BodyId blob) {
    Model& model = engine_->model;
    const int index = index_of(model.bodies, blob);
    if (index < 0 || !is_whole_blob(model.bodies[index])) return {};
    engine_->begin_edit(true);
    return as_added(split_blob(model, index));
}

bool World::merge(BodyId kept, BodyId gone) {
    Model& model = engine_->model;
    const int first = index_of(model.bodies, kept), second = index_of(model.bodies, gone);
    if (first < 0 || second < 0 || first == second) return false;
    if (!is_whole_blob(model.bodies[first]) || !is_whole_blob(model.bodies[second])) return false;
    engine_->begin_edit(true);
    merge_blobs(model, first, second);
    return true;
}

}  // namespace wobble::physics
