#include <wobble/physics/model/body.hpp>

#include <utility>

#include <wobble/geometry/polygon.hpp>
#include <wobble/physics/model/plates.hpp>

namespace wobble::physics {
namespace {

bool lists(const std::vector<int>& indices, int index) {
    return std::binary_search(indices.begin(), indices.end(), index);
}

void derive_masses(Body& body) {
    const BodyProperties& properties = body.properties;
    const bool shaken = properties.drive.amplitude != Vec2d{};
    int pins = 0;
    for (PointOrigin& origin : body.origins) {
        const bool pinned = lists(properties.pinned, origin.index), listed = lists(properties.driven, origin.index);
        origin.driven = shaken && (properties.driven.empty() ? pinned : listed);
        pins += pinned || listed;
    }
    // Two pins hold all of a rigid body.
    const bool all_held = body.rigid && pins > 1;
    const bool all_driven = all_held && std::any_of(body.origins.begin(), body.origins.end(),
                                                    [](const PointOrigin& origin) { return origin.driven; });
    body.mass = 0;
    body.pins = 0;
    for (std::size_t i = 0; i < body.points.size(); ++i) {
        Point& point = body.points[i];
        PointOrigin& origin = body.origins[i];
        const bool held = all_held || lists(properties.pinned, origin.index) || lists(properties.driven, origin.index);
        origin.driven |= all_driven;
        if (held && !point.held) origin.home = point.at;
        if (held && (!origin.driven || !point.held)) point.velocity = {}, point.acceleration = {};
        point.mass = properties.mass * origin.share;
        point.held = held;
        body.mass += point.mass;
        body.pins += held;
    }
}

void derive_rest_shape(Body& body) {
    const double scale = body.elasticity().rest_length_ratio;
    Vec2d pivot;
    for (std::size_t i = 0; i < body.points.size(); ++i)
        pivot += (body.origins[i].rest - body.origins[0].rest) * body.pivot_share(body.points[i]);
    pivot += body.origins[0].rest;
    body.inertia = body.reach = 0;
    for (std::size_t i = 0; i < body.points.size(); ++i) {
        Point& point = body.points[i];
        point.arm = (body.origins[i].rest - pivot) * scale;
        body.inertia += point.mass * length_squared(point.arm);
        body.reach = std::max(body.reach, length(point.arm));
    }
    if (body.rigid && body.gyration > 0) body.inertia = body.mass * (body.gyration * scale) * (body.gyration * scale);
    double twice_area = 0;
    for (std::size_t i = 0; i < body.outline.size(); ++i) {
        const int a = body.outline[i], b = body.outline[(i + 1) % body.outline.size()];
        twice_area += cross(body.points[a].arm, body.points[b].arm);
    }
    body.rest_area = twice_area / 2;
}

// What other bodies meet, and how fine it is.
void derive_surface(Body& body) {
    const std::size_t ring = body.outline.size();
    std::vector<int> next(body.points.size(), -1);
    double perimeter = 0, strand_length = 0;
    for (std::size_t i = 0; i < ring; ++i) {
        const int a = body.outline[i], b = body.outline[(i + 1) % ring];
        next[a] = b;
        perimeter += distance(body.points[a].arm, body.points[b].arm);
    }
    body.strands.clear();
    body.loose.clear();
    for (const Joint& joint : body.joints) {
        if (joint.role != JointRole::edge || next[joint.a] == joint.b || next[joint.b] == joint.a) continue;
        body.strands.push_back({joint.a, joint.b});
        strand_length += joint.length;
        for (const int end : {joint.a, joint.b}) {
            if (next[end] == -1) body.loose.push_back(end);
            if (next[end] == -1) next[end] = -2;
        }
    }
    // An inner point that has no full fan of triangles about it can get out of the outline.
    std::vector<int> gaps(ring < body.points.size() && !body.rigid ? body.points.size() : 0);
    for (std::size_t i = 0; !gaps.empty() && i < body.joints.size(); ++i) {
        for (const int end : {body.joints[i].a, body.joints[i].b}) gaps[end] += body.joints[i].role != JointRole::limit;
    }
    for (std::size_t i = 0; !gaps.empty() && i < body.triangles.size(); ++i) {
        for (const int corner : body.triangles[i]) --gaps[corner];
    }
    for (int i = 0; i < static_cast<int>(next.size()); ++i) {
        if (next[i] == -1 && (ring == 0 || (!gaps.empty() && gaps[i] > 0))) body.loose.push_back(i);
    }

    if (body.is_disc) body.loose = {0};

    double feature_size = 2 * body.radius;
    if (ring > 0) {
        const double thickness = 6 * body.rest_area / perimeter;
        feature_size = body.rigid ? thickness : std::min(thickness, perimeter / static_cast<double>(ring));
    } else if (!body.strands.empty()) {
        feature_size = std::max(feature_size, strand_length / static_cast<double>(body.strands.size()));
    }
    body.feature_size = std::max(feature_size, 1e-4);
    body.collides = body.properties.collides != Collides::nothing;
    body.has_outline = ring > 0;
    body.can_cross = !body.rigid && (ring > 4 || (ring == 4 && body.triangles.empty()));
}

// Gershgorin's bound on the largest eigenvalue of J W Jᵀ.
void derive_spring_mobility(Body& body) {
    body.spring_mobility = 0;
    if (body.elasticity().stiffness == rigid) return;
    std::vector<double> sums(body.points.size());
    for (const Joint& joint : body.joints) {
        if (joint.role == JointRole::limit) continue;
        const double wa = body.points[joint.a].inverse_mass(), wb = body.points[joint.b].inverse_mass();
        sums[joint.a] += wa + std::sqrt(wa * wb);
        sums[joint.b] += wb + std::sqrt(wa * wb);
    }
    body.spring_mobility = *std::max_element(sums.begin(), sums.end());
}

double pressure_frequency_at(const Body& body, Vec2d Point::*place) {
    if (body.rigid || body.bulk() == 0) return 0;
    double squared = 0;
    const Point *before = &body.points[body.outline.end()[-2]], *here = &body.points[body.outline.back()];
    for (const int next : body.outline) {
        const Point* const after = &body.points[next];
        squared += here->inverse_mass() * length_squared(after->*place - before->*place) / 4;
        before = std::exchange(here, after);
    }
    return std::sqrt(body.bulk() / body.rest_area * squared);
}

// As much as the usual substep can follow.
double crush_of(const Body& body) {
    constexpr double most_frequency = 320, most = 15;  // rad/s
    const double frequency = pressure_frequency_at(body, &Point::arm);
    return frequency > 0 ? std::clamp(most_frequency * most_frequency / (frequency * frequency) - 1, 0.0, most) : 0;
}

}  // namespace

double Body::rest_length(const Joint& joint) const {
    const double rest = joint.length * elasticity().rest_length_ratio;
    if (joint.role == JointRole::limit) return rest;
    const double stretch = properties.tension == 0 ? 0 : properties.tension / elasticity().stiffness;
    return std::max(rest - stretch, 0.0) + joint.plastic_offset;
}

void derive(Body& body) {
    std::sort(body.properties.pinned.begin(), body.properties.pinned.end());
    std::sort(body.properties.driven.begin(), body.properties.driven.end());
    Elasticity& elasticity = body.properties.material.joints;
    if (body.is_disc) elasticity = {};
    if (body.is_plate()) {
        elasticity.stiffness = elasticity.damping = elasticity.dry_friction = 0;
        elasticity.slack = false;
    }
    body.rigid = body.is_disc || body.frozen || (elasticity.stiffness == rigid && !elasticity.slack && is_braced(body));
    body.truss.reset();
    constexpr int most_loops = 600;
    body.large_mesh = loop_count(body) > (body.proved_costly ? 0 : most_loops);
    derive_masses(body);
    body.driven = is_driven(body);
    derive_rest_shape(body);
    derive_surface(body);
    derive_spring_mobility(body);
    body.plate_frequency = fastest_plate_frequency(body);
    update_motion(body);
    body.crush = crush_of(body);
}

// ω² = bulk / A0 · Σ |∂A/∂x|² / m
double pressure_frequency(const Body& body) { return pressure_frequency_at(body, &Point::at); }

bool is_driven(const Body& body) {
    const auto is_forced = [](const PointOrigin& origin) { return origin.driven || origin.push != Vec2d{}; };
    return body.properties.torque != 0 || body.push != Vec2d{} ||
           std::any_of(body.origins.begin(), body.origins.end(), is_forced);
}

bool is_inverted(const Body& body) {
    if (body.rigid) return false;
    for (const auto [a, b, c] : body.triangles) {
        if (side_of_edge(body.points[a].at, body.points[b].at, body.points[c].at) < 0) return true;
    }
    return outline_area(body) < 0;
}

std::ptrdiff_t loop_count(const Body& body) {
    const auto limits = std::ranges::count(body.joints, JointRole::limit, &Joint::role);
    return body.rigid || body.is_plate() ? 0 : std::ssize(body.joints) - limits - std::ssize(body.points);
}

double outline_area(const Body& body) {
    double twice = 0;
    for (std::size_t i = 2; i < body.outline.size(); ++i) {
        twice += side_of_edge(body.points[body.outline[0]].at, body.points[body.outline[i - 1]].at,
                              body.points[body.outline[i]].at);
    }
    return twice / 2;
}

std::vector<Vec2d> outline_points(const Body& body) {
    std::vector<Vec2d> points;
    points.reserve(body.outline.size());
    for (const int i : body.outline) points.push_back(body.points[i].at);
    return points;
}

}  // namespace wobble::physics
