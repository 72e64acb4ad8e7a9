#include <wobble/game/dash.hpp>

#include <wobble/game/effort.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>

namespace wobble::game {
namespace {

using Phase = Spring::Phase;

constexpr double tense_settle = 200;  // 1/s
constexpr double braced_gain = 1.3;   // in speed
constexpr double weakest = 0.3;       // the least charge that strikes

scene::Set as_written(const scene::Scene& scene, const std::string& text) {
    const scene::Path path = *parse_path(scene, text);
    return {path, value_at(scene, path)};
}

}  // namespace

double stored_energy(const physics::State& state, physics::BodyId body) {
    const auto index = scene::index_of(state, body);
    const physics::Range joints = index ? state.topology->bodies[*index].joints : physics::Range{};
    double energy = 0;
    for (std::uint32_t i = joints.first; i < joints.end(); ++i) {
        const physics::JointInfo& joint = state.topology->joints[i];
        const double stretch =
            distance(state.positions[joint.ends[0]].as<double>(), state.positions[joint.ends[1]].as<double>()) -
            state.joints[i].rest_length;
        if (std::isfinite(joint.stiffness) && state.joints[i].force != 0)
            energy += joint.stiffness * stretch * stretch / 2;
    }
    return energy;
}

Dash::Dash(const scene::Scene& scene, const scene::Frame& first, const Mover& player)
    : firmness_(as_written(scene, first.labels->find(player.id)->item + ".firmness")),
      settle_(as_written(scene, firmness_.path.name + ".settle")) {
    const physics::Topology& topology = *first.topology;
    const physics::BodyInfo& body = topology.bodies[scene::index_of(first, player.id).value()];
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i)
        arms_.push_back(rotated(first.positions[i].as<double>() - player.at, portable::direction(-player.angle)));
    // A shear of ε stores ε² Σ k L² / 4, and a full charge is to take one of a sixth.
    double capacity = 0;
    for (std::uint32_t i = body.joints.first; i < body.joints.end(); ++i)
        if (const double stiffness = topology.joints[i].stiffness; std::isfinite(stiffness))
            capacity += stiffness * first.joints[i].rest_length * first.joints[i].rest_length / 144;
    tension_ = std::clamp(player.mass * dash_speed * dash_speed / (2 * capacity), 2.0, 1000.0);
}

// It goes by the rest shape, since a push that followed the points, a frame late, would shake them. It has no torque.
std::vector<Vec2d> Dash::squeezing(const Mover& body, const physics::State& state) const {
    const physics::Range points = state.topology->bodies[scene::index_of(state, body.id).value()].points;
    if (points.count != arms_.size()) return {};
    const auto arm = [&](std::uint32_t i) { return state.positions[points.first + i].as<double>() - body.at; };
    const auto mass = [&](std::uint32_t i) { return double{state.topology->masses[points.first + i]}; };
    std::vector<Vec2d> forces;
    double torque = 0, inertia = 0;
    for (std::uint32_t i = 0; i < points.count; ++i) {
        const Vec2d rest = rotated(arms_[i], portable::direction(body.angle));
        torque += cross(
            arm(i), forces.emplace_back((rest - spring_.aim * (2 * dot(rest, spring_.aim))) * (squeeze_ * mass(i))));
        inertia += mass(i) * length_squared(arm(i));
    }
    for (std::uint32_t i = 0; i < points.count && inertia > 0; ++i)
        forces[i] -= perp(arm(i)) * (mass(i) * torque / inertia);
    return forces;
}

void Dash::tense(bool on, scene::Commands& commands) const {
    commands.emplace_back(on ? scene::Set{firmness_.path, tension_ * firmness_.value.number(1)} : firmness_);
    commands.emplace_back(on ? scene::Set{settle_.path, tense_settle} : settle_);
}

// Keys give only eight directions, so a weak spot between two of them draws the aim.
Vec2d Dash::assisted(Vec2d heading, const Sight& sight, const Room& room) const {
    constexpr double reach = 6;  // m
    double best = 0.88;          // the cosine of 28°
    Vec2d aim = heading;
    const auto is_clear = [&](Vec2d way) {
        const Vec2d from = sight.player.at, end = from + way;
        const auto nearest = [&](Vec2d place) { return lerp(from, end, closest_on_segment(from, end, place)); };
        const auto bars = [&](const Threat& other) {
            return !other.harmless && distance(other.front(), nearest(other.front())) < 2 * sight.player.radius;
        };
        const auto cuts = [&](const Mover& hazard) {
            return std::min(signed_distance(hazard.corners, nearest(hazard.at)), signed_distance(hazard.corners, end)) <
                   2 * sight.player.radius;
        };
        return room.in_sight(from, end) && std::ranges::none_of(sight.chasers, bars) &&
               std::ranges::none_of(sight.hazards, cuts);
    };
    for (const Threat& chaser : sight.chasers) {
        const Vec2d to = chaser.weak_spot.value_or(sight.player.at) - sight.player.at;
        if (const double along = dot(normalized(to, {}), heading); along > best && length(to) < reach && is_clear(to)) {
            best = along;
            aim = normalized(to);
        }
    }
    return aim;
}

void Dash::act(Keys keys, Vec2d force, const Sight& sight, const physics::State& state, const Room& room,
               double frame_time, scene::Commands& commands, std::vector<Event>& events) {
    const Mover& body = sight.player;
    if (keys.direction() != Vec2d{}) heading_ = keys.direction();
    if (spring_.phase == Phase::dashing && (flight_ -= frame_time) <= 0) spring_.phase = Phase::loose;
    if (spring_.phase != Phase::squashing) {
        if (keys.dash && spring_.phase == Phase::loose) {
            spring_ = {Phase::squashing, 0, heading_};
            held_ = 0;
            squeeze_ = 500;
            tense(true, commands);
            events.push_back({Event::Kind::squash, body.at});
        }
        return exert(running(body, force), body, state, commands);
    }

    const double speed = std::sqrt(2 * stored_energy(state, body.id) * (1 - 1 / tension_) / body.mass);
    spring_.charge = speed / dash_speed;
    spring_.aim = assisted(heading_, sight, room);
    if (keys.dash) {
        held_ += frame_time;
        const bool is_braced = room.clearance(body.at) < 2 * body.radius && dot(room.away(body.at), spring_.aim) > 0.3;
        const double wanted = std::min(1.0, held_ / squash_time) * (is_braced ? braced_gain : 1);
        // The squeeze follows the charge, so that it suits a body of any shape and stiffness.
        constexpr double hardest = 30'000;  // 1/s²
        squeeze_ = std::min(hardest, squeeze_ * std::clamp(wanted / std::max(spring_.charge, 0.01), 0.8, 1.5));
        return exert({.force = is_braced ? Vec2d{} : force * squashed_pace, .inner = squeezing(body, state)}, body,
                     state, commands);
    }

    tense(false, commands);
    const double along = std::max(0.0, dot(body.velocity, spring_.aim));  // or a tap would turn it round for nothing
    const Vec2d kick = spring_.aim * (std::sqrt(along * along + speed * speed) - along);
    exert({.force = force, .kick = kick}, body, state, commands);
    flight_ = dash_time * std::sqrt(spring_.charge);
    spring_.phase = spring_.charge < weakest ? Phase::loose : Phase::dashing;
    if (spring_.phase == Phase::dashing)
        events.push_back({Event::Kind::dash, body.at, spring_.aim, std::min(1.0, spring_.charge)});
}

}  // namespace wobble::game
