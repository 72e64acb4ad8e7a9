#include <wobble/physics/island/joints.hpp>

#include <utility>

#include <wobble/physics/island/gauges.hpp>
#include <wobble/physics/island/mechanisms.hpp>
#include <wobble/physics/model/springs.hpp>

namespace wobble::physics {
namespace {

constexpr double hand_frequency = 25;  // rad/s, at which it is critically damped
constexpr double hinge_length = 1e-6;  // m: a rod that is shorter has no direction of its own

// Two rows that hold two anchors together.
std::array<Row, 2> hinge(Row row, Vec2d axis = {1, 0}) {
    row.gauge = Gauge::axis;
    row.rest = 0;
    std::array both{row, row};
    both[0].via[0] = axis;
    both[1].via[0] = perp(axis);
    return both;
}

// A joint's tension, with that of one more of its rows.
double with_row(double tension, const Row& row, bool is_hinge) {
    return is_hinge ? std::sqrt(tension * tension + row.force * row.force) : tension - row.force * row.scale;
}

// m: the length at which one of a link's limits acts. It follows the drive, but not yielding.
double limit_of(const Link& link, double ratio, double time) {
    return rest_of(link, 0, ratio * (rest_length(link, time) - link.plastic_offset));
}

// The members whose rods are only relaxed, as a large mesh's are, because the island is a heap of such bodies. Those
// that are pinned or linked may be parts of a machine, and are left out.
std::vector<bool> heaped_members(const Model& model, const Members& members) {
    constexpr std::size_t fewest_bodies = 16, fewest_rods = 400;
    std::vector<bool> heaped;
    if (members.size() < fewest_bodies) return heaped;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        heaped.push_back(member.count > 1 && body.pins == 0 && body.elasticity().stiffness == rigid &&
                         !body.is_plate());
    }
    for (const int link : members.links()) {
        for (const PointId end : model.links[link].ends) {
            if (const Place place = model.place(end)) heaped[members.find(place.body)] = false;
        }
    }
    std::size_t rods = 0;
    for (std::size_t i = 0; i < heaped.size(); ++i) rods += heaped[i] ? model.bodies[members[i].body].joints.size() : 0;
    if (rods < fewest_rods || std::cmp_less(std::ranges::count(heaped, true), fewest_bodies)) heaped.clear();
    return heaped;
}

}  // namespace

Joints::Joints(const Model& model, Members& members, const Pace& pace, Nodes& nodes, std::vector<Row>& rows) {
    const double time = model.time();
    const std::vector<bool> heaped = heaped_members(model, members);
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        const Body& body = model.bodies[member.body];
        if (body.rigid && body.pins == 1) {
            const auto pin = static_cast<int>(std::ranges::find_if(body.points, &Point::held) - body.points.begin());
            const Anchor axle = body.origins[pin].driven ? Anchor{members.add_driven_pin(body, pin, time, nodes)}
                                                         : Anchor{ground, body.points[pin].at};
            axles_.emplace_back(index, rows.size());
            for (const Row& row : hinge({.anchors = {member.anchor(body, pin), axle}})) rows.push_back(row);
        }
        if (member.count == 1 || body.is_beam()) continue;
        const Elasticity& elasticity = body.elasticity();
        const bool heavy_dampers = has_heavy_dampers(body, model.settings);
        if (elasticity.stiffness != rigid && !body.implicit && !heavy_dampers && elasticity.dry_friction == 0) continue;
        for (int i = 0; i < std::ssize(body.joints); ++i) {
            const Joint& joint = body.joints[i];
            if (joint.role == JointRole::limit) continue;
            const Row gauge{.anchors = {member.anchor(body, joint.b), member.anchor(body, joint.a)},
                            .rest = body.rest_length(joint)};
            add({{index, i, 0, {}, body.large_mesh || (!heaped.empty() && heaped[index])},
                 gauge,
                 elasticity,
                 gauge.rest - joint.plastic_offset,
                 joint.force,
                 body.implicit,
                 heavy_dampers,
                 false,
                 joint.unsettled},
                rows);
        }
    }
    first_link_source_ = sources_.size();
    for (std::size_t i = 0; i < members.links().size(); ++i) add_link(model, members, i, pace, nodes, rows);
    count_ = rows.size();
    drive(model, members, time, 0, rows);
}

void Joints::add_link(const Model& model, const Members& members, std::size_t index, const Pace& pace,
                      const Nodes& nodes, std::vector<Row>& rows) {
    const Link& link = model.links[members.links()[index]];
    const std::size_t first_row = rows.size();
    Elasticity elasticity = link.properties.elasticity;
    elasticity.stiffness *= link.span_count();
    elasticity.damping *= link.span_count();
    for (int span = 0; span < link.span_count(); ++span) {
        const Spec spec{{.joint = static_cast<int>(index), .span = static_cast<std::int16_t>(span)},
                        gauge_of(model, members, index, span, model.time()),
                        elasticity,
                        link.plain_length(),
                        link.kind == JointKind::link ? link.load(span).force : 0,
                        link.implicit,
                        pace.has_heavy_damper(index),
                        link.properties.drive.amplitude != 0};
        if (spec.gauge.anchors[0].node == spec.gauge.anchors[1].node && spec.gauge.gauge != Gauge::pulley) continue;
        add(spec, rows);
        if (elasticity.stiffness != rigid || elasticity.slack) add_limits(spec, link, rows);
        for (const Row& row : mechanism_rows(model, members, index, nodes)) add_row(spec, Part::mechanism, row, rows);
    }
    if (!link.can_break()) return;
    // No row bears more than would break it, so a blow that does passes on no more than that.
    breakable_.push_back(static_cast<int>(index));
    for (Row& row : std::span(rows).subspan(first_row)) row.strength = std::min(row.strength, breaking_load(link, row));
}

void Joints::add(const Spec& spec, std::vector<Row>& rows) {
    const Elasticity& elasticity = spec.elasticity;
    const bool is_spring = elasticity.stiffness != rigid;
    Row row = spec.gauge;
    row.role = elasticity.slack ? Role::stop : Role::joint;
    row.scale = elasticity.slack ? -1 : 1;
    if (spec.heavy_damper) {
        Row damper = row;
        damper.stiffness = 0;
        damper.damping = elasticity.damping;
        add_row(spec, Part::damper, damper, rows);
    }
    if (is_spring && elasticity.dry_friction > 0) {
        Row brake = spec.gauge;
        brake.role = Role::brake;
        brake.strength = elasticity.dry_friction;
        add_row(spec, Part::brake, brake, rows);
    }
    if (is_spring && !spec.implicit) return;

    row.stiffness = elasticity.stiffness;
    row.damping = is_spring ? elasticity.damping : 0;
    if (row.gauge == Gauge::distance && row.rest < hinge_length && !spec.driven) {
        row.role = Role::joint;
        row.scale = 1;
        for (const Row& axis : hinge(row)) add_row(spec, Part::hinge, axis, rows);
        return;
    }
    if (is_spring && spec.plain_length > 0)
        row.strength = elasticity.stiffness * elasticity.yield_strain * spec.plain_length;
    row.force = -spec.force * row.scale;
    plastic_ |= physics::is_plastic(elasticity);
    add_row(spec, Part::length, row, rows);
}

void Joints::add_limits(const Spec& spec, const Link& link, std::vector<Row>& rows) {
    const Elasticity& elasticity = spec.elasticity;
    for (const auto& [part, ratio] :
         {std::pair{Part::least, elasticity.min_length_ratio}, std::pair{Part::most, elasticity.max_length_ratio}}) {
        if (!ratio || *ratio == 0 || *ratio == never) continue;
        Row row = spec.gauge;
        row.role = Role::stop;
        row.scale = part == Part::most ? -1 : 1;
        row.rest = rest_of(link, 0, *ratio * link.plain_length());
        add_row(spec, part, row, rows);
    }
}

void Joints::add_row(const Spec& spec, Part part, const Row& row, std::vector<Row>& rows) {
    Source source = spec.source;
    source.part = part;
    // A strut can be neither a hinge nor a brake, and a damper that is slack must be switched off and on.
    const bool switched = spec.elasticity.slack && (part == Part::damper || part == Part::brake);
    source.is_strut &= (part == Part::length || part == Part::damper) && !switched;
    source.index = static_cast<int>(source.is_strut ? struts_.size() : rows.size());
    if (source.is_strut) {
        struts_.push_back({row.anchors[1].node, row.anchors[0].node, row.rest, row.stiffness, row.damping, row.strength,
                           row.force, static_cast<float>(row.force - (part == Part::length ? spec.unsettled : 0)),
                           row.role == Role::stop ? -1 : 0});
    } else {
        rows.push_back(row);
    }
    if (source.is_strut && spec.elasticity.stiffness == rigid && !spec.heavy_damper) return rods_.push_back(source);
    source.is_first = sources_.empty() || sources_.back().member != source.member ||
                      sources_.back().joint != source.joint || sources_.back().span != source.span;
    if (spec.driven || switched) changing_.push_back(sources_.size());
    sources_.push_back(source);
}

void Joints::begin_frame(Model& model, const Members& members, const Nodes& nodes, std::vector<Row>& rows) {
    for (const int link : members.links()) rebase_spans(model, model.links[link]);
    for (const Source& source : std::span(sources_).subspan(first_link_source_)) {
        if (Row& row = rows[source.index]; row.gauge == Gauge::wrap)
            aim_gauge(row, model.links[members.links()[source.joint]], source.span, model.time());
    }

    Vec2d pull;
    for (std::size_t i = count_; i < count(); ++i) pull += rows[i].via[0] * rows[i].force;
    rows.resize(count_);
    const Place place = model.place(model.held);
    holds_ = place && members.find(place.body) >= 0 && !model.point(place).held;
    if (!holds_) return;
    // One row lies along the pull, so that the two bounds together make nearly a circle.
    const double mass = model.bodies[place.body].mass;
    const Anchor held = members.anchor(model, model.held);
    const Row hand{.role = Role::hand,
                   .anchors = {held, {ground, model.hand}},
                   .stiffness = mass * hand_frequency * hand_frequency,
                   .damping = 2 * mass * hand_frequency,
                   .strength = mass * hand_strength};
    for (Row row : hinge(hand, normalized(model.hand - nodes.at(held)))) {
        row.force = dot(pull, row.via[0]);
        rows.push_back(row);
    }
}

void Joints::drive(const Model& model, const Members& members, double time, double h, std::vector<Row>& rows) const {
    for (const std::size_t index : changing_) {
        const Source& source = sources_[index];
        const Link* const link = source.member < 0 ? &model.links[members.links()[source.joint]] : nullptr;
        const Body* const body = link == nullptr ? &model.bodies[members[source.member].body] : nullptr;
        const Elasticity& elasticity = link != nullptr ? link->properties.elasticity : body->elasticity();
        Row& row = rows[source.index];
        if (source.part == Part::damper || source.part == Part::brake) {
            const double rest = link != nullptr ? rest_of(*link, source.span, rest_length(*link, time))
                                                : body->rest_length(body->joints[source.joint]);
            const bool loose = elasticity.slack && row.error * row.scale + row.rest < rest;
            const bool torn = link != nullptr ? link->torn : body->joints[source.joint].torn;
            row.strength = loose || torn ? 0 : source.part == Part::brake ? elasticity.dry_friction : never;
            continue;
        }
        if (link->torn) continue;
        const double ratio = source.part == Part::least  ? *elasticity.min_length_ratio
                             : source.part == Part::most ? *elasticity.max_length_ratio
                                                         : 1;
        const auto rest_at = [&](double when) {
            return source.part == Part::length ? rest_of(*link, source.span, rest_length(*link, when))
                                               : limit_of(*link, ratio, when);
        };
        row.error += (row.rest - rest_at(time)) * row.scale;
        row.rest = rest_at(time);
        row.rest_rate = h > 0 ? (rest_at(time + h) - row.rest) / h
                              : ratio * drive_rate(link->properties.drive, link->drive_lead, time) / link->span_count();
    }
}

double Joints::give_way(Model& model, const Members& members, const Nodes& nodes, std::vector<Row>& rows) {
    double heat = break_overloaded(model, members, nodes, rows);
    if (!plastic_) return heat;
    for (const Source& source : sources_) {
        if (source.part != Part::length) continue;
        Link* const link = source.member < 0 ? &model.links[members.links()[source.joint]] : nullptr;
        Body* const body = link == nullptr ? &model.bodies[members[source.member].body] : nullptr;
        const Elasticity& spring = link != nullptr ? link->properties.elasticity : body->elasticity();
        if (!physics::is_plastic(spring)) continue;
        double& offset = link != nullptr ? link->plastic_offset : body->joints[source.joint].plastic_offset;
        bool& torn = link != nullptr ? link->torn : body->joints[source.joint].torn;
        const double plain =
            link != nullptr ? link->plain_length() : body->rest_length(body->joints[source.joint]) - offset;

        // Until it yields, its stretch is too small to read from its length.
        const Row row = source.is_strut ? struts_[source.index].row() : rows[source.index];
        const bool yields = std::abs(row.force) > 0.999 * row.strength;
        const double stretch = row.scale * (yields ? error_after(row, nodes, 0) : -row.force / row.stiffness),
                     before = offset;
        heat += physics::give_way(spring, stretch, plain, offset, torn);
        (source.is_strut ? struts_[source.index].length : rows[source.index].rest) += offset - before;
        if (!source.is_strut) rows[source.index].error -= (offset - before) * row.scale;
        if (torn) (source.is_strut ? struts_[source.index].strength : rows[source.index].strength) = 0;
    }
    return heat;
}

double Joints::break_overloaded(Model& model, const Members& members, const Nodes& nodes,
                                std::vector<Row>& rows) const {
    if (breakable_.empty()) return 0;
    publish_links(model, members, nodes, rows);
    double heat = 0;
    for (const int index : breakable_) {
        Link& link = model.links[members.links()[index]];
        if (link.torn || !is_overloaded(link)) continue;
        link.torn = true;
        const double stiffness = link.properties.elasticity.stiffness;
        for (int span = 0; span < link.span_count(); ++span) {
            const Row gauge = gauge_of(model, members, index, span, model.time());
            const double stretch =
                std::max(error_after(gauge, nodes, 0), link.properties.elasticity.slack ? 0 : -never);
            if (stiffness != rigid) heat += stiffness * link.span_count() * stretch * stretch / 2;
            link.load(span) = {};
        }
        for (const Source& source :
             std::ranges::equal_range(std::span(sources_).subspan(first_link_source_), index, {}, &Source::joint))
            rows[source.index].strength = 0;
    }
    return heat;
}

void Joints::publish(Model& model, const Members& members, const Nodes& nodes, const std::vector<Row>& rows,
                     const Relaxation& relaxation) const {
    for (const Source& source : std::span(sources_).first(first_link_source_)) {
        double& force = model.bodies[members[source.member].body].joints[source.joint].force;
        const double before = source.is_first ? 0 : force;
        force = source.is_strut ? before + relaxation.tension(struts_, source.index)
                                : with_row(before, rows[source.index], source.part == Part::hinge);
    }
    publish_links(model, members, nodes, rows);
    for (std::size_t i = 0; !nodes.sites.empty() && i < members.links().size(); ++i) {
        for (int end = 0; end < 2; ++end)
            model.links[members.links()[i]].angles[end] = nodes.placement(members.ends(i)[end]).angle;
    }
}

void Joints::bequeath(Model& model, const Members& members, const Relaxation& relaxation) const {
    std::vector<Strut> now = struts_;
    relaxation.read_struts(now);
    const auto joint_of = [&](const Source& source) -> Joint& {
        return model.bodies[members[source.member].body].joints[source.joint];
    };
    const auto note = [&](const Source& source) {
        if (source.part == Part::length)
            joint_of(source).unsettled =
                source.is_strut ? static_cast<float>(now[source.index].force) - now[source.index].slow : 0;
    };
    std::ranges::for_each(std::span(sources_).first(first_link_source_), note);
    for (const Source& rod : rods_) {
        note(rod);
        joint_of(rod).force = relaxation.tension(struts_, rod.index);
    }
}

void Joints::publish_links(Model& model, const Members& members, const Nodes& nodes,
                           const std::vector<Row>& rows) const {
    for (const Source& source : std::span(sources_).subspan(first_link_source_)) {
        Link& link = model.links[members.links()[source.joint]];
        const Row& row = rows[source.index];
        if (link.kind != JointKind::link) {
            add_reaction(link, row, nodes.turn[members.ends(source.joint)[0].node], source.is_first);
            continue;
        }
        auto& load = link.load(source.span);
        load.force = with_row(source.is_first ? load.pull : load.force, row, source.part == Part::hinge);
    }
}

}  // namespace wobble::physics
