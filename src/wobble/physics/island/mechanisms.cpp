#include <wobble/physics/island/mechanisms.hpp>

#include <wobble/physics/island/gauges.hpp>
#include <wobble/physics/model/couplings.hpp>

namespace wobble::physics {
namespace {

// A free point has no angle, so nothing that is joined to it is held from turning.
bool can_hold_angle(const Anchor& anchor, const Nodes& nodes) {
    return !nodes.is_free(anchor.node) || nodes.mass[anchor.node].angular > 0;
}

// m: the arm that turns an angle into a length, so that its row is solved as finely as any other. It is the size of the
// second body, if there is one.
double lever_of(const Model& model, const Link& link) {
    const Place second = model.place(link.ends[1]);
    const Body& body = model.bodies[second ? second.body : body_of(model, link)];
    return std::max({body.reach, body.radius, body.feature_size / 2});
}

// What a gear's teeth are held in mesh by: a body that both its wheels are hinged to; or a planet's arm, which turns on
// whatever the other wheel does; or else the ground.
Anchor carrier_of(const Model& model, const Members& members, const Link& gear) {
    const auto mounts_of = [&](int wheel) {
        std::vector<std::pair<int, Anchor>> mounts;
        for (std::size_t i = 0; wheel >= 0 && i < members.links().size(); ++i) {
            const Link& link = model.links[members.links()[i]];
            for (int end = 0; link.kind == JointKind::hinge && end < 2; ++end) {
                if (model.place(link.ends[end]).body == wheel)
                    mounts.emplace_back(model.place(link.ends[1 - end]).body, members.ends(i)[1 - end]);
            }
        }
        return mounts;
    };
    const std::array mounts{mounts_of(model.place(gear.ends[0]).body), mounts_of(model.place(gear.ends[1]).body)};
    const auto bears = [&](int wheel, int body) {
        return std::ranges::count(mounts[wheel], body, &std::pair<int, Anchor>::first) > 0;
    };
    for (const auto& [body, anchor] : mounts[0]) {
        if (bears(1, body)) return anchor;
    }
    for (int planet = 0; planet < 2; ++planet) {
        for (const auto& [arm, anchor] : mounts[planet]) {
            for (const auto& mount : mounts_of(arm)) {
                if (bears(1 - planet, mount.first)) return anchor;
            }
        }
    }
    return {};
}

// Limits and a motor, on the row that measures the joint's coordinate.
void add_freedom(const Freedom& freedom, const Row& gauge, std::vector<Row>& rows) {
    for (const auto& [limit, way] : {std::pair{freedom.least, 1.0}, std::pair{freedom.most, -1.0}}) {
        if (std::abs(limit) == never || (way < 0 && freedom.least == freedom.most)) continue;
        Row& stop = rows.emplace_back(gauge);
        stop.role = freedom.least == freedom.most ? Role::joint : Role::stop;
        stop.rest += limit;
        stop.scale *= way;
    }
    if (!freedom.motor) return;
    Row& motor = rows.emplace_back(gauge);
    motor.role = freedom.motor->speed == 0 ? Role::brake : Role::motor;
    motor.rest_rate = freedom.motor->speed;
    motor.strength = freedom.motor->strength / gauge.scale;
}

}  // namespace

std::vector<Row> mechanism_rows(const Model& model, const Members& members, std::size_t index, const Nodes& nodes) {
    const Link& link = model.links[members.links()[index]];
    if (link.kind == JointKind::link) return {};
    const auto [first, second] = members.ends(index);
    const bool turns = can_hold_angle(first, nodes) && can_hold_angle(second, nodes);
    const double lever = lever_of(model, link);
    Row twist{.gauge = Gauge::turn,
              .anchors = {second, first},
              .via = {Vec2d{1, -1}},
              .rest = link.first_twist,
              .scale = lever};
    std::vector<Row> rows;
    const auto hold = [&](Gauge gauge, Vec2d axis, Vec2d in_world) {
        rows.push_back(
            {.gauge = gauge, .anchors = {second, first}, .via = {axis}, .force = dot(link.reaction, in_world)});
    };
    if (link.kind == JointKind::slider) {
        hold(Gauge::slide, perp(link.axis), rotated(perp(link.axis), nodes.turn[first.node]));
        Row travel = gauge_of(model, members, index, 0, model.time());
        travel.rest = link.first_length;
        add_freedom(link.properties.freedom, travel, rows);
    } else if (link.kind != JointKind::gear) {
        for (const Vec2d axis : {Vec2d{1, 0}, Vec2d{0, 1}}) hold(Gauge::axis, axis, axis);
    }
    if (!turns) return rows;
    if (link.kind == JointKind::hinge) {
        add_freedom(link.properties.freedom, twist, rows);
        return rows;
    }
    if (link.kind == JointKind::gear) {
        // (θb - θc) - ratio (θa - θc) keeps the value that it has now, so the ratio may change as it runs.
        const double ratio = link.properties.ratio;
        twist.anchors[2] = carrier_of(model, members, link);
        const bool is_carried = twist.anchors[2].node != ground && can_hold_angle(twist.anchors[2], nodes);
        twist.via = {Vec2d{1, -ratio}, Vec2d{is_carried ? ratio - 1 : 0, 0}};
        twist.rest += error_after(twist, nodes, 0) / lever;
    }
    twist.force = link.torque / lever;
    rows.push_back(twist);
    return rows;
}

void add_reaction(Link& link, const Row& row, Vec2d turn, bool is_first) {
    if (is_first) {
        link.reaction = link.kind == JointKind::slider ? rotated(link.axis, turn) * -link.pull : Vec2d{};
        link.torque = link.kind == JointKind::hinge ? -link.pull : 0;
    }
    link.reaction += row.gradient[0].linear * row.force;
    if (row.gauge == Gauge::turn) link.torque += row.gradient[0].angular * row.force;
    // A gear's is the force on its teeth.
    link.force = link.kind == JointKind::gear ? std::abs(row.force) : length(link.reaction);
}

double breaking_load(const Link& link, const Row& row) {
    const JointProperties& own = link.properties;
    if (row.gauge != Gauge::turn) return own.break_force;
    return std::min(own.break_torque / std::abs(row.scale), link.kind == JointKind::gear ? own.break_force : never);
}

bool is_overloaded(const Link& link) {
    constexpr double nearly = 1 - 1e-6;  // a row that is at its bound has reached it
    for (int span = 0; span < link.span_count(); ++span) {
        if (std::abs(link.load(span).force) >= nearly * link.properties.break_force) return true;
    }
    return std::abs(link.torque) >= nearly * link.properties.break_torque;
}

}  // namespace wobble::physics
