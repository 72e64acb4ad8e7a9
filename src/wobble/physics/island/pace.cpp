#include <wobble/physics/island/pace.hpp>

#include <wobble/physics/model/plates.hpp>
#include <wobble/physics/model/springs.hpp>

namespace wobble::physics {
namespace {

// Radians in a substep. Verlet is stable below 2, less a margin for damping, and a period is off by phase² / 24.
constexpr double most_phase = 1.5, stable_phase = 1.2, soft_phase = 0.4, measured_phase = 0.045;

// The share of a velocity that dampers, drag and `settle` may together take in a substep.
constexpr double most_decay = 0.25;

constexpr double stiffest_rate = 6500, most_measured_rate = 11520;
constexpr double soft_budget = 2.5e5;  // nodes times substeps a second
constexpr Node most_measured_nodes = 64;
// A stiff plate's period is long by a third of the square of this phase, and it may have this many elements times
// substeps a second.
constexpr double plate_phase = 0.1, plate_budget = 8e4;

double rate_up_to(double automatic, const WorldSettings& settings) {
    return (settings.substeps > 0 ? settings.substeps * settings.rate : std::max(automatic, settings.rate)) *
           settings.refinement;
}

// 1/kg, for a push at an anchor in the worst direction; or 1/(kg m^2), for a torque.
double mobility_at(const Anchor& anchor, const Nodes& nodes, bool turns) {
    const Inertia w = nodes.mobility(anchor.node);
    return turns ? w.angular : w.linear + w.angular * length_squared(anchor.arm);
}

}  // namespace

Stability::Stability(const WorldSettings& settings)
    : spring(most_phase * rate_up_to(stiffest_rate, settings)),
      costly_plate(stable_phase * rate_up_to(top_rate, settings)),
      damper(most_decay * rate_up_to(machine_rate, settings)),
      field(0.8 * rate_up_to(top_rate, settings)),
      decay(most_decay * rate_up_to(stiffest_rate, settings)) {}

bool has_heavy_dampers(const Body& body, const WorldSettings& settings) {
    const Stability limits(settings);
    const double decay = body.elasticity().damping * body.spring_mobility;
    return !body.implicit && decay > limits.damper && (decay > limits.decay || !body.large_mesh);
}

void Pace::measure_drive(double hertz) {
    measured_frequency_ = std::max(measured_frequency_, 2 * std::numbers::pi * std::abs(hertz));
}

// Gershgorin's bound, with each link counted at both its ends.
std::vector<Pace::Sums> Pace::weigh_links(Model& model, const Members& members, const Nodes& nodes) {
    const Stability limits(model.settings);
    std::vector<Sums> at_node(members.links().empty() ? 0 : nodes.size());
    for (std::size_t i = 0; i < members.links().size(); ++i) {
        const Link& link = model.links[members.links()[i]];
        const Elasticity& spring = link.properties.elasticity;
        for (const Anchor& end : members.ends(i))
            at_node[nodes.stand_in(end.node)].links +=
                spring.stiffness != rigid && spring.stiffness + spring.damping > 0;
    }
    for (std::size_t i = 0; i < members.links().size(); ++i) {
        Link& link = model.links[members.links()[i]];
        const Elasticity& spring = link.properties.elasticity;
        const auto [first, second] = members.ends(i);
        const Node a = nodes.stand_in(first.node), b = nodes.stand_in(second.node);
        // Each span is stiffer than the whole, and pulls on the rim of a wheel.
        double wheels = 0;
        for (const Span& span : link.spans) {
            for (int side = 0; side < 2; ++side) {
                if (span.wheels[side] != PointId::none)
                    wheels = std::max(
                        wheels, 2 * mobility_at({members.anchor(model, span.wheels[side]).node, {span.radii[side], 0}},
                                                nodes, false));
            }
        }
        const auto mobility_of = [&](const Anchor& end) {
            return std::max(mobility_at(end, nodes, link.kind == JointKind::hinge), wheels) * link.span_count();
        };
        const double wa = mobility_of(first), wb = mobility_of(second), shared = std::sqrt(wa * wb);
        const double mobility = std::max(at_node[a].links * (wa + shared), at_node[b].links * (wb + shared));
        const bool is_spring = spring.stiffness != rigid;
        link.implicit = is_spring && spring.stiffness * mobility > limits.spring * limits.spring;
        heavy_dampers_.push_back(is_spring && !link.implicit && spring.damping * mobility > limits.damper);
        // A plain spring's force is smooth, so its frequency says all that the step need know.
        machine_ |= link.kind != JointKind::link || !link.spans.empty() || !is_spring || link.implicit ||
                    heavy_dampers_.back() || spring.slack || spring.dry_friction > 0 || is_plastic(spring) ||
                    spring.min_length_ratio || spring.max_length_ratio;
        if (link.properties.drive.amplitude != 0) measure_drive(link.properties.drive.frequency);
        if (!is_spring && link.plain_length() > 1e-4) shortest_ = std::min(shortest_, link.plain_length());
        if (!is_spring || link.implicit) continue;
        for (const auto& [node, w] : {std::pair{a, wa + shared}, std::pair{b, wb + shared}}) {
            at_node[node].stiffness += spring.stiffness * w;
            at_node[node].damping += heavy_dampers_.back() ? 0 : spring.damping * w;
        }
    }

    return at_node;
}

// As far as that can be afforded. What is faster still is not followed at all, and only keeps its shape.
void Pace::pace_stiff_plates(const Model& model, const Members& members) {
    double elements = 0;
    for (const Member& member : members.all()) {
        if (member.count > 1 && model.bodies[member.body].stiff_plate)
            elements += static_cast<double>(model.bodies[member.body].elements.size());
    }
    for (std::size_t i = 0; elements > 0 && i < members.size(); ++i) {
        const Body& body = model.bodies[members[i].body];
        const double wanted = body.stiff_plate ? slowest_plate_frequency(body) / plate_phase : 0,
                     affordable = plate_budget / elements;
        if (wanted < 4 * affordable) plate_rate_ = std::max(plate_rate_, std::min(wanted, affordable));
    }
}

Pace::Pace(Model& model, const Members& members, const Nodes& nodes) : nodes_(nodes.size()) {
    const WorldSettings& settings = model.settings;
    const Stability limits(settings);
    const std::vector<Sums> at_node = weigh_links(model, members, nodes);
    machine_ |= settings.central.strength != 0 || settings.drag != 0 || settings.quadratic_drag != 0;
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        Body& body = model.bodies[member.body];
        if (body.is_beam()) continue;
        const Material& material = body.properties.material;
        const double springs =
            material.joints.stiffness == rigid ? 0 : material.joints.stiffness * body.spring_mobility;
        body.implicit = springs > limits.spring * limits.spring;
        body.stiff_plate = body.plate_frequency > (body.proved_costly ? limits.costly_plate : limits.spring);
        Sums links;
        for (Node node = member.first; !at_node.empty() && node < member.end(); ++node)
            links = {0, std::max(links.stiffness, at_node[node].stiffness),
                     std::max(links.damping, at_node[node].damping)};
        const bool soft = !body.rigid && body.points.size() > 1;
        const double own =
            body.implicit || body.stiff_plate ? 0 : springs + body.plate_frequency * body.plate_frequency;
        const double shape =
            soft ? std::min(material.shape_stiffness / body.properties.mass, limits.field * limits.field) : 0;
        const double dampers =
            body.implicit || has_heavy_dampers(body, settings) ? 0 : material.joints.damping * body.spring_mobility;
        frequency_ = std::max(frequency_, std::sqrt(own + shape + links.stiffness));
        measured_frequency_ =
            std::max(measured_frequency_, std::sqrt(links.stiffness + (body.outline.empty() ? own : 0)));
        decay_ = std::max(decay_, dampers + links.damping + (soft ? std::min(material.settle, limits.decay) : 0));
        if (soft && body.bulk() > 0) pressurised_.emplace_back(index, own + shape + links.stiffness);
        if (body.properties.drive.amplitude != Vec2d{}) measure_drive(body.properties.drive.frequency);
        if (!body.immobile() && body.points.size() > 1) shortest_ = std::min(shortest_, body.feature_size);
        machine_ |=
            !body.immobile() && (body.pins > 0 || (soft && (material.joints.stiffness == rigid || body.implicit)));
        ballistic_ &= !soft && body.properties.torque == 0;
    }
    pace_stiff_plates(model, members);
    decay_ += std::min(settings.drag, limits.decay);
    const auto has_law = [&](const Member& member) {
        return std::ranges::any_of(model.forces,
                                   [&](const Force& force) { return force.acts_on(model.bodies[member.body]); });
    };
    machine_ |= nodes_ <= most_measured_nodes &&
                (std::ranges::any_of(members.all(), has_law) || std::ranges::any_of(members.links(), [&](int link) {
                     return static_cast<bool>(model.links[link].properties.law);
                 }));
    ballistic_ &= !machine_ && members.links().empty();
}

double Pace::frequency(const Model& model, const Members& members) const {
    const double limit = Stability(model.settings).field;
    double squared = frequency_ * frequency_;
    for (const auto& [member, others] : pressurised_) {
        const double pressure = std::min(pressure_frequency(model.bodies[members[member].body]), 1.5 * limit);
        squared = std::max(squared, others + pressure * pressure);
    }
    return std::sqrt(squared);
}

double Pace::stable_rate(const Model& model, const Members& members) const {
    return std::max(frequency(model, members) / stable_phase, decay_ / (2 * most_decay));
}

double Pace::accurate_rate(const Model& model, const Members& members) const {
    const double fastest = frequency(model, members);
    // Small things fall over sooner: the time goes as the root of the size.
    const double base = (machine_ ? machine_rate : pile_rate) * std::clamp(std::sqrt(0.02 / shortest_), 1.0, 4.0);
    // Stiffness alone asks for no more than a few nodes can afford.
    const double affordable = std::clamp(soft_budget / nodes_, machine_rate, top_rate);
    return std::max(
        {base, plate_rate_, fastest / stable_phase, std::min(fastest / soft_phase, affordable), decay_ / most_decay,
         nodes_ <= most_measured_nodes ? std::min(measured_frequency_ / measured_phase, most_measured_rate) : 0});
}

double stable_rate(Demand demand) { return std::max(demand.frequency / soft_phase, demand.decay / most_decay); }

double accurate_rate(Demand demand) {
    return std::max(stable_rate(demand),
                    std::min(std::max(demand.frequency, demand.decay) / measured_phase, most_measured_rate));
}

int substeps_for(double rate, const WorldSettings& settings) {
    if (settings.substeps > 0) return settings.substeps * settings.refinement;
    const double wanted = std::clamp(rate / settings.rate - 1e-9, 0.5, 1e6);
    // In fours, so that a small change in the rate seldom changes the step.
    const double count = wanted > 4 ? 4 * std::ceil(wanted / 4) : std::ceil(wanted);
    return static_cast<int>(count) * settings.refinement;
}

}  // namespace wobble::physics
