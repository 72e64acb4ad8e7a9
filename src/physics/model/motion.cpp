#include <numbers>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/body.hpp>

namespace wobble::physics {
namespace {

// The laps gained in turning from one direction to another by about `angle` radians.
int laps_gained(Vec2f from, Vec2f to, double angle) {
    if (std::abs(angle) <= 1) {
        if ((from.y < 0) == (to.y < 0)) return 0;
        return to.y < 0 ? cross(from, to) > 0 : -(cross(from, to) < 0);
    }
    const double seen = portable::atan2(to.y + 0.0, to.x) - portable::atan2(from.y + 0.0, from.x);
    return static_cast<int>(std::lround(std::clamp((angle - seen) / (2 * std::numbers::pi), -1e3, 1e3)));
}

}  // namespace

void turn_to(Motion& motion, Vec2f turn, double angle) {
    motion.laps += laps_gained(motion.turn, turn, angle);
    motion.turn = turn;
}

void update_motion(Body& body) {
    Motion& motion = body.motion;
    const Vec2d first = body.points[0].at;
    Aabbd box;
    Vec2f offset, velocity;
    for (const Point& point : body.points) {
        box.include(point.at);
        offset += (point.at - first).as<float>() * point.pivot_share;
        velocity += point.velocity * point.pivot_share;
    }
    Vec2f fit;
    float fastest = 0;
    for (const Point& point : body.points) {
        const Vec2f arm = (point.at - first).as<float>() - offset, relative = point.velocity - velocity;
        fit += Vec2f{dot(point.arm, arm), cross(point.arm, arm)} * point.mass;
        fastest = std::max(fastest, length_squared(relative));
    }
    turn_to(motion, normalized(fit.as<double>(), motion.turn.as<double>()).as<float>(), 0);
    motion.box = box.grown(body.radius);
    motion.pivot = first + offset.as<double>();
    motion.velocity = velocity;
    motion.spread = std::sqrt(fastest);
}

}  // namespace wobble::physics
