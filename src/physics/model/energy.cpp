#include <wobble/physics/model/energy.hpp>

#include <wobble/geometry/portable_math.hpp>

namespace wobble::physics {
namespace {

double pull_at(const CentralForce& force, double range) {
    return force.strength / (force.exponent == 2 ? range * range : portable::pow(range, force.exponent));
}

// J/kg. Inside the core the pull is constant.
double central_potential(const CentralForce& force, double range) {
    const double outside = std::max(range, force.core), pull = pull_at(force, outside);
    const double at_edge =
        force.exponent == 1 ? force.strength * portable::log(outside) : pull * outside / (1 - force.exponent);
    return at_edge - pull * (outside - range);
}

double spring_force(const Elasticity& elasticity, double stretch) {
    return elasticity.stiffness * (elasticity.slack ? std::max(stretch, 0.0) : stretch);
}

// A softened spring stretches more than its stiffness says, so its energy is taken from its force.
double spring_energy(const Elasticity& elasticity, double stretch, bool softened, double solved_force) {
    if (elasticity.stiffness == rigid || elasticity.stiffness == 0) return 0;
    const double force = softened ? solved_force : spring_force(elasticity, stretch);
    return force * force / (2 * elasticity.stiffness);
}

}  // namespace

double elastic_energy(const Body& body) {
    if (body.rigid) return 0;
    const Material& material = body.properties.material;
    double energy = 0;
    for (std::size_t i = 0; material.joints.stiffness != rigid && i < body.joints.size(); ++i) {
        const Joint& joint = body.joints[i];
        if (joint.role == JointRole::limit || joint.torn) continue;
        const double stretch = distance(body.points[joint.a].at, body.points[joint.b].at) - body.rest_length(joint);
        energy +=
            spring_energy(material.joints, stretch, body.softened && body.softening == 1, joint.force) / body.softening;
    }
    if (body.bulk() > 0) {
        const double lost = body.rest_area - outline_area(body);
        energy += material.bulk * lost * lost / (2 * body.rest_area);
    }
    for (std::size_t i = 0; material.shape_stiffness > 0 && i < body.points.size(); ++i) {
        const Point& point = body.points[i];
        energy += material.shape_stiffness * point.mass / body.properties.mass *
                  length_squared(rest_place(body, point) - point.at) / 2;
    }
    return energy;
}

double kinetic_energy(const Body& body) {
    double twice = 0;
    for (const Point& point : body.points) {
        if (point.inverse_mass > 0) twice += point.mass * length_squared(point.velocity.as<double>());
    }
    return twice / 2;
}

Ledger energy_of(const Model& model) {
    const CentralForce& central = model.settings.central;
    const Place centre_place = model.place(central.point);
    const Vec2d centre = centre_place ? model.point(centre_place).at : central.at;
    Ledger ledger;
    for (const Body& body : model.bodies) {
        ledger.kinetic += kinetic_energy(body);
        ledger.elastic += elastic_energy(body);
        for (const Point& point : body.points) {
            if (point.inverse_mass == 0) continue;
            ledger.potential -= point.mass * dot(model.settings.gravity, point.at);
            if (central.strength != 0 && point.id != central.point) {
                ledger.potential += point.mass * central_potential(central, distance(centre, point.at));
            }
        }
    }
    for (const Link& link : model.links) {
        if (link.torn) continue;
        const Vec2d a = model.point(model.place(link.ends[0])).at, b = model.point(model.place(link.ends[1])).at;
        const double stretch = path_length(link.properties, a, b) - rest_length(link, model.time());
        ledger.elastic += spring_energy(link.properties.elasticity, stretch, link.softened, link.force);
    }
    return ledger;
}

double joint_force(const Body& body, const Joint& joint) {
    const Elasticity& elasticity = body.elasticity();
    if (body.rigid || joint.role == JointRole::limit) return 0;
    if (elasticity.stiffness == rigid || body.softened) return joint.force;
    const Point &a = body.points[joint.a], &b = body.points[joint.b];
    const double span = distance(a.at, b.at), stretch = span - body.rest_length(joint);
    if (span == 0 || (elasticity.slack && stretch < 0)) return 0;
    return spring_force(elasticity, stretch) +
           elasticity.damping * dot((b.velocity - a.velocity).as<double>(), b.at - a.at) / span;
}

Vec2d central_pull(const CentralForce& force, Vec2d offset) {
    const double range = length(offset);
    return range > 0 ? offset * (-pull_at(force, std::max(range, force.core)) / range) : Vec2d{};
}

}  // namespace wobble::physics
