#include <numbers>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/model/edits.hpp>
#include <wobble/physics/shapes/shapes.hpp>

namespace wobble::physics {
namespace {

constexpr int fewest_segments = 8, most_segments = 256;

// What a blob passes on when it is remade.
struct Stuff {
    double share = 0;  // of the mass in its properties
    double area = 0;   // m^2 in the Shape
    Vec2d centre, velocity;
    double moment = 0;  // kg m^2/s about the centre
};

Stuff stuff_of(const Body& body) {
    const double scale = body.elasticity().rest_length_ratio;
    double moment = 0;
    for (const Point& point : body.points) moment += point.mass * cross(point.at - body.motion.pivot, point.velocity);
    if (body.rigid) moment = body.inertia * body.motion.spin;
    return {body.mass / body.properties.mass, body.rest_area / (scale * scale), body.motion.pivot, body.motion.velocity,
            moment};
}

// Makes `body` a blob that rests as a circle, and is now an ellipse of the same area, `squash` times as wide along
// `axis` as that circle. Its hub and its first points keep their ids.
void remake(Model& model, Body& body, const Stuff& stuff, double edge, Vec2d axis, double squash) {
    const double round_length = std::sqrt(4 * std::numbers::pi * stuff.area);
    const int segments = std::clamp(static_cast<int>(std::lround(round_length / edge)), fewest_segments, most_segments);
    const double radius = std::sqrt(2 * stuff.area / (segments * portable::sin(2 * std::numbers::pi / segments)));
    const bool hub = body.points.size() > body.outline.size();

    // Spokes or a stiff skin would spring back from a squash with violence.
    constexpr double stiffest_squashed = 1500;  // rad/s
    const double stiffness = body.elasticity().stiffness, pressure = pressure_frequency(body);
    if (hub || stiffness == rigid ||
        std::sqrt(stiffness * body.spring_mobility + pressure * pressure) > stiffest_squashed)
        squash = 1;

    Model workshop;
    workshop.last_joint = model.last_joint;
    Body made =
        std::move(add_body(workshop, {.shape = shapes::blob(radius, segments, hub), .properties = body.properties}));
    model.last_joint = workshop.last_joint;
    for (std::size_t i = 0; i < made.points.size(); ++i) {
        Point& point = made.points[i];
        const Vec2d arm = point.arm;
        point.at = stuff.centre + axis * (dot(arm, axis) * squash) + perp(axis) * (cross(axis, arm) / squash);
        point.velocity = stuff.velocity;
        const bool is_hub = i == made.outline.size();
        point.id = is_hub ? body.points.back().id : i < body.outline.size() ? body.points[i].id : PointId::none;
        if (point.id == PointId::none) point.id = model.new_point_id();
        made.origins[i].share *= stuff.share;
    }
    made.id = body.id;
    made.origin = body.origin;
    made.whole = body.whole;
    made.push = body.push;
    derive(made);
    double inertia = 0;
    for (const Point& point : made.points) inertia += point.mass * length_squared(point.at - stuff.centre);
    if (made.rigid) inertia = made.inertia;
    for (Point& point : made.points) point.velocity += perp(point.at - stuff.centre) * (stuff.moment / inertia);
    update_motion(made);
    keep_within(model.settings.walls, made);
    body = std::move(made);
}

// Moves the links and the hand that were on the rim of `old` to the nearest points of `made`.
void keep_hold(Model& model, const Body& old, const Body& made) {
    const auto move = [&](PointId& id) {
        const Place place = model.place(id);
        if (!place || place.point >= static_cast<int>(old.points.size()) || old.points[place.point].id != id) return;
        if (place.point == static_cast<int>(old.outline.size()) && made.points.back().id == id) return;
        const auto nearer = [at = old.points[place.point].at](const Point& a, const Point& b) {
            return distance(a.at, at) < distance(b.at, at);
        };
        id = std::min_element(made.points.begin(), made.points.end(), nearer)->id;
    };
    for (Link& link : model.links) std::for_each(link.ends.begin(), link.ends.end(), move);
    move(model.held);
}

// The direction in which the points are most spread out.
Vec2d longer_axis(const Body& body) {
    Vec2d doubled;  // each arm with its angle doubled, so that opposite arms add up
    for (const Point& point : body.points)
        doubled += rotated(point.at - body.motion.pivot, point.at - body.motion.pivot);
    const double roundness = 0.02 * body.reach * body.reach * static_cast<double>(body.points.size());
    return length(doubled) < roundness ? Vec2d{1, 0} : portable::direction(portable::atan2(doubled.y, doubled.x) / 2);
}

}  // namespace

bool is_whole_blob(const Body& body) {
    const bool hollow = body.points.size() <= body.outline.size() + 1;
    const auto keeps_from_folding = [](const Joint& joint) { return joint.role == JointRole::limit; };
    return !body.outline.empty() && hollow && body.pins == 0 &&
           std::any_of(body.joints.begin(), body.joints.end(), keeps_from_folding);
}

const Body& split_blob(Model& model, int index) {
    const Body old = model.bodies[index];
    Body other = old;
    other.id = other.whole = BodyId{++model.last_body};
    other.push = {};
    for (Point& point : other.points) point.id = PointId::none;

    // Each half is an ellipse that fills its side of the whole.
    const Stuff whole = stuff_of(other);
    const Vec2d axis = longer_axis(other), shift = axis * (0.52 * other.reach);
    const double edge = other.joints[0].length, squash = 1 / std::numbers::sqrt2;
    // They go on turning about each other, and spin with the rest of the angular momentum.
    double inertia = 0;
    for (const Point& point : old.points) inertia += point.mass * length_squared(point.at - whole.centre);
    const double orbit = whole.moment / std::max(inertia, 2 * old.mass * length_squared(shift));
    const double moment = (whole.moment - old.mass * length_squared(shift) * orbit) / 2;
    for (const auto& [half, side] : {std::pair{&model.bodies[index], -1.0}, std::pair{&other, 1.0}}) {
        const Vec2d velocity = whole.velocity + perp(shift) * (side * orbit);
        remake(model, *half, {whole.share / 2, whole.area / 2, whole.centre + shift * side, velocity, moment}, edge,
               axis, squash);
    }
    keep_hold(model, old, model.bodies[index]);
    model.bodies.push_back(std::move(other));
    model.reindex();
    return model.bodies.back();
}

void merge_blobs(Model& model, int kept, int gone) {
    Body& body = model.bodies[kept];
    const Body& other = model.bodies[gone];
    const Stuff a = stuff_of(body), b = stuff_of(other);
    const double mass = body.mass + other.mass, toward = other.mass / mass;
    const Stuff both{mass / body.properties.mass, a.area + b.area, lerp(a.centre, b.centre, toward),
                     lerp(a.velocity, b.velocity, toward),
                     a.moment + b.moment + body.mass * toward * cross(b.centre - a.centre, b.velocity - a.velocity)};
    const Body old = body;
    remake(model, body, both, body.joints[0].length, normalized(b.centre - a.centre), std::numbers::sqrt2);
    keep_hold(model, old, body);
    keep_hold(model, other, body);
    model.bodies.erase(model.bodies.begin() + gone);
    model.reindex();
}

}  // namespace wobble::physics
