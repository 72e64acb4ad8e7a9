#include <numbers>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/model.hpp>
#include <wobble/physics/solver/two_doubles.hpp>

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

// Calls visit(point, its arm).
template <class Visit>
[[gnu::always_inline]] inline void place_points(Body& body, Visit visit) {
    Motion& motion = body.motion;
    const TwoDoubles pivot = two_from(motion.pivot), velocity = two_from(motion.velocity);
    const TwoDoubles sine{-motion.turn.y, motion.turn.y}, spin{-motion.spin, motion.spin};
    const double cosine = motion.turn.x;
    TwoCorners box;
    for (Point& point : body.points) {
        const TwoDoubles arm = two_from(point.arm) * cosine + swapped(two_from(point.arm)) * sine;
        store(point.at, pivot + arm);
        store(point.velocity, velocity + swapped(arm) * spin);
        box.include(pivot + arm);
        visit(point, arm);
    }
    store(motion.box, (body.is_disc ? TwoCorners{pivot, pivot} : box).grown(body.radius));
    motion.spread = std::abs(motion.spin) * body.reach;
}

}  // namespace

double Motion::angle() const { return portable::atan2(turn.y + 0.0, turn.x) + 2 * std::numbers::pi * laps; }

void turn_to(Motion& motion, Vec2d turn, double angle) {
    motion.laps += laps_gained(motion.turn, turn, angle);
    motion.turn = turn;
}

void update_motion(Body& body, double elapsed) {
    Motion& motion = body.motion;
    const TwoDoubles first = two_from(body.points[0].at);
    const bool by_mass = body.rigid || body.pins == 0;
    const double per_weight = 1 / (by_mass ? body.mass : body.pins);
    TwoCorners box;
    TwoDoubles offset{}, velocity{};
    for (const Point& point : body.points) {
        const double weight = by_mass ? point.mass : point.held;
        box.include(two_from(point.at));
        offset += (two_from(point.at) - first) * weight;
        velocity += two_from(point.velocity) * weight;
    }
    offset *= per_weight;
    velocity *= per_weight;
    // The two terms of each dot or cross product are summed apart.
    TwoDoubles along{}, across{}, moment{}, inertia{};
    double fastest = 0;
    for (const Point& point : body.points) {
        const TwoDoubles arm = two_from(point.at) - first - offset, relative = two_from(point.velocity) - velocity;
        const TwoDoubles weighted = arm * point.mass, crossed = swapped(weighted);
        along += two_from(point.arm) * weighted;
        across += two_from(point.arm) * crossed;
        moment += relative * crossed;
        inertia += arm * weighted;
        fastest = std::max(fastest, sum_of(relative * relative));
    }
    store(motion.box, (body.is_disc ? TwoCorners{first, first} : box).grown(body.radius));
    store(motion.pivot, first + offset);
    store(motion.velocity, velocity);
    motion.spread = std::sqrt(fastest);
    motion.spin = sum_of(inertia) > 0 ? (moment[1] - moment[0]) / sum_of(inertia) : 0;
    turn_to(motion, normalized(Vec2d{sum_of(along), across[0] - across[1]}, motion.turn), motion.spin * elapsed);
}

void follow_motion(Body& body) {
    place_points(body, [](Point&, TwoDoubles) {});
}

void follow_motion(Body& body, Vec2d acceleration, double angular) {
    const TwoDoubles linear{acceleration.x, acceleration.y}, turning{-angular, angular};
    place_points(body, [=, inward = body.motion.spin * body.motion.spin](Point& point, TwoDoubles arm) {
        store(point.acceleration, linear + swapped(arm) * turning - arm * inward);
    });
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
