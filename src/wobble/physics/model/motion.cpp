#include <numbers>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/model.hpp>

namespace wobble::physics {
namespace {

// The laps gained in turning from one direction to another by about `angle` radians.
int laps_gained(Vec2d from, Vec2d to, double angle) {
    if (std::abs(angle) <= 1) {
        if ((from.y < 0) == (to.y < 0)) return 0;
        return to.y < 0 ? cross(from, to) > 0 : -(cross(from, to) < 0);
    }
    const double seen = portable::atan2(to.y + 0.0, to.x) - portable::atan2(from.y + 0.0, from.x);
    return static_cast<int>(std::lround(std::clamp((angle - seen) / (2 * std::numbers::pi), -1e3, 1e3)));
}

}  // namespace

double Motion::angle() const { return portable::atan2(turn.y + 0.0, turn.x) + 2 * std::numbers::pi * laps; }

void turn_to(Motion& motion, Vec2d turn, double angle) {
    motion.laps += laps_gained(motion.turn, turn, angle);
    motion.turn = turn;
}

void update_motion(Body& body, double elapsed) {
    Motion& motion = body.motion;
    const Vec2d first = body.points[0].at;
    const bool by_mass = body.rigid || body.pins == 0;
    Aabbd box;
    Vec2d offset, velocity;
    for (const Point& point : body.points) {
        const double weight = by_mass ? point.mass : point.held;
        box.include(point.at);
        offset += (point.at - first) * weight;
        velocity += point.velocity * weight;
    }
    const double per_weight = 1 / (by_mass ? body.mass : body.pins);
    offset *= per_weight;
    velocity *= per_weight;
    Vec2d fit;
    double fastest = 0, moment = 0, inertia = 0;
    for (const Point& point : body.points) {
        const Vec2d arm = point.at - first - offset, relative = point.velocity - velocity;
        fit += Vec2d{dot(point.arm, arm), cross(point.arm, arm)} * point.mass;
        fastest = std::max(fastest, length_squared(relative));
        moment += point.mass * cross(arm, relative);
        inertia += point.mass * length_squared(arm);
    }
    motion.spin = inertia > 0 ? moment / inertia : 0;
    turn_to(motion, normalized(fit, motion.turn), motion.spin * elapsed);
    motion.box = (body.is_disc ? Aabbd{first, first} : box).grown(body.radius);
    motion.pivot = first + offset;
    motion.velocity = velocity;
    motion.spread = std::sqrt(fastest);
}

void follow_motion(Body& body) {
    Motion& motion = body.motion;
    Aabbd box;
    for (Point& point : body.points) {
        const Vec2d arm = rotated(point.arm, motion.turn);
        point.at = motion.pivot + arm;
        point.velocity = motion.velocity + perp(arm) * motion.spin;
        box.include(point.at);
    }
    motion.box = (body.is_disc ? Aabbd{motion.pivot, motion.pivot} : box).grown(body.radius);
    motion.spread = std::abs(motion.spin) * body.reach;
}

void keep_within(const Walls& walls, Body& body) {
    if (body.pins > 0 || body.properties.collides == Collides::nothing) return;
    const Aabbd& box = body.motion.box;
    const auto [low, high] = open_space(walls);
    const Vec2d shift = max_each(low - box.low, {}) + min_each(high - box.high, {});
    for (Point& point : body.points) point.at += shift;
    update_motion(body);
}

}  // namespace wobble::physics
