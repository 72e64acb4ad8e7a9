#include <wobble/physics/batch/drivers.hpp>

#include <wobble/physics/model/energy.hpp>

namespace wobble::physics {
namespace {

constexpr double hand_frequency = 25;  // rad/s

Vec2d push_on(const Body& body, int point) {
    if (body.points[point].inverse_mass == 0) return {};
    return body.push / double{body.mass} + body.origins[point].push * double{body.points[point].inverse_mass};
}

Vec2d capped(Vec2d v, double most) { return length(v) > most ? v * (most / length(v)) : v; }

}  // namespace

void Drivers::add(const Model& model, std::uint32_t index, const Member& member) {
    const Body& body = model.bodies[member.body];
    if (!body.driven) return;
    if (body.properties.torque != 0 && body.pins < 2) motors_.push_back(index);
    Drive<Vec2d> drive = body.properties.drive;
    drive.phase += body.drive_lead;
    for (int k = 0; k < member.count; ++k) {
        if (body.origins[k].driven) pins_.push_back({member.node(k), body.origins[k].home, drive});
        if (push_on(body, k) != Vec2d{}) pushes_.push_back({member.node(k), push_on(body, k)});
    }
}

void Drivers::update_pushes(const Stage& stage, const Member& member) {
    Nodes& nodes = stage.nodes;
    std::vector<Vec2d> pushed(member.count);
    std::erase_if(pushes_, [&](const Push& push) {
        const Node offset = push.node - member.first, point = offset / member.stride;
        if (offset % member.stride != 0 || point >= pushed.size()) return false;
        pushed[point] = push.acceleration;
        return true;
    });
    for (int k = 0; k < member.count; ++k) {
        const Node node = member.node(k);
        const Vec2d wanted = push_on(stage.model.bodies[member.body], k);
        if (wanted != Vec2d{}) pushes_.push_back({node, wanted});
        if (wanted == pushed[k]) continue;
        const Vec2f before = nodes.step[node];
        exert(stage, node, wanted - pushed[k], 0.5);
        nodes.free_step[node] += nodes.step[node] - before;
        nodes.ahead[node] += (nodes.step[node] - before) * (1 / recovery);
    }
}

void Drivers::hold(const Member* member, int point) {
    held_ = member != nullptr ? member->node(point) : scenery_node;
    held_body_ = member != nullptr ? member->body : 0;
}

void Drivers::exert(const Stage& stage, Node node, Vec2d acceleration, double share) {
    const Vec2d change = acceleration * (stage.h * stage.h * share);
    stage.nodes.step[node] += change.as<float>();
    efforts_.push_back(
        {node, change * double{stage.nodes.free_mass[node].x}, stage.nodes.last_step[node].as<double>()});
}

void Drivers::apply_forces(const Stage& stage, Range range, Node centre) {
    Nodes& nodes = stage.nodes;
    for (const Push& push : pushes_) exert(stage, push.node, push.acceleration, stage.kick);
    for (const std::uint32_t motor : motors_) turn(stage, stage.members[motor]);
    if (held_ != scenery_node && nodes.inverse_mass[held_] > 0) pull_to_hand(stage);

    const CentralForce& central = stage.model.settings.central;
    if (central.strength == 0) return;
    const Vec2d at = centre == scenery_node ? central.at : nodes.at(centre);
    for (Node node = range.first; node < range.end(); ++node) {
        if (nodes.inverse_mass[node] == 0) continue;
        nodes.step[node] += (central_pull(central, nodes.at(node) - at) * (stage.h * stage.h * stage.kick)).as<float>();
    }
}

// A pure torque about the pivot, which stops at the motor's top speed.
void Drivers::turn(const Stage& stage, const Member& motor) {
    const Nodes& nodes = stage.nodes;
    const BodyProperties& properties = stage.model.bodies[motor.body].properties;
    const Vec2d first = nodes.at(motor.first);
    Vec2d pivot = first, drift;
    for (int k = 0; k < motor.count; ++k) {
        const double share = nodes.weights[motor.node(k)].x;
        pivot += (nodes.at(motor.node(k)) - first) * share;
        drift += nodes.last_step[motor.node(k)].as<double>() * share;
    }
    double inertia = 0, moment = 0;
    for (int k = 0; k < motor.count; ++k) {
        const Node node = motor.node(k);
        inertia += nodes.free_mass[node].x * length_squared(nodes.at(node) - pivot);
        moment += nodes.free_mass[node].x * cross(nodes.at(node) - pivot, nodes.last_step[node].as<double>() - drift);
    }
    if (inertia == 0) return;
    // A piece of a motor has its share of the torque.
    const double torque = properties.torque * stage.model.bodies[motor.body].mass / properties.mass;
    const double way = properties.torque < 0 ? -1 : 1, spin = way * moment / (inertia * stage.h);
    const double gain = way * std::clamp((properties.max_spin - spin) / stage.h, 0.0, way * torque / inertia);
    for (int k = 0; k < motor.count; ++k) {
        if (nodes.inverse_mass[motor.node(k)] > 0)
            exert(stage, motor.node(k), perp(nodes.at(motor.node(k)) - pivot) * gain, stage.kick);
    }
}

// Critically damped for the whole body, and implicit, since it acts on one light point.
void Drivers::pull_to_hand(const Stage& stage) {
    const Nodes& nodes = stage.nodes;
    const double mass = stage.model.bodies[held_body_].mass, h = stage.h, inverse_mass = nodes.inverse_mass[held_];
    const double stiffness = mass * hand_frequency * hand_frequency,
                 resistance = 2 * mass * hand_frequency + stiffness * h;
    const Vec2d force =
        (stage.model.hand - nodes.at(held_)) * stiffness - nodes.last_step[held_].as<double>() * (resistance / h);
    exert(stage, held_, capped(force / (1 + resistance * h * inverse_mass), mass * hand_strength) * inverse_mass,
          stage.kick);
}

// A pin that is off its course, after a change of amplitude or phase, rejoins it at a walking pace.
void Drivers::move_pins(const Stage& stage) {
    for (const Pin& pin : pins_) {
        const Vec2d from = drive_offset(pin.drive, 0, stage.time),
                    to = drive_offset(pin.drive, 0, stage.time + stage.h);
        const Vec2d astray = pin.home + from - stage.nodes.at(pin.node);
        stage.nodes.step[pin.node] = (to - from + capped(astray, stage.h)).as<float>();
    }
}

double Drivers::work_before(const Nodes& nodes, double h) const {
    double work = 0;
    for (const Effort& effort : efforts_) work += dot(effort.impulse, nodes.last_step[effort.node].as<double>());
    return work / (2 * h * h);
}

double Drivers::take_work(const Nodes& nodes, double h) {
    double work = 0;
    for (const Effort& effort : efforts_)
        work += dot(effort.impulse, effort.step_before + nodes.last_step[effort.node].as<double>());
    efforts_.clear();
    return work / (2 * h * h);
}

}  // namespace wobble::physics
