#include <wobble/physics/island/pace.hpp>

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

double rate_up_to(double automatic, const WorldSettings& settings) {
    return (settings.substeps > 0 ? settings.substeps * settings.rate : std::max(automatic, settings.rate)) *
           settings.refinement;
}

// 1/kg, for a push at an anchor in the worst direction.
double mobility_at(const Anchor& anchor, const Nodes& nodes) {
    const Inertia w = nodes.inverse_mass[anchor.node];
    return w.linear + w.angular * length_squared(anchor.arm);
}

}  // namespace

Stability::Stability(const WorldSettings& settings)
    : spring(most_phase * rate_up_to(stiffest_rate, settings)),
      damper(most_decay * rate_up_to(machine_rate, settings)),
      field(0.8 * rate_up_to(top_rate, settings)),
      decay(most_decay * rate_up_to(stiffest_rate, settings)) {}

bool has_heavy_dampers(const Body& body, const WorldSettings& settings) {
    const Stability limits(settings);
    const double decay = body.elasticity().damping * body.spring_mobility;
    return !body.implicit && decay > limits.damper && (decay > limits.decay || !body.large_mesh);
}

Pace::Pace(Model& model, const Members& members, const Nodes& nodes) : nodes_(nodes.size()) {
    const WorldSettings& settings = model.settings;
    const Stability limits(settings);
    const auto measure_drive = [&](double hertz) {
        measured_frequency_ = std::max(measured_frequency_, 2 * std::numbers::pi * std::abs(hertz));
    };

    // Gershgorin's bound, with each link counted at both its ends.
    struct Sums {
        int links = 0;
        double stiffness = 0, damping = 0;
    };
    std::vector<Sums> at_node(members.links().empty() ? 0 : nodes.size());
    for (const int index : members.links()) {
        for (const PointId end : model.links[index].ends)
            at_node[members.anchor(model, end).node].links +=
                model.links[index].properties.elasticity.stiffness != rigid;
    }
    for (const int index : members.links()) {
        Link& link = model.links[index];
        const Elasticity& spring = link.properties.elasticity;
        const Anchor a = members.anchor(model, link.ends[0]), b = members.anchor(model, link.ends[1]);
        const double wa = mobility_at(a, nodes), wb = mobility_at(b, nodes), shared = std::sqrt(wa * wb);
        const double mobility = std::max(at_node[a.node].links * (wa + shared), at_node[b.node].links * (wb + shared));
        const bool is_spring = spring.stiffness != rigid;
        link.implicit = is_spring && spring.stiffness * mobility > limits.spring * limits.spring;
        heavy_dampers_.push_back(is_spring && !link.implicit && spring.damping * mobility > limits.damper);
        // A plain spring's force is smooth, so its frequency says all that the step need know.
        machine_ |= !is_spring || link.implicit || heavy_dampers_.back() || spring.slack || spring.dry_friction > 0 ||
                    is_plastic(spring) || spring.min_length_ratio || spring.max_length_ratio;
        if (link.properties.drive.amplitude != 0) measure_drive(link.properties.drive.frequency);
        if (!is_spring && link.plain_length() > 1e-4) shortest_ = std::min(shortest_, link.plain_length());
        if (!is_spring || link.implicit) continue;
        for (const auto& [node, w] : {std::pair{a.node, wa + shared}, std::pair{b.node, wb + shared}}) {
            at_node[node].stiffness += spring.stiffness * w;
            at_node[node].damping += heavy_dampers_.back() ? 0 : spring.damping * w;
        }
    }

    machine_ |= settings.central.strength != 0 || settings.drag != 0 || settings.quadratic_drag != 0;
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        Body& body = model.bodies[member.body];
        const Material& material = body.properties.material;
        const double springs =
            material.joints.stiffness == rigid ? 0 : material.joints.stiffness * body.spring_mobility;
        body.implicit = springs > limits.spring * limits.spring;
        Sums links;
        for (Node node = member.first; !at_node.empty() && node < member.end(); ++node)
            links = {0, std::max(links.stiffness, at_node[node].stiffness),
                     std::max(links.damping, at_node[node].damping)};
        const bool soft = !body.rigid && body.points.size() > 1;
        const double own = body.implicit ? 0 : springs;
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
    decay_ += std::min(settings.drag, limits.decay);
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
        {base, fastest / stable_phase, std::min(fastest / soft_phase, affordable), decay_ / most_decay,
         nodes_ <= most_measured_nodes ? std::min(measured_frequency_ / measured_phase, most_measured_rate) : 0});
}

int substeps_for(double rate, const WorldSettings& settings) {
    if (settings.substeps > 0) return settings.substeps * settings.refinement;
    const double wanted = std::clamp(rate / settings.rate - 1e-9, 0.5, 1e6);
    // In fours, so that a small change in the rate seldom changes the step.
    const double count = wanted > 4 ? 4 * std::ceil(wanted / 4) : std::ceil(wanted);
    return static_cast<int>(count) * settings.refinement;
}

}  // namespace wobble::physics
