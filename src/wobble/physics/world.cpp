#include <wobble/physics/world.hpp>

#include <unordered_set>

#include <wobble/physics/engine/engine.hpp>
#include <wobble/physics/model/edits.hpp>
#include <wobble/physics/model/faults.hpp>

namespace wobble::physics {
namespace {

template <class Id>
std::unordered_set<Id> set_of(std::span<const Id> ids) {
    return {ids.begin(), ids.end()};
}

AddedBody as_added(const Body& body) { return {body.id, body.points[0].id, static_cast<int>(body.points.size())}; }

// Keeps the reason, or clears the last one.
bool refuses(Engine& engine, std::string fault) {
    engine.error = std::move(fault);
    return !engine.error.empty();
}

ForceDef in_order(ForceDef force) {
    std::ranges::sort(force.bodies);
    force.bodies.erase(std::unique(force.bodies.begin(), force.bodies.end()), force.bodies.end());
    return force;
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
const Events& World::events() const { return engine_->events; }
void World::report_contacts(bool wanted) { engine_->reports_contacts = wanted; }
const std::string& World::error() const { return engine_->error; }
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
                 body.joints.size() * sizeof(Joint) + body.elements.size() * sizeof(PlateElement);
    }
    engine_->islands.for_each([&](const Island& island, int) { total += island.bytes(); });
    return total;
}

AddedBody World::add_body(const BodyDef& definition) {
    if (refuses(*engine_, fault_in(definition))) return {};
    engine_->note_change();
    return as_added(physics::add_body(engine_->model, definition));
}

JointId World::add_joint(const JointDef& joint) {
    Model& model = engine_->model;
    if (refuses(*engine_, fault_in(model, joint))) return JointId::none;
    Link link = link_from(model, joint);
    engine_->begin_edits(link);
    link.id = JointId{++model.last_joint};
    update_beam(model, model.links.emplace_back(std::move(link)));
    return model.links.back().id;
}

ForceId World::add_force(const ForceDef& force) {
    Model& model = engine_->model;
    if (refuses(*engine_, fault_in(force))) return ForceId::none;
    engine_->begin_edits(model.forces.emplace_back(Force{ForceId{++model.last_force}, in_order(force)}).definition);
    return model.forces.back().id;
}

FluidId World::add_fluid(const FluidDef& fluid) {
    Model& model = engine_->model;
    if (refuses(*engine_, fault_in(fluid))) return FluidId::none;
    engine_->disturb(fluid.box);
    return model.fluids.emplace_back(Fluid{FluidId{++model.last_fluid}, fluid}).id;
}

SensorId World::add_sensor(const Aabbd& box) {
    Model& model = engine_->model;
    if (refuses(*engine_, fault_in(box))) return SensorId::none;
    engine_->note_change();
    return model.sensors.emplace_back(Sensor{SensorId{++model.last_sensor}, box}).id;
}

SolidId World::add_solid(const SolidDef& solid) {
    Model& model = engine_->model;
    if (refuses(*engine_, fault_in(solid))) return SolidId::none;
    engine_->disturb(solid);
    model.solids.push_back({SolidId{++model.last_solid}, solid, -solid.spin * model.time()});
    return model.solids.back().id;
}

void World::remove(std::span<const BodyId> bodies) {
    Model& model = engine_->model;
    const std::unordered_set<BodyId> ids = set_of(bodies);
    const auto goes = [&](const Body& body) {
        return !body.is_beam() && (ids.contains(body.id) || ids.contains(body.whole));
    };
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

void World::remove(ForceId id) {
    std::vector<Force>& forces = engine_->model.forces;
    const int index = index_of(forces, id);
    if (index < 0) return;
    engine_->begin_edits(forces[index].definition);
    forces.erase(forces.begin() + index);
}

void World::remove(FluidId id) {
    std::vector<Fluid>& fluids = engine_->model.fluids;
    const int index = index_of(fluids, id);
    if (index < 0) return;
    engine_->disturb(fluids[index].definition.box);
    fluids.erase(fluids.begin() + index);
}

void World::remove(SensorId id) {
    if (std::erase_if(engine_->model.sensors, [&](const Sensor& sensor) { return sensor.id == id; }) > 0)
        engine_->note_change();
}

void World::set(ForceId id, const ForceDef& definition) {
    const int index = index_of(engine_->model.forces, id);
    if (refuses(*engine_, fault_in(definition)) || index < 0) return;
    ForceDef &own = engine_->model.forces[index].definition, ordered = in_order(definition);
    if (own == ordered) return;
    engine_->begin_edits(own);
    engine_->begin_edits(own = std::move(ordered));
}

void World::set(FluidId id, const FluidDef& definition) {
    const int index = index_of(engine_->model.fluids, id);
    if (refuses(*engine_, fault_in(definition)) || index < 0 || engine_->model.fluids[index].definition == definition)
        return;
    engine_->disturb(std::exchange(engine_->model.fluids[index].definition, definition).box);
    engine_->disturb(definition.box);
}

void World::set(SensorId id, const Aabbd& box) {
    const int index = index_of(engine_->model.sensors, id);
    if (refuses(*engine_, fault_in(box)) || index < 0) return;
    if (std::exchange(engine_->model.sensors[index].box, box) != box) engine_->note_change();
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
        if (index < 0 || model.bodies[index].is_beam()) return;
        if (refuses(*engine_, fault_in(properties, model.bodies[index].is_plate())) ||
            model.bodies[index].properties == properties)
            return;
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
    if (refuses(*engine_, fault_in(properties)) || index < 0) return;
    Link& link = model.links[index];
    if (link.properties == fitted_to(link, properties)) return;
    engine_->begin_edits(link);
    engine_->begin_edits(properties.law);
    set_properties(link, properties, model.time());
    const bool had_beam = link.beam != BodyId::none;
    update_beam(model, link);
    if (had_beam) engine_->note_removals();
}

void World::set(SolidId id, const SolidDef& definition) {
    Model& model = engine_->model;
    const int index = index_of(model.solids, id);
    if (refuses(*engine_, fault_in(definition)) || index < 0 || model.solids[index].definition == definition) return;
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
    if (index >= 0) engine_->change_motion(index, [&](Body& own) { physics::kick(own, velocity); });
}

void World::apply_impulse(BodyId id, Vec2d at, Vec2d impulse) {
    const int index = index_of(engine_->model.bodies, id);
    if (index >= 0) engine_->change_motion(index, [&](Body& own) { physics::apply_impulse(own, at, impulse); });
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
            tear(body_of(model, model.links[link]), model.links[link].torn);
            continue;
        }
        for (int index = 0; index < std::ssize(model.bodies); ++index) {
            Body& own = model.bodies[index];
            if (const int joint = index_of(own.joints, id); joint >= 0)
                tear(index, own.is_beam() ? model.links[index_of(model.links, own.beam)].torn : own.joints[joint].torn);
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
