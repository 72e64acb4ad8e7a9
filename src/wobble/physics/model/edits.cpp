#include <wobble/physics/model/edits.hpp>

#include <numbers>
#include <numeric>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/energy.hpp>

namespace wobble::physics {
namespace {

// A rigid body cannot spring to a new size or shape, so it is put there, about its pin if it has one.
void snap_to_rest_shape(const Walls& walls, Body& body) {
    const auto is_astray = [&](const Point& point) {
        return distance(rest_place(body, point), point.at) > 1e-4 * body.feature_size;
    };
    if (!body.rigid) return;
    const bool astray = std::ranges::any_of(body.points, is_astray);
    if (const auto pin = std::ranges::find_if(body.points, &Point::held); body.pins == 1) {
        body.motion.pivot += pin->at - rest_place(body, *pin);
    }
    follow_motion(body);
    if (astray) keep_within(walls, body);
    body.fresh |= astray;
}

template <class Amplitude>
double lead_gained(const Drive<Amplitude>& from, const Drive<Amplitude>& to, double time) {
    return 2 * std::numbers::pi * (from.frequency - to.frequency) * time;
}

}  // namespace

Body& add_body(Model& model, const BodyDef& definition) {
    const Shape& shape = definition.shape;
    const int index = static_cast<int>(model.bodies.size()), count = static_cast<int>(shape.points.size());
    Body& body = model.bodies.emplace_back();
    body.id = body.origin = body.whole = BodyId{++model.last_body};
    body.properties = definition.properties;
    body.outline = shape.outline;
    body.triangles = shape.triangles;
    body.radius = shape.radius;
    body.gyration = shape.gyration;
    body.meets_itself = shape.meets_itself;
    body.is_disc = shape.is_disc;
    for (const std::array<int, 6>& element : shape.elements) body.elements.push_back({element});

    const Vec2d turn = portable::direction(definition.angle);
    const double all_shares = std::accumulate(shape.mass_shares.begin(), shape.mass_shares.end(), 0.0);
    body.points.reserve(count);
    body.origins.reserve(count);
    for (int i = 0; i < count; ++i) {
        const Vec2d at = definition.at + rotated(shape.points[i], turn);
        const double share = shape.mass_shares.empty() ? 1.0 / count : shape.mass_shares[i] / all_shares;
        body.points.push_back({.at = at, .id = model.new_point_id()});
        body.origins.push_back({.rest = shape.points[i], .home = at, .share = share, .index = i});
        model.places.back() = {index, i};
    }
    body.joints.reserve(shape.joints.size());
    for (const ShapeJoint& joint : shape.joints) {
        body.joints.push_back({.id = JointId{++model.last_joint},
                               .a = joint.a,
                               .b = joint.b,
                               .role = joint.role,
                               .shortest = static_cast<float>(joint.shortest),
                               .longest = static_cast<float>(joint.longest),
                               .length = distance(shape.points[joint.a], shape.points[joint.b])});
    }
    body.motion.turn = turn;
    body.motion.laps = static_cast<int>(
        std::lround((definition.angle - portable::atan2(turn.y + 0.0, turn.x)) / (2 * std::numbers::pi)));
    derive(body);
    snap_to_rest_shape(model.settings.walls, body);
    const auto pin = std::ranges::find_if(body.points, &Point::held);
    const Vec2d axle = body.pins == 1 ? pin->at : body.motion.pivot;
    for (Point& point : body.points) point.velocity = point.held ? Vec2d{} : definition.spin * perp(point.at - axle);
    update_motion(body);
    kick(body, definition.velocity);
    return body;
}

void kick(Body& body, Vec2d velocity) {
    if (body.rigid && body.pins == 1) {
        // It takes the angular momentum about its pin.
        const Vec2d arm = body.motion.pivot - std::ranges::find_if(body.points, &Point::held)->at;
        const double spin = body.mass * cross(arm, velocity) / (body.inertia + body.mass * length_squared(arm));
        body.motion.spin += spin;
        body.motion.velocity += perp(arm) * spin;
        return follow_motion(body);
    }
    for (Point& point : body.points) point.velocity += point.held ? Vec2d{} : velocity;
    update_motion(body);
}

Vec2d rest_arm_at(const Body& body, Vec2d place) {
    const Point& nearest = *std::ranges::min_element(
        body.points, {}, [&](const Point& point) { return length_squared(point.at - place); });
    return nearest.arm + rotated(place - nearest.at, {body.motion.turn.x, -body.motion.turn.y});
}

void apply_impulse(Body& body, Vec2d at, Vec2d impulse) {
    if (body.immobile()) return;
    if (!body.rigid) {
        for (const auto& [point, weight, fit] : neighbourhood_of(body, rest_arm_at(body, at)).points)
            body.points[point].velocity += impulse * (weight * body.points[point].inverse_mass());
        return update_motion(body);
    }
    Motion& motion = body.motion;
    const Vec2d axle = body.pins == 1 ? std::ranges::find_if(body.points, &Point::held)->at : motion.pivot;
    const double spin = cross(at - axle, impulse) / (body.inertia + body.mass * length_squared(motion.pivot - axle));
    motion.spin += spin;
    motion.velocity += body.pins == 1 ? perp(motion.pivot - axle) * spin : impulse / body.mass;
    follow_motion(body);
}

void place(const Model& model, Body& body, std::span<const Vec2d> positions, std::span<const Vec2d> velocities) {
    if (body.frozen) set_frozen(body, false);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        Point& point = body.points[i];
        body.origins[i].home += positions[i] - point.at;
        point.at = positions[i];
        point.velocity = point.held ? Vec2d{} : velocities[i];
    }
    body.fresh = true;
    update_motion(body);
    snap_to_rest_shape(model.settings.walls, body);
}

void set_properties(const Model& model, Body& body, const BodyProperties& properties) {
    if (body.frozen) set_frozen(body, false);
    body.drive_lead += lead_gained(body.properties.drive, properties.drive, model.time());
    body.fresh |= properties.collides != body.properties.collides || properties.group != body.properties.group;
    const double shrunk = body.elasticity().rest_length_ratio / properties.material.joints.rest_length_ratio;
    const double stored = elastic_energy(body);
    const bool was_rigid = body.rigid, was_free = body.pins == 0;
    const Motion before = body.motion;
    body.properties = properties;
    derive(body);
    if (was_rigid && body.rigid && !body.immobile()) {
        // A change of size keeps angular momentum. A new pin takes what it must in the next step.
        body.motion.spin = before.spin * shrunk * shrunk;
        body.motion.velocity = was_free || body.pins == 0 ? before.velocity : before.velocity * shrunk;
    }
    snap_to_rest_shape(model.settings.walls, body);
    // Its springs may now throw its points about, and its neighbours must be ready for that.
    const double gained = std::max(elastic_energy(body) - stored, 0.0);
    body.motion.spread += std::min(std::sqrt(2 * gained / body.mass), body.reach * model.settings.rate);
}

void set_frozen(Body& body, bool frozen) {
    body.frozen = frozen;
    derive(body);
    if (frozen) follow_motion(body);
}

void set_properties(Link& link, const JointProperties& properties, double time) {
    link.drive_lead += lead_gained(link.properties.drive, properties.drive, time);
    link.properties = fitted_to(link, properties);
}

}  // namespace wobble::physics
