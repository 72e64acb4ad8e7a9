#include <numbers>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/body.hpp>

namespace wobble::physics {
namespace {

// The laps gained in turning from one direction to another by about moment / inertia radians.
int laps_gained(Vec2f from, Vec2f to, double moment, double inertia) {
    if (std::abs(moment) <= inertia) {
        if ((from.y < 0) == (to.y < 0)) return 0;
        return to.y < 0 ? cross(from, to) > 0 : -(cross(from, to) < 0);
    }
    const double seen = portable::atan2(to.y + 0.0, to.x) - portable::atan2(from.y + 0.0, from.x);
    return static_cast<int>(std::lround(std::clamp((moment / inertia - seen) / (2 * std::numbers::pi), -1e3, 1e3)));
}

}  // namespace

void update_motion(Body& body, double seconds) {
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
    float fastest = 0, angular_momentum = 0, inertia = 0;
    for (const Point& point : body.points) {
        const Vec2f arm = (point.at - first).as<float>() - offset, relative = point.velocity - velocity;
        fit += Vec2f{dot(point.arm, arm), cross(point.arm, arm)} * point.mass;
        fastest = std::max(fastest, length_squared(relative));
        angular_momentum += point.mass * cross(arm, relative);
        inertia += point.mass * length_squared(arm);
    }
    const Vec2f turn = normalized(fit.as<double>(), motion.turn.as<double>()).as<float>();
    motion.laps += laps_gained(motion.turn, turn, angular_momentum * seconds, inertia);
    motion.turn = turn;
    motion.box = box.grown(body.radius);
    motion.pivot = first + offset.as<double>();
    motion.velocity = velocity;
    motion.spread = std::sqrt(fastest);
}

}  // namespace wobble::physics
