#include <wobble/physics/island/force_laws.hpp>

#include <wobble/physics/island/gauges.hpp>
#include <wobble/physics/model/couplings.hpp>

namespace wobble::physics {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
constexpr double greatest_force = 1e30;    // N: anything more would overflow what is reported
constexpr double usual_acceleration = 10;  // m/s^2 that other forces are taken to give

// How far a velocity and a place may go in h seconds. A law is probed over those, and not at one point, so that a wall
// that is just ahead is seen, and a mere jump is not taken for an infinite stiffness.
struct Nudge {
    double speed, place;

    Nudge(double velocity, double acceleration, double h)
        : speed(std::copysign((std::abs(acceleration) + usual_acceleration) * h, acceleration)),
          place(std::copysign((std::abs(velocity) + std::abs(speed)) * h, velocity != 0 ? velocity : acceleration)) {}
};

// A law may have no value where it is probed.
double slope(double change, double over) { return std::isfinite(change) ? std::abs(change / over) : 0; }

}  // namespace

ForceLaws::ForceLaws(Model& model, const Members& members) {
    for (std::size_t i = 0; i < members.links().size(); ++i) {
        const Link& link = model.links[members.links()[i]];
        if (!link.properties.law) continue;
        links_.push_back({static_cast<int>(i), gauge_of(model, members, i, 0, model.time()),
                          bind(model, members, link.properties.law, link_variables), link.properties.elasticity.slack});
        each_body(model, link, [&](int body) { model.bodies[body].forced = true; });
        ++terms_;
    }
    for (const Force& force : model.forces) {
        Field field{force.id};
        for (const Member& member : members.all()) {
            if (!force.acts_on(model.bodies[member.body])) continue;
            field.subjects.push_back(subject_for(model, members, member.body, -1));
            model.bodies[member.body].forced = true;
        }
        const std::size_t count = field.subjects.size();
        if (count == 0) continue;
        for (int axis = 0; axis < 2; ++axis)
            field.on_each[axis] = bind(model, members, force.definition.on_each[axis], body_variables);
        field.between = bind(model, members, force.definition.between, pair_variables);
        terms_ += count + (force.definition.between ? count * (count - 1) / 2 : 0);
        fields_.push_back(std::move(field));
    }
}

int ForceLaws::subject_for(const Model& model, const Members& members, int body, int point) {
    const Body& own = model.bodies[body];
    const auto [known, is_new] = subject_of_.try_emplace({body, point}, static_cast<int>(subjects_.size()));
    if (is_new) subjects_.push_back({members.find(body), point, own.id, own.mass, own.immobile() ? 0 : 1 / own.mass});
    return known->second;
}

ForceLaws::Bound ForceLaws::bind(const Model& model, const Members& members, const Law& law,
                                 std::span<const std::string_view> variables) {
    Bound bound{law.formula};
    for (const std::string& name : law.formula.names()) {
        Bound::Input& input = bound.inputs.emplace_back();
        double& value = bound.values.emplace_back(no_value);
        if (const auto variable = std::ranges::find(variables, name); variable != variables.end()) {
            input.variable = static_cast<int>(variable - variables.begin());
            reads_time_ |= name == "t";
        } else if (const double* const constant = std::get_if<double>(&law.values.at(name))) {
            value = *constant;
        } else if (const auto& reading = std::get<Reading>(law.values.at(name)); reading.what == Reading::What::time) {
            input.reading = reading;
            reads_time_ = true;
        } else if (const int body = body_of(model, reading); body >= 0) {
            input = {-1, reading,
                     subject_for(model, members, body,
                                 reading.point != PointId::none ? model.place(reading.point).point : -1)};
        }
    }
    return bound;
}

void ForceLaws::read_subjects(const Model& model, const Members& members, const Nodes& nodes,
                              std::span<const Twist> velocity) {
    for (Subject& subject : subjects_) {
        const Member& member = members[subject.member];
        const Body& body = model.bodies[member.body];
        subject.force = {};
        if (subject.point >= 0) {
            const Anchor anchor = member.anchor(body, subject.point);
            subject.at = nodes.at(anchor);
            subject.velocity = velocity[anchor.node].linear + perp(nodes.arm(anchor)) * velocity[anchor.node].angular;
            continue;
        }
        const BulkMotion bulk = bulk_motion(member, nodes, velocity);
        subject.at = bulk.centre;
        subject.velocity = bulk.velocity.linear;
        subject.spin = bulk.velocity.angular;
        subject.angle = member.rigid       ? nodes.placement({member.first}).angle
                        : member.count > 1 ? body.motion.angle() + subject.spin * (time_ - model.time())
                                           : 0;
    }
}

double ForceLaws::value_of(Bound& law, std::initializer_list<double> variables) const {
    for (std::size_t i = 0; i < law.inputs.size(); ++i) {
        const auto& [variable, reading, index] = law.inputs[i];
        if (variable >= 0) law.values[i] = variables.begin()[variable];
        if (!reading) continue;
        const Subject& read = index >= 0 ? subjects_[index] : Subject{};
        const std::array all{time_,      read.at.x, read.at.y, read.velocity.x, read.velocity.y, length(read.velocity),
                             read.angle, read.spin};
        law.values[i] = all[static_cast<std::size_t>(reading->what)] * reading->factor;
    }
    return law.formula(law.values);
}

double ForceLaws::tension_of(OnLink& link, double stretch, double rate) const {
    if (link.slack && stretch <= 0) return 0;
    const double tension = value_of(link.law, {stretch, rate, time_});
    return link.slack && tension < 0 ? 0 : tension;
}

Vec2d ForceLaws::force_on(Field& field, const Subject& own) const {
    const auto along = [&](int axis) {
        return value_of(field.on_each[axis],
                        {own.at.x, own.at.y, own.velocity.x, own.velocity.y, length(own.velocity), own.mass, time_});
    };
    return {along(0), along(1)};
}

double ForceLaws::attraction(Field& field, const Subject& a, const Subject& b, double range) const {
    return value_of(field.between, {range, a.mass, b.mass, time_});
}

double ForceLaws::checked(double value, LawFailure source) {
    if (std::abs(value) < greatest_force) return value;
    if (failure_.body == BodyId::none) failure_ = source;
    return 0;
}

void ForceLaws::apply(Model& model, const Members& members, const Nodes& nodes, std::span<const Twist> velocity,
                      double time, std::vector<AppliedForce>& applied) {
    time_ = time;
    read_subjects(model, members, nodes, velocity);
    for (OnLink& own : links_) {
        Link& link = model.links[members.links()[own.link]];
        if (link.torn) continue;
        aim_gauge(own.gauge, link, 0, time);
        linearise(own.gauge, nodes);
        own.rate = own.gauge.rate_of_sites(nodes, velocity.data());
        own.tension =
            checked(tension_of(own, own.gauge.error, own.rate), {model.bodies[body_of(model, link)].id, link.id});
        own.gauge.each_node(nodes, [&](Node node, Twist along) { applied.push_back({node, along * -own.tension}); });
        link.force = link.pull += own.tension;
    }
    for (Field& field : fields_) {
        for (std::size_t i = 0; i < field.subjects.size(); ++i) {
            Subject& a = subjects_[field.subjects[i]];
            const LawFailure source{.body = a.id, .force = field.id};
            const Vec2d force = force_on(field, a);
            a.force += {checked(force.x, source), checked(force.y, source)};
            for (std::size_t k = i + 1; !field.between.formula.empty() && k < field.subjects.size(); ++k) {
                Subject& b = subjects_[field.subjects[k]];
                const double range = distance(a.at, b.at), pull = checked(attraction(field, a, b, range), source);
                const Vec2d toward = range > 0 ? (b.at - a.at) * (pull / range) : Vec2d{};
                a.force += toward;
                b.force -= toward;
            }
        }
    }
    for (const Subject& subject : subjects_) {
        const Member& member = members[subject.member];
        const std::vector<Point>& points = model.bodies[member.body].points;
        for (int i = 0; subject.force != Vec2d{} && i < member.count; ++i)
            applied.push_back({member.first + static_cast<Node>(i),
                               {subject.force * (member.count == 1 ? 1 : points[i].mass / subject.mass)}});
    }
}

Demand ForceLaws::demand_of(Field& field, Subject& own, double h) const {
    const Vec2d force = force_on(field, own);
    const auto probe = [&](double& value, double by) {
        const double before = std::exchange(value, value + by), change = length(force_on(field, own) - force);
        value = before;
        return slope(change, by) * own.mobility;
    };
    double squared = 0, decay = 0;
    for (double Vec2d::*const axis : {&Vec2d::x, &Vec2d::y}) {
        const Nudge nudge(own.velocity.*axis, own.force.*axis * own.mobility, h);
        squared = std::max(squared, probe(own.at.*axis, nudge.place));
        decay = std::max(decay, probe(own.velocity.*axis, nudge.speed));
    }
    return {std::sqrt(squared), decay};
}

Demand ForceLaws::demand(const Nodes& nodes, double h) {
    // Gershgorin's bound, as for springs.
    thread_local std::vector<Vec2d> sums;  // the squared frequency and the decay at each node, and then of each subject
    sums.assign(nodes.size() + subjects_.size(), {});
    for (OnLink& link : links_) {
        const Row& gauge = link.gauge;
        const Nudge nudge(link.rate, -link.tension * gauge.mobility, h);
        const double along = slope(tension_of(link, gauge.error + nudge.place, link.rate) - link.tension, nudge.place);
        const double across = std::abs(link.tension) / (gauge.span + std::abs(nudge.place));
        const double damping =
            slope(tension_of(link, gauge.error, link.rate + nudge.speed) - link.tension, nudge.speed);
        for (const Node node : {gauge.nodes[0], gauge.nodes[1]}) {
            if (nodes.is_free(nodes.stand_in(node)))
                sums[nodes.stand_in(node)] += Vec2d{std::max(along, across), damping} * gauge.mobility;
        }
    }
    Vec2d* const of_subject = sums.data() + nodes.size();
    for (Field& field : fields_) {
        for (std::size_t i = 0; i < field.subjects.size(); ++i) {
            Subject& a = subjects_[field.subjects[i]];
            const Demand own = field.between.formula.empty() ? demand_of(field, a, h) : Demand{};
            of_subject[field.subjects[i]] += {own.frequency * own.frequency, own.decay};
            for (std::size_t k = i + 1; !field.between.formula.empty() && k < field.subjects.size(); ++k) {
                const Subject& b = subjects_[field.subjects[k]];
                const double range = distance(a.at, b.at), pull = attraction(field, a, b, range),
                             mobility = a.mobility + b.mobility;
                const Nudge nudge(dot(b.velocity - a.velocity, normalized(b.at - a.at)), -pull * mobility, h);
                const double step = std::max(nudge.place, -range / 2);
                const double squared = std::max(slope(attraction(field, a, b, range + step) - pull, step),
                                                slope(pull, range + std::abs(nudge.place))) *
                                       mobility;
                for (const std::size_t each : {i, k}) of_subject[field.subjects[each]].x += squared;
            }
        }
    }
    Vec2d most;
    for (const Vec2d sum : sums) most = max_each(most, sum);
    return {std::sqrt(most.x), most.y};
}

}  // namespace wobble::physics
