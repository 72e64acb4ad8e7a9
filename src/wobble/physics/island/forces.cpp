#include <wobble/physics/island/forces.hpp>

#include <wobble/physics/island/gauges.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/springs.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t nodes_per_task = 16384;

}  // namespace

Forces::Forces(Model& model, const Members& members, const Pace& pace)
    : soft_(model, members), plates_(model, members, false), laws_(model, members) {
    const WorldSettings& settings = model.settings;
    resists_ = soft_.resists() || settings.drag > 0 || settings.quadratic_drag > 0;
    has_fields_ = settings.central.strength != 0 || settings.quadratic_drag > 0;
    plastic_ = soft_.is_plastic() || plates_.is_plastic();
    for (std::size_t i = 0; i < members.links().size(); ++i) {
        Link& link = model.links[members.links()[i]];
        const Elasticity& spring = link.properties.elasticity;
        const double spans = link.span_count();
        for (int span = 0; span < link.span_count(); ++span) {
            link.load(span).pull = 0;
            if (link.pulls())
                springs_.push_back({gauge_of(model, members, i, span, model.time()), static_cast<int>(i), span,
                                    spring.stiffness * spans, pace.has_heavy_damper(i) ? 0 : spring.damping * spans});
        }
        if (!link.pulls()) continue;
        resists_ |= springs_.back().damping > 0;
        plastic_ |= physics::is_plastic(spring);
    }
    read_pushes(model, members);
}

void Forces::read_pushes(const Model& model, const Members& members) {
    pushes_.clear();
    motors_.clear();
    uses_arms_ = !springs_.empty() || has_fields_;
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        const Body& body = model.bodies[member.body];
        if (!body.driven || body.immobile()) continue;
        if (body.properties.torque != 0 && body.pins < 2 && body.points.size() > 1) motors_.push_back(index);
        if (body.rigid && body.push != Vec2d{}) pushes_.push_back({{member.first}, body.push});
        for (int i = 0; i < std::ssize(body.points); ++i) {
            const Point& point = body.points[i];
            const Vec2d force = body.origins[i].push + (body.rigid ? Vec2d{} : body.push * (point.mass / body.mass));
            if (point.held || force == Vec2d{}) continue;
            pushes_.push_back({member.anchor(body, i), force});
            uses_arms_ |= body.rigid;
        }
    }
}

void Forces::apply(const StepContext& context, const Members& members, Nodes& nodes, std::span<const Twist> velocity,
                   double time, double h, bool tallies_heat) {
    const WorldSettings& settings = context.model.settings;
    resistance_.assign(tallies_heat && resist() ? nodes.size() : 0, {});
    const ForceArrays arrays{nodes.position.data(), velocity.data(), nodes.force.data(),
                             resistance_.empty() ? nodes.force.data() : resistance_.data()};
    const Vec2d gravity = settings.gravity;
    const double drag = settings.drag > 0 ? std::min(settings.drag, Stability(settings).decay) : 0;
    context.workers.for_runs(nodes.size(), nodes_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end; ++node) arrays.force[node] = {gravity * nodes.mass[node].linear};
        for (std::size_t node = begin; drag > 0 && node < end; ++node)
            arrays.resistance[node] -= nodes.mass[node] * velocity[node] * drag;
    });
    add_particular(context, members, nodes, arrays, time, h, false);
    for (std::size_t node = 0; node < resistance_.size(); ++node) nodes.force[node] += resistance_[node];
}

void Forces::apply_particular(const StepContext& context, const Members& members, Nodes& nodes,
                              std::span<const Node> watched, double time, double h) {
    resistance_.clear();
    for (const Node node : watched) nodes.force[node] = {context.model.settings.gravity * nodes.mass[node].linear};
    add_particular(context, members, nodes,
                   {nodes.position.data(), nodes.velocity.data(), nodes.force.data(), nodes.force.data()}, time, h,
                   true);
}

void Forces::add_particular(const StepContext& context, const Members& members, const Nodes& nodes,
                            const ForceArrays& arrays, double time, double h, bool ungrouped) {
    if (has_fields_) apply_fields(context.model, members, nodes, arrays, h);
    if (!soft_.empty()) soft_.apply(arrays, context.workers, ungrouped);
    pull_links(context.model, members, nodes, arrays, time);

    plates_.apply(arrays.position, arrays.force);
    applied_.clear();
    fluids_.apply(context.model, members, nodes, arrays, applied_);
    if (!laws_.empty()) laws_.apply(context.model, members, nodes, {arrays.velocity, nodes.size()}, time, applied_);
    for (const Push& push : pushes_) applied_.push_back({push.at.node, acting_at(nodes.arm(push.at), push.force)});
    for (const int motor : motors_)
        turn_motor(context.model.bodies[members[motor].body], members[motor], nodes, {arrays.velocity, nodes.size()},
                   h);
    for (const AppliedForce& given : applied_) arrays.force[given.node] += given.force;
}

// Fields that differ from point to point:  a = strength / r^exponent,  and  a = -q |v| v.
void Forces::apply_fields(const Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays,
                          double h) const {
    const CentralForce& central = model.settings.central;
    const bool follows = central.strength != 0 && model.place(central.point);
    const Vec2d centre = follows ? nodes.at(members.anchor(model, central.point)) : central.at;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        for (int i = 0; i < std::ssize(body.points); ++i) {
            const Anchor anchor = member.anchor(body, body.field_point(i));
            if (!nodes.is_free(anchor.node)) continue;
            const Point& point = body.points[i];
            const Vec2d arm = nodes.arm(anchor);
            if (central.strength != 0 && body.points[body.field_point(i)].id != central.point)
                arrays.force[anchor.node] +=
                    acting_at(arm, central_pull(central, nodes.at(anchor) - centre) * point.mass);
            if (model.settings.quadratic_drag == 0) continue;
            const Vec2d speed = arrays.velocity[anchor.node].linear + perp(arm) * arrays.velocity[anchor.node].angular;
            const double decay = std::min(model.settings.quadratic_drag * length(speed), 0.1 / h);
            arrays.resistance[anchor.node] -= acting_at(arm, speed * (decay * point.mass));
        }
    }
}

void Forces::pull_links(Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays,
                        double time) {
    drive_power_ = 0;
    for (LinkSpring& own : springs_) {
        Row& gauge = own.gauge;
        Link& link = model.links[members.links()[own.link]];
        if (link.torn) continue;
        aim_gauge(gauge, link, own.span, time);
        linearise(gauge, nodes);
        const double rate = gauge.rate_of_sites(nodes, arrays.velocity);
        const law::Tension tension =
            law::spring_tension(own.stiffness, own.damping, link.properties.elasticity.slack, gauge.error, rate);
        gauge.each_node(nodes, [&](Node node, Twist along) {
            arrays.force[node] -= along * tension.elastic;
            arrays.resistance[node] -= along * tension.viscous;
        });
        drive_power_ -= tension.elastic * drive_rate(link.properties.drive, link.drive_lead, time) / link.span_count();
        link.load(own.span) = {tension.total(), tension.total()};
    }
}

Demand Forces::demand(const Nodes& nodes, double h) {
    Demand all = fluids_.demand();
    if (!laws_.empty()) all.include(laws_.demand(nodes, h));
    return all;
}

// A pure torque about the pin, or the centre of mass, which stops at the motor's top speed.
void Forces::turn_motor(const Body& body, const Member& member, const Nodes& nodes, std::span<const Twist> velocity,
                        double h) {
    BulkMotion bulk = bulk_motion(member, nodes, velocity);
    if (const auto pin = std::ranges::find_if(body.points, &Point::held); pin != body.points.end()) {
        const Anchor anchor = member.anchor(body, static_cast<int>(pin - body.points.begin()));
        const Vec2d axle = nodes.at(anchor), arm = bulk.centre - axle;
        const double inertia = bulk.mass.angular + bulk.mass.linear * length_squared(arm);
        const double orbit = bulk.mass.linear * cross(arm, bulk.velocity.linear - velocity[anchor.node].linear);
        if (!member.rigid && inertia > 0)
            bulk.velocity.angular = (bulk.mass.angular * bulk.velocity.angular + orbit) / inertia;
        bulk.mass.angular = inertia;
        bulk.centre = axle;
    }
    if (bulk.mass.angular == 0) return;
    // A piece of a motor has its share of the torque.
    const double most = std::abs(body.properties.torque) * body.mass / body.properties.mass;
    const double way = body.properties.torque < 0 ? -1 : 1,
                 shortfall = body.properties.max_spin - way * bulk.velocity.angular;
    const double torque = way * std::clamp(bulk.mass.angular * shortfall / (2 * h), 0.0, most);
    if (member.rigid) return applied_.push_back({member.first, {{}, torque}});
    for (Node node = member.first; node < member.end(); ++node) {
        const Vec2d arm = nodes.position[node].linear - bulk.centre;
        applied_.push_back({node, {perp(arm) * (nodes.mass[node].linear * torque / bulk.mass.angular)}});
    }
}

Forces::Power Forces::power(const Members& members, const Nodes& nodes) const {
    Power power{drive_power_};
    for (const AppliedForce& given : applied_) power.supplied += dot(given.force, nodes.velocity[given.node]);
    members.each_driven([&](Node node) { power.supplied -= dot(nodes.force[node], nodes.velocity[node]); });
    for (std::size_t node = 0; node < resistance_.size(); ++node)
        power.lost -= dot(resistance_[node], nodes.velocity[node]);
    return power;
}

double Forces::give_way(Model& model, const Members& members, const Nodes& nodes, double time) {
    if (plates_.is_plastic()) plates_.linearise(nodes);
    double heat = soft_.give_way(model, members, nodes) + plates_.give_way(model, members);
    for (LinkSpring& spring : springs_) {
        Link& link = model.links[members.links()[spring.link]];
        if (!physics::is_plastic(link.properties.elasticity)) continue;
        aim_gauge(spring.gauge, link, 0, time);
        heat += physics::give_way(link.properties.elasticity, error_after(spring.gauge, nodes, 0), link.plain_length(),
                                  link.plastic_offset, link.torn);
        if (link.torn) link.force = link.pull = 0;
    }
    return heat;
}

}  // namespace wobble::physics
