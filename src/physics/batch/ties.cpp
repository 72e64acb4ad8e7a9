#include <wobble/physics/batch/ties.hpp>

namespace wobble::physics {
namespace {

// A tie's length, and the way that it pulls each end.
struct Path {
    double length;
    Vec2d at_a, at_b;
};

Path path_of(const Tie& tie, Vec2d a, Vec2d b) {
    if (tie.over.empty()) {
        const double length = distance(a, b);
        const Vec2d along = length > 0 ? (b - a) * (1 / length) : Vec2d{1, 0};
        return {length, along, -along};
    }
    double length = distance(a, tie.over.front()) + distance(tie.over.back(), b);
    for (std::size_t i = 1; i < tie.over.size(); ++i) length += distance(tie.over[i - 1], tie.over[i]);
    return {length, normalized(tie.over.front() - a, Vec2d{}), normalized(tie.over.back() - b, Vec2d{})};
}

double rest_of(const Tie& tie, double time) { return tie.plain_length + tie.dent + drive_offset(tie.drive, 0, time); }

// `impulse` is a tension times the substep squared.
void tug(Nodes& nodes, const Tie& tie, const Path& path, double impulse) {
    nodes.step[tie.a] += (path.at_a * (impulse * nodes.inverse_mass[tie.a])).as<float>();
    nodes.step[tie.b] += (path.at_b * (impulse * nodes.inverse_mass[tie.b])).as<float>();
}

// How far the driven ends move against the tension in a substep.
double driven_travel(const Nodes& nodes, const Tie& tie, const Path& path) {
    const auto against = [&](Node node, Vec2d pull) {
        return nodes.inverse_mass[node] > 0 ? 0
                                            : -dot(pull, (nodes.last_step[node] + nodes.step[node]).as<double>()) / 2;
    };
    return tie.has_driven_end ? against(tie.a, path.at_a) + against(tie.b, path.at_b) : 0;
}

// Lets a spring yield or tear under this elastic stretch, and returns the stretch that it keeps.
double give_way(Tie& tie, double stretch, Tally& tally) {
    const Elasticity& spring = tie.elasticity;
    if (tie.plain_length == 0) return stretch;
    if (stretch + tie.dent > spring.break_strain * tie.plain_length) {
        tie.torn = true;
        tally.dissipated += spring.stiffness * stretch * stretch / 2;
        return 0;
    }
    const double most = spring.yield_strain * tie.plain_length, kept = std::clamp(stretch, -most, most);
    tie.dent += stretch - kept;
    tally.dissipated += spring.stiffness * kept * (stretch - kept);
    return kept;
}

void hinge(const Stage& stage, Tie& tie, double inverse_mass) {
    Nodes& nodes = stage.nodes;
    const Vec2d error = (nodes.at(tie.b) - nodes.at(tie.a)) * double{recovery};
    const double cap = most_recovery_speed * stage.h;
    const Vec2d impulse =
        ((nodes.step[tie.b] - nodes.step[tie.a]).as<double>() + error * (cap / std::max(length(error), cap))) /
        inverse_mass;
    tug(nodes, tie, {0, impulse, -impulse}, 1);
    tie.force = length(impulse) / (stage.h * stage.h * stage.kick);
}

// The length to take off a step that would stretch the tie by `growth`, for its damper and dry friction.
double damp(Tie& tie, double length, double growth, double inverse_mass, double h) {
    const double strength = tie.elasticity.damping * h * inverse_mass, share = damper_implicitness(strength);
    const double stretching = growth + (length - tie.reached) * gentle_recovery,
                 dry = tie.elasticity.dry_friction * h * h * inverse_mass;
    double held = strength * (share * stretching + (1 - share) * tie.last_stretching) / (1 + strength * share);
    held += std::clamp(stretching - held, -dry, dry);
    if (tie.elasticity.slack && length < tie.plain_length + tie.dent) held = 0;
    tie.reached += stretching - held;
    tie.last_stretching = stretching - held;
    return held;
}

void constrain_one(const Stage& stage, Tie& tie, Tally& tally) {
    Nodes& nodes = stage.nodes;
    const Elasticity& elasticity = tie.elasticity;
    const bool is_rod = elasticity.stiffness == rigid || tie.softened,
               has_damper = elasticity.damping > 0 || elasticity.dry_friction > 0;
    if (!is_rod && !has_damper && !elasticity.min_length_ratio && !elasticity.max_length_ratio) return;
    const double inverse_mass = double{nodes.inverse_mass[tie.a]} + nodes.inverse_mass[tie.b], h = stage.h;
    if (inverse_mass == 0) return;
    const double rest = rest_of(tie, stage.time);
    if (elasticity.stiffness == rigid && rest <= 0 && tie.over.empty()) return hinge(stage, tie, inverse_mass);

    const Vec2d a = nodes.at(tie.a), b = nodes.at(tie.b);
    const Path path = path_of(tie, a, b);
    const double growth =
        path_of(tie, a + nodes.step[tie.a].as<double>(), b + nodes.step[tie.b].as<double>()).length - path.length;
    const double cap = most_recovery_speed * h, to_force = 1 / (inverse_mass * h * h);
    double held = has_damper && elasticity.stiffness != rigid ? damp(tie, path.length, growth, inverse_mass, h) : 0;
    tie.force += held * to_force;
    const double damped = held;
    if (is_rod) {
        const double rest_growth = rest_of(tie, stage.time + h) - rest, old = recovery * (path.length - rest);
        double pull = growth - held - rest_growth + std::min(elasticity.slack ? old : std::max(old, -cap), cap);
        pull = (elasticity.slack ? std::max(pull, 0.0) : pull) * firmness_of(elasticity.stiffness / to_force, recovery);
        if (tie.softened) {
            Tally tallied_as_a_constraint;
            pull = give_way(tie, pull * to_force / elasticity.stiffness, tallied_as_a_constraint) *
                   elasticity.stiffness / to_force;
        }
        tally.add_constraint_work(-pull * to_force * rest_growth);
        held += pull;
    }
    if (elasticity.max_length_ratio) {
        held += std::max(0.0,
                         growth - held + std::min(recovery * (path.length - *elasticity.max_length_ratio * rest), cap));
    }
    if (elasticity.min_length_ratio) {
        held += std::min(
            0.0, growth - held + std::max(recovery * (path.length - *elasticity.min_length_ratio * rest), -cap));
    }
    tug(nodes, tie, path, held / inverse_mass);
    tie.force += (held - damped) * to_force / stage.kick;
    tally.add_constraint_work(held * to_force * driven_travel(nodes, tie, path));
}

}  // namespace

void Ties::add(const Stage& stage, Tie tie) {
    const Nodes& nodes = stage.nodes;
    const auto [body, index] = tie.source;
    const Path path = path_of(tie, nodes.at(tie.a), nodes.at(tie.b));
    tie.reached = path.length - (body < 0 ? stage.model.links[index].lag : stage.model.bodies[body].joints[index].lag);
    tie.last_stretching =
        -dot(path.at_a, nodes.last_step[tie.a].as<double>()) - dot(path.at_b, nodes.last_step[tie.b].as<double>());
    ties_.push_back(std::move(tie));
}

// Hooke's law, as a force.
void Ties::pull(const Stage& stage, Tally& tally) {
    for (Tie& tie : ties_) {
        tie.force = 0;
        if (tie.elasticity.stiffness == rigid || tie.softened || tie.torn) continue;
        const Path path = path_of(tie, stage.nodes.at(tie.a), stage.nodes.at(tie.b));
        const double stretch = path.length - rest_of(tie, stage.time);
        tie.force =
            tie.elasticity.stiffness * give_way(tie, tie.elasticity.slack ? std::max(stretch, 0.0) : stretch, tally);
        tug(stage.nodes, tie, path, tie.force * stage.h * stage.h * stage.kick);
        const double wound_in =
            (drive_offset(tie.drive, 0, stage.time - stage.h) - drive_offset(tie.drive, 0, stage.time + stage.h)) / 2;
        tally.work += tie.force * stage.kick * (wound_in + driven_travel(stage.nodes, tie, path));
    }
}

void Ties::constrain(const Stage& stage, Tally& tally, bool backward) {
    for (std::size_t i = 0; i < ties_.size(); ++i) {
        Tie& tie = ties_[backward ? ties_.size() - 1 - i : i];
        if (!tie.chained && !tie.torn) constrain_one(stage, tie, tally);
    }
    for (const Chain& chain : chains_) solve(stage, chain);
}

void Ties::hand_back(const Nodes& nodes, Model& model) const {
    for (const Tie& tie : ties_) {
        const bool is_damped =
            tie.elasticity.stiffness != rigid && (tie.elasticity.damping > 0 || tie.elasticity.dry_friction > 0);
        const double lag = is_damped ? path_of(tie, nodes.at(tie.a), nodes.at(tie.b)).length - tie.reached : 0;
        if (tie.source.body < 0) {
            model.links[tie.source.index].lag = lag;
        } else {
            model.bodies[tie.source.body].joints[tie.source.index].lag = static_cast<float>(lag);
        }
    }
}

bool Ties::publish(Model& model) const {
    bool torn = false;
    for (const Tie& tie : ties_) {
        torn |= tie.torn;
        if (tie.source.body < 0) {
            Link& link = model.links[tie.source.index];
            link.force = tie.force;
            link.dent = tie.dent;
            link.torn = tie.torn;
        } else {
            Joint& joint = model.bodies[tie.source.body].joints[tie.source.index];
            joint.force = static_cast<float>(tie.force);
            joint.dent = static_cast<float>(tie.dent);
            joint.torn = tie.torn;
        }
    }
    return torn;
}

}  // namespace wobble::physics
