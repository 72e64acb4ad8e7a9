#include <tuple>
#include <utility>

#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/engine/engine.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/guards.hpp>
#include <wobble/physics/model/plates.hpp>

// Turns the model into a State.
namespace wobble::physics {
namespace {

template <class T>
std::uint32_t size_of(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

JointInfo info_of(JointId id, std::array<std::uint32_t, 2> ends, JointRole role, const Elasticity& elasticity) {
    return {id,
            ends,
            role,
            elasticity.slack,
            static_cast<float>(elasticity.stiffness),
            static_cast<float>(elasticity.damping)};
}

std::uint32_t index_in(const Topology& topology, Place place) {
    return place ? topology.bodies[place.body].points.first + place.point : ContactDetail::scenery;
}

// Sums the loads on each body, and for each pair that touched.
void add_loads(const Model& model, const std::vector<Load>& loads, State& state) {
    const auto body_of = [&](BodyId id) { return index_of(state.topology->bodies, id); };
    thread_local std::vector<int> last_touch, earlier_touch;
    last_touch.assign(loads.empty() ? 0 : model.bodies.size(), -1);
    earlier_touch.clear();
    const auto frame = static_cast<float>(1 / model.settings.rate);
    for (const Load& load : loads) {
        state.contacts += load.current;
        state.penetration = std::max(state.penetration, load.depth);
        if (load.body == load.other) continue;
        const int body = body_of(load.body);
        const Vec2f normal = load.normal * load.force, friction = perp(load.normal) * load.friction;
        state.bodies[body].normal_force += normal;
        state.bodies[body].friction_force += friction;
        if (load.other != BodyId::none) {
            BodyState& other = state.bodies[body_of(load.other)];
            other.normal_force -= normal;
            other.friction_force -= friction;
        }
        int touch = last_touch[body];
        while (touch >= 0 && (state.touches[touch].other != load.other || state.touches[touch].solid != load.solid)) {
            touch = earlier_touch[touch];
        }
        if (touch < 0) {
            earlier_touch.push_back(std::exchange(last_touch[body], static_cast<int>(state.touches.size())));
            state.touches.push_back({load.body, load.other, load.solid, load.at, load.normal, load.force * frame});
            continue;
        }
        Touch& sum = state.touches[touch];
        if (load.force * frame > sum.impulse) std::tie(sum.at, sum.normal) = std::tie(load.at, load.normal);
        sum.impulse += load.force * frame;
    }
}

void add_guards(const Model& model, const Topology& topology, Details& details) {
    constexpr double near = 1.02;
    for (std::size_t index = 0; index < model.bodies.size(); ++index) {
        const Body& body = model.bodies[index];
        const BodyInfo& info = topology.bodies[index];
        if (body.rigid) continue;
        for (std::uint32_t i = 0; i < body.joints.size(); ++i) {
            const Joint& joint = body.joints[i];
            const LengthRange range = length_range(body, joint, model.settings);
            const double ratio = distance(body.points[joint.a].at, body.points[joint.b].at) /
                                 (body.rest_length(joint) - joint.plastic_offset);
            if (ratio < range.shortest * near || ratio * near > range.longest)
                details.guarded_joints.push_back(info.joints.first + i);
        }
        for (const auto [a, b, c] : body.triangles) {
            const double rest = side_of_edge(body.points[a].arm, body.points[b].arm, body.points[c].arm);
            const double now = side_of_edge(body.points[a].at, body.points[b].at, body.points[c].at);
            if (model.settings.area_guard && now < least_area_ratio * near * rest) {
                details.guarded_triangles.push_back(
                    {info.points.first + a, info.points.first + b, info.points.first + c});
            }
        }
    }
}

// What the broad phase would choose, were all the bodies in one island.
float grid_cell_of(const Model& model) {
    std::vector<Aabbf> boxes;
    for (const Body& body : model.bodies) {
        const Aabbd box = body.motion.box.grown(0.1 * body.feature_size);
        if (body.collides) boxes.push_back({box.low.as<float>(), box.high.as<float>()});
    }
    SparseGrid grid;
    std::vector<IndexPair> pairs;
    grid.find_pairs(boxes, pairs);
    return grid.cell_size();
}

std::shared_ptr<const Details> details_of(const Model& model, const Topology& topology, const std::vector<Load>& loads,
                                          std::vector<Vec2f> pin_forces) {
    auto details = std::make_shared<Details>();
    details->pin_forces = std::move(pin_forces);
    details->grid_cell = grid_cell_of(model);
    const auto index = [&](PointId id) { return index_in(topology, model.place(id)); };
    for (const Load& load : loads) {
        if (!load.current) continue;
        const PointId end = load.points[load.points[2] == PointId::none ? 1 : 2];
        details->contacts.push_back({index(load.points[0]),
                                     {index(load.points[1]), index(end)},
                                     load.at,
                                     load.vertex_of_body ? load.normal : -load.normal,
                                     load.t,
                                     load.force,
                                     load.friction,
                                     load.solid});
    }
    add_guards(model, topology, *details);
    return details;
}

MechanismInfo mechanism_of(const Model& model, const Topology& topology, const Link& link) {
    const Freedom& freedom = link.properties.freedom;
    MechanismInfo info{link.kind,
                       {link.ends[0] == PointId::none, link.ends[1] == PointId::none},
                       freedom.motor.has_value(),
                       static_cast<float>(freedom.least),
                       static_cast<float>(freedom.most),
                       static_cast<float>(link.properties.ratio)};
    for (const Span& span : link.spans) {
        for (int side = &span == link.spans.data() ? 0 : 1; side < 2; ++side) {
            if (span.wheels[side] != PointId::none)
                info.wheels.push_back(
                    {index_in(topology, model.place(span.wheels[side])), static_cast<float>(span.radii[side])});
        }
    }
    return info;
}

MechanismState state_of(const Model& model, const Link& link) {
    const Placement a = placement_of(model, link, 0), b = placement_of(model, link, 1);
    MechanismState state{
        {a.at.as<float>(), b.at.as<float>()},
        rotated(link.axis, a.turn).as<float>(),
        static_cast<float>(coordinate_of(model, link) - (link.kind == JointKind::link ? 0 : link.first_length)),
        link.reaction.as<float>(),
        static_cast<float>(link.torque)};
    if (link.kind != JointKind::link) return state;
    const std::vector<Vec2d>& over = link.properties.over;
    const Vec2d arriving = link.spans.empty() ? normalized(b.at - (over.empty() ? a.at : over.back()))
                                              : tangent_of(model, link, link.spans.back()).direction;
    state.force = (arriving * -link.load(link.span_count() - 1).force).as<float>();
    // An end that is wound on a wheel is where the rope leaves that.
    for (int end = 0; !link.spans.empty() && end < 2; ++end) {
        const Span& span = end == 0 ? link.spans.front() : link.spans.back();
        if (span.wheels[end] == PointId::none) continue;
        state.ends[end] = (model.point(model.place(span.wheels[end])).at -
                           perp(tangent_of(model, link, span).direction) * span.radii[end])
                              .as<float>();
    }
    return state;
}

std::shared_ptr<const Topology> topology_of(const Model& model) {
    auto made = std::make_shared<Topology>();
    Topology& all = *made;
    std::uint32_t stresses = 0;
    for (const Body& body : model.bodies) {
        const std::uint32_t first = size_of(all.point_ids);
        all.bodies.push_back({body.id,
                              body.origin,
                              {first, size_of(body.points)},
                              {size_of(all.joints), size_of(body.joints)},
                              {size_of(all.outlines), size_of(body.outline)},
                              static_cast<float>(body.radius),
                              body.rigid && !body.frozen,
                              body.rigid && !body.frozen ? static_cast<float>(body.inertia) : 0,
                              body.is_disc,
                              body.beam});
        if (body.is_plate()) {
            all.bodies.back().cells = {size_of(all.cells), size_of(body.triangles)};
            all.bodies.back().first_stress = std::exchange(stresses, stresses + size_of(body.points));
            for (const auto [a, b, c] : body.triangles) all.cells.push_back({first + a, first + b, first + c});
        }
        for (const Point& point : body.points) {
            all.point_ids.push_back(point.id);
            all.masses.push_back(static_cast<float>(point.mass));
            all.pinned.push_back(point.held);
        }
        for (const Joint& joint : body.joints) {
            all.joints.push_back(info_of(joint.id, {first + joint.a, first + joint.b}, joint.role, body.elasticity()));
        }
        for (const int corner : body.outline) all.outlines.push_back(first + corner);
    }
    all.links = {size_of(all.joints), size_of(model.links)};
    for (const Link& link : model.links) {
        const auto point_at = [&](int end) {
            return index_in(all, model.place(link.ends[link.ends[end] == PointId::none ? 1 - end : end]));
        };
        const std::array ends{point_at(0), point_at(1)};
        all.joints.push_back(info_of(link.id, ends, JointRole::edge, link.properties.elasticity));
        all.joints.back().pulleys = {size_of(all.pulleys), size_of(link.properties.over)};
        for (const Vec2d pulley : link.properties.over) all.pulleys.push_back(pulley.as<float>());
        if (link.is_plain()) continue;
        all.joints.back().mechanism = static_cast<std::int32_t>(all.mechanisms.size());
        all.mechanisms.push_back(mechanism_of(model, all, link));
    }
    for (const Fluid& fluid : model.fluids) all.fluids.push_back({fluid.id, fluid.definition.box});
    for (const Sensor& sensor : model.sensors) all.sensors.push_back({sensor.id, sensor.box});
    for (const Solid& solid : model.solids) all.solids.push_back({solid.id, solid.definition.parts});
    all.walls = model.settings.walls;
    all.gravity = model.settings.gravity;
    return made;
}

}  // namespace

void Engine::observe(State& state, bool details) const {
    if (!topology_) topology_ = topology_of(model);
    const std::shared_ptr<const Topology>& topology = topology_;
    state.frame = model.frame;
    state.time = model.time();
    state.topology = topology;
    for (std::vector<Vec2f>* list : {&state.positions, &state.velocities, &state.accelerations})
        list->resize(topology->point_ids.size());
    state.bodies.resize(model.bodies.size());
    state.joints.resize(topology->joints.size());

    state.stresses.clear();
    std::size_t next_body = 0, next_point = 0, next_joint = 0;
    for (const Body& body : model.bodies) {
        if (next_body + 8 < model.bodies.size()) {
            __builtin_prefetch(&(&body)[8].joints);
            __builtin_prefetch(&(&body)[8].properties.material);
            for (std::size_t i = 0; i < std::min<std::size_t>((&body)[4].joints.size(), 4); ++i)
                __builtin_prefetch(&(&body)[4].joints[i]);
        }
        for (const Point& point : body.points) {
            state.positions[next_point] = point.at.as<float>();
            state.velocities[next_point] = point.velocity.as<float>();
            state.accelerations[next_point++] = point.acceleration;
        }
        for (const Joint& joint : body.joints) {
            state.joints[next_joint++] = {body.rigid ? 0 : static_cast<float>(joint_force(body, joint)),
                                          static_cast<float>(body.rest_length(joint))};
        }
        if (body.is_plate()) {
            state.stresses.resize(state.stresses.size() + body.points.size());
            find_stresses(body, std::span(state.stresses).last(body.points.size()));
        }
        const Island* const island = body.island >= 0 ? &islands[body.island] : nullptr;
        state.bodies[next_body++] = {
            .angle = static_cast<float>(body.motion.angle()),
            .asleep = island != nullptr && island->is_asleep(),
            .inverted = is_inverted(body),
            .approximate =
                (island != nullptr ? island->is_approximate() : body.history.approximate) && !body.immobile()};
    }
    thread_local std::vector<Load> all_loads;
    all_loads = loose_loads_;
    std::vector<Vec2f> pin_forces(details ? topology->masses.size() : 0);
    islands.for_each([&](const Island& island, int) {
        const std::size_t earlier = all_loads.size();
        island.add_loads(model, all_loads);
        island.add_pin_forces(model, std::span(all_loads).subspan(earlier), state, pin_forces);
        island.each_rod([&](int body, int joint, double force) {
            state.joints[topology->bodies[body].joints.first + joint].force = static_cast<float>(force);
        });
        auto tension = island.frame_forces(model, std::span(all_loads).subspan(earlier)).begin();
        for (const Member& member : island.members().all()) {
            const Range joints = member.rigid ? topology->bodies[member.body].joints : Range{};
            for (std::uint32_t i = joints.first; i < joints.end(); ++i) state.joints[i].force = *tension++;
        }
    });
    state.mechanisms.clear();
    for (const Link& link : model.links) {
        state.joints[next_joint++] = {
            static_cast<float>(link.load(0).force),
            link.kind == JointKind::link ? static_cast<float>(rest_length(link, state.time)) : 0};
        if (!link.is_plain()) state.mechanisms.push_back(state_of(model, link));
    }
    state.sensors.clear();
    for (const Sensor& sensor : model.sensors) state.sensors.push_back(sensor.state);
    state.solids.clear();
    for (const Solid& solid : model.solids) {
        const Pose pose = solid.pose(state.time);
        state.solids.push_back({pose.at.as<float>(), static_cast<float>(pose.angle)});
    }
    state.hand = {model.held, model.hand.as<float>()};

    state.touches.clear();
    state.contacts = 0;
    state.penetration = 0;

    add_loads(model, all_loads, state);
    state.details = details ? details_of(model, *topology, all_loads, std::move(pin_forces)) : nullptr;

    Ledger& ledger = state.ledger = energy_of(model);
    ledger.elastic += islands.escrow();
    ledger.initial = started_ ? initial_energy_ : ledger.energy();
    ledger.work = started_ ? model.work + loose_energy() : 0;
    ledger.dissipated = model.dissipated;
}

}  // namespace wobble::physics
