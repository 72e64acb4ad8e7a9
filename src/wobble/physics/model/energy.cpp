#include <wobble/physics/model/energy.hpp>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/plates.hpp>
#include <wobble/physics/solver/soft_laws.hpp>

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

double spring_energy(const Elasticity& elasticity, double stretch) {
    if (elasticity.stiffness == rigid) return 0;
    return law::spring_tension(elasticity.stiffness, 0.0, elasticity.slack, stretch, 0.0).elastic * stretch / 2;
}

}  // namespace

double elastic_energy(const Body& body) {
    if (body.rigid) return 0;
    const Material& material = body.properties.material;
    double energy = plate_energy(body);
    for (std::size_t i = 0; material.joints.stiffness != rigid && !body.is_plate() && i < body.joints.size(); ++i) {
        const Joint& joint = body.joints[i];
        if (joint.role == JointRole::limit || joint.torn) continue;
        const double stretch = distance(body.points[joint.a].at, body.points[joint.b].at) - body.rest_length(joint);
        // A stiff spring that is only relaxed sags far more than it stretches, so its force is the better guide.
        energy += spring_energy(material.joints,
                                body.implicit && body.large_mesh ? joint.force / material.joints.stiffness : stretch);
    }
    if (body.bulk() > 0)
        energy += law::Pressure(body.bulk() / body.rest_area, body.crush, body.rest_area, outline_area(body)).energy;
    for (std::size_t i = 0; material.shape_stiffness > 0 && i < body.points.size(); ++i) {
        const Point& point = body.points[i];
        energy += material.shape_stiffness * point.mass / body.properties.mass *
                  length_squared(rest_place(body, point) - point.at) / 2;
    }
    return energy;
}

double kinetic_energy(const Body& body) {
    if (body.immobile()) return 0;
    const Motion& motion = body.motion;
    if (body.rigid) return (body.mass * length_squared(motion.velocity) + body.inertia * motion.spin * motion.spin) / 2;
    double twice = 0;
    for (const Point& point : body.points) twice += point.held ? 0 : point.mass * length_squared(point.velocity);
    return twice / 2;
}

double potential_energy(const Model& model, const Body& body) {
    if (body.immobile()) return 0;
    const CentralForce& central = model.settings.central;
    if ((body.rigid || body.pins == 0) && central.strength == 0)
        return -body.mass * dot(model.settings.gravity, body.motion.pivot);
    const Place centre = model.place(central.point);
    double energy = 0;
    for (const Point& point : body.points) {
        if (point.held && !body.rigid) continue;
        energy -= point.mass * dot(model.settings.gravity, point.at);
        if (central.strength == 0 || (body.is_disc ? body.points[0] : point).id == central.point) continue;
        energy += point.mass * central_potential(central, distance(centre ? model.point(centre).at : central.at,
                                                                   body.is_disc ? body.motion.pivot : point.at));
    }
    return energy;
}

void add_energy(const Model& model, const Body& body, Ledger& ledger) {
    ledger.kinetic += kinetic_energy(body);
    ledger.potential += potential_energy(model, body);
    ledger.elastic += elastic_energy(body);
}

double elastic_energy(const Model& model, const Link& link, double time) {
    const Elasticity& spring = link.properties.elasticity;
    double energy = 0;
    for (int span = 0; !link.torn && spring.stiffness != rigid && spring.stiffness > 0 && span < link.span_count();
         ++span)
        energy += spring_energy(spring, stretch_of(model, link, span, time)) * link.span_count();
    return energy;
}

Ledger energy_of(const Model& model) {
    Ledger ledger;
    for (const Body& body : model.bodies) add_energy(model, body, ledger);
    for (const Link& link : model.links) ledger.elastic += elastic_energy(model, link, model.time());
    return ledger;
}

double joint_force(const Body& body, const Joint& joint) {
    const Elasticity& elasticity = body.elasticity();
    if (joint.role == JointRole::limit) return 0;
    if (elasticity.stiffness == rigid || body.implicit) return joint.force;
    const Point &a = body.points[joint.a], &b = body.points[joint.b];
    const double stretch = distance(a.at, b.at) - body.rest_length(joint);
    const double rate = dot(b.velocity - a.velocity, normalized(b.at - a.at));
    return law::spring_tension(elasticity.stiffness, elasticity.damping, elasticity.slack, stretch, rate).total();
}

Vec2d central_pull(const CentralForce& force, Vec2d offset) {
    const double range = length(offset);
    return range > 0 ? offset * (-pull_at(force, std::max(range, force.core)) / range) : Vec2d{};
}

}  // namespace wobble::physics
