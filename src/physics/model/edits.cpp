#include <wobble/physics/model/edits.hpp>

#include <numbers>
#include <numeric>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/guards.hpp>
#include <wobble/physics/model/overlap.hpp>

namespace wobble::physics {
namespace {

// A rigid body cannot spring to a new size or shape, so it is put there. True if it was.
bool snap_if_rigid(Body& body) {
    const auto is_astray = [&](const Point& point) {
        return distance(rest_place(body, point), point.at) > 1e-4 * body.grain;
    };
    if (!body.rigid || body.immobile() || std::none_of(body.points.begin(), body.points.end(), is_astray)) return false;
    for (Point& point : body.points) point.at = rest_place(body, point);
    update_motion(body);
    return true;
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
    body.motion.turn = turn.as<float>();
    body.motion.laps = static_cast<int>(
        std::lround((definition.angle - portable::atan2(turn.y + 0.0, turn.x)) / (2 * std::numbers::pi)));
    derive(body);
    snap_if_rigid(body);

    // Drag acts for only the second half of the substep about this instant.
    const double first_drag = model.settings.drag / (2 * base_substep_rate);
    for (Point& point : body.points) {
        if (point.inverse_mass == 0) continue;
        point.velocity = (definition.velocity + definition.spin * perp(point.at - body.motion.pivot)).as<float>();
        point.lag = point.velocity * static_cast<float>(-std::min(first_drag, 0.1));
    }
    update_motion(body);
    return body;
}

void set_properties(const Model& model, Body& body, const BodyProperties& properties) {
    body.drive_lead += lead_gained(body.properties.drive, properties.drive, model.time());
    body.fresh |= properties.collides != body.properties.collides || properties.group != body.properties.group;
    // One that was rigid at this size already is out of shape only by the load that it bears.
    const bool was_in_shape =
        body.rigid && properties.material.joints.rest_length_ratio == body.elasticity().rest_length_ratio;
    const double held_before = elastic_energy(body);
    body.properties = properties;
    derive(body);
    if ((!was_in_shape && snap_if_rigid(body)) || move_within_limits(body, model.settings)) {
        keep_within(model.settings.walls, body);
        body.fresh = true;
    }
    // Its springs may now throw its points about, and the coming frame must be planned for that.
    const double gained = body.frequency > stiffest_frequency ? 0 : elastic_energy(body) - held_before;
    body.motion.spread += static_cast<float>(std::sqrt(2 * std::max(gained, 0.0) / body.mass));
}

void set_properties(Link& link, const JointProperties& properties, double time) {
    link.drive_lead += lead_gained(link.properties.drive, properties.drive, time);
    link.properties = properties;
}

}  // namespace wobble::physics
