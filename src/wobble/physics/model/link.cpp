#include <wobble/physics/model/link.hpp>

#include <numbers>
#include <utility>

#include <wobble/physics/model/edits.hpp>

namespace wobble::physics {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

Placement stop_of(const Model& model, const Link& link, const Span& span, int side) {
    if (span.wheels[side] == PointId::none) return placement_of(model, link, side);
    const Motion& motion = model.bodies[model.place(span.wheels[side]).body].motion;
    return {motion.pivot, motion.turn, motion.angle()};
}

// m more than when the link was added.
double paid_out(const Model& model, const Link& link, const Span& span) {
    const std::array angles{stop_of(model, link, span, 0).angle, stop_of(model, link, span, 1).angle};
    return tangent_of(model, link, span).rope_between(span.radii, angles, span.direction) - span.datum;
}

// The rope goes round each wheel the way that it turns there. An end that is on the wheel next to it is wound on that
// wheel, as a winch's is, and the rope leaves on that end's side. Returns its length.
double run_over_wheels(const Model& model, Link& link, std::span<const BodyId> wheels) {
    std::vector<const Body*> bodies;
    std::vector<Vec2d> stops{placement_of(model, link, 0).at};
    for (const BodyId wheel : wheels)
        stops.push_back(bodies.emplace_back(&model.bodies[index_of(model.bodies, wheel)])->motion.pivot);
    stops.push_back(placement_of(model, link, 1).at);
    const auto is_on = [&](int end, const Body* wheel) {
        return model.place(link.ends[end]).body == wheel - model.bodies.data();
    };
    const bool starts_wound = is_on(0, bodies.front()),
               ends_wound = is_on(1, bodies.back()) && !(starts_wound && wheels.size() == 1);
    link.spans.resize(wheels.size() + 1);
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        const bool is_wound = (i == 0 && starts_wound) || (i + 1 == wheels.size() && ends_wound);
        link.spans[i].wheels[1] = link.spans[i + 1].wheels[0] = bodies[i]->points[0].id;
        link.spans[i].radii[1] = link.spans[i + 1].radii[0] =
            bodies[i]->radius * way_round(stops[i], stops[i + 1], stops[i + 2]) * (is_wound ? -1 : 1);
    }

    if (ends_wound) link.spans.pop_back();
    if (starts_wound) link.spans.erase(link.spans.begin());

    double total = 0;
    for (Span& span : link.spans) {
        const Tangent tangent = tangent_of(model, link, span);
        span.direction = tangent.direction;
        span.datum = paid_out(model, link, span);
        total += tangent.length;
        if (&span != link.spans.data()) total += span.radii[0] * tangent.arc_from((&span)[-1].direction, span.radii[0]);
    }
    return total;
}

}  // namespace

Tangent tangent_of(const Model& model, const Link& link, const Span& span) {
    return {stop_of(model, link, span, 1).at - stop_of(model, link, span, 0).at, span.radii};
}

Link link_from(const Model& model, const JointDef& joint) {
    Link link;
    link.ends = joint.ends;
    link.kind = joint.kind;
    link.axis = normalized(joint.axis);
    for (int end = 0; end < 2; ++end) {
        link.offsets[end] = joint.anchors[end].value_or(Vec2d{});
        const Place place = model.place(joint.ends[end]);
        if (!place) continue;
        const Body& body = model.bodies[place.body];
        link.angles[end] = body.motion.angle();
        if (!joint.anchors[end]) continue;
        // After a tear it stays with the piece that has the nearest point.
        const auto away = [&](const PointOrigin& origin) { return length_squared(origin.rest - *joint.anchors[end]); };
        const auto nearest = std::ranges::min_element(body.origins, {}, away);
        link.ends[end] = body.points[static_cast<std::size_t>(nearest - body.origins.begin())].id;
        link.offsets[end] -= nearest->rest;
    }
    link.properties = joint.properties;
    link.first_twist = placement_of(model, link, 1).angle - placement_of(model, link, 0).angle;
    const bool has_wheels = joint.kind == JointKind::link && !joint.wheels.empty();
    link.first_length = has_wheels ? run_over_wheels(model, link, joint.wheels) : coordinate_of(model, link);
    link.properties = fitted_to(link, joint.properties);
    return link;
}

JointProperties fitted_to(const Link& link, JointProperties properties) {
    Elasticity& spring = properties.elasticity;
    if (link.kind != JointKind::link) {
        const Freedom freedom =
            link.kind == JointKind::hinge || link.kind == JointKind::slider ? properties.freedom : Freedom{};
        return {.elasticity = {freedom.stiffness, freedom.damping},
                .collides = properties.collides,
                .freedom = freedom,
                .ratio = properties.ratio,
                .break_force = properties.break_force,
                .break_torque = properties.break_torque};
    }
    properties.freedom = {};
    if (!link.spans.empty()) {
        spring = {.stiffness = spring.stiffness,
                  .damping = spring.damping,
                  .rest_length_ratio = spring.rest_length_ratio,
                  .slack = spring.slack};
        properties.over = {};
        properties.law = {};
    }
    if (properties.law) spring.stiffness = 0;
    if (!link.spans.empty() || !properties.over.empty()) properties.beam = {};
    return properties;
}

Vec2d rest_arm(const Model& model, const Link& link, int end) {
    const Place place = model.place(link.ends[end]);
    return model.point(place).arm + link.offsets[end] * model.bodies[place.body].elasticity().rest_length_ratio;
}

bool needs_site(const Model& model, const Link& link, int end) {
    const Place place = model.place(link.ends[end]);
    return place && (link.kind != JointKind::link || link.offsets[end] != Vec2d{}) && !model.bodies[place.body].rigid &&
           model.bodies[place.body].points.size() > 1;
}

Placement placement_of(const Model& model, const Link& link, int end) {
    const Place place = model.place(link.ends[end]);
    if (!place) return {link.offsets[end]};
    const Body& body = model.bodies[place.body];
    if (body.rigid) {
        const Vec2d offset = rotated(link.offsets[end] * body.elasticity().rest_length_ratio, body.motion.turn);
        return {model.point(place).at + offset, body.motion.turn,
                link.kind == JointKind::link ? 0 : body.motion.angle()};
    }
    if (!needs_site(model, link, end)) return {model.point(place).at + link.offsets[end]};
    const Neighbourhood near = neighbourhood_of(body, rest_arm(model, link, end));
    Vec2d offset, fit;
    for (const auto& [point, weight, rest] : near.points) {
        const Vec2d at = body.points[point].at - model.point(place).at;
        offset += at * weight;
        fit += {dot(rest, at), cross(rest, at)};
    }
    const double angle = portable::atan2(fit.y, fit.x);
    return {model.point(place).at + offset + rotated(near.arm, normalized(fit)), normalized(fit),
            angle + whole_turn * std::round((link.angles[end] - angle) / whole_turn)};
}

double coordinate_of(const Model& model, const Link& link) {
    if (!link.spans.empty()) {
        double total = link.first_length;
        for (const Span& span : link.spans) total += paid_out(model, link, span);
        return total;
    }
    const Placement a = placement_of(model, link, 0), b = placement_of(model, link, 1);
    if (link.kind == JointKind::link) return path_length(link.properties, a.at, b.at);
    return link.kind == JointKind::slider ? dot(b.at - a.at, rotated(link.axis, a.turn)) : b.angle - a.angle;
}

double rest_length(const Link& link, double time) {
    return link.plain_length() + link.plastic_offset + drive_offset(link.properties.drive, link.drive_lead, time);
}

double stretch_of(const Model& model, const Link& link, int span, double time) {
    if (link.spans.empty()) return coordinate_of(model, link) - rest_length(link, time);
    return paid_out(model, link, link.spans[span]) - (rest_length(link, time) - link.first_length) / link.span_count();
}

void rebase_spans(const Model& model, Link& link) {
    for (Span& span : link.spans) {
        const Tangent tangent = tangent_of(model, link, span);
        span.datum -=
            (span.radii[0] - span.radii[1]) * tangent.turn_from(std::exchange(span.direction, tangent.direction));
    }
}

void update_beam(Model& model, Link& link) {
    const Beam& beam = link.properties.beam;
    if (!(beam.width > 0)) {
        if (std::exchange(link.beam, BodyId::none) != BodyId::none) model.reindex();
        return;
    }
    const BodyProperties properties{
        .mass = 0, .material = {.surface = beam.surface}, .pinned = {0, 1}, .group = beam.group};
    if (link.beam == BodyId::none) {
        const Shape strand{.points = {placement_of(model, link, 0).at, placement_of(model, link, 1).at},
                           .joints = {{0, 1}}};
        link.beam = add_body(model, {.shape = strand, .properties = properties}).id;
    }
    Body& body = model.bodies[index_of(model.bodies, link.beam)];
    body.beam = link.id;
    body.radius = beam.width / 2;
    body.properties = properties;
    derive(body);
}

double path_length(const JointProperties& properties, Vec2d a, Vec2d b) {
    double total = 0;
    for (const Vec2d pulley : properties.over) total += distance(std::exchange(a, pulley), pulley);
    return total + distance(a, b);
}

}  // namespace wobble::physics
