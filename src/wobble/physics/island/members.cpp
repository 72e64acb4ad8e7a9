#include <wobble/physics/island/members.hpp>

#include <utility>

#include <wobble/physics/solver/two_doubles.hpp>

namespace wobble::physics {
namespace {

// m/s: a pin that is off its course, after a change of amplitude or phase, rejoins it at this pace.
constexpr double rejoining_speed = 1;

}  // namespace

Members::Members(const Model& model, std::span<const int> bodies, std::span<const int> links, Nodes& nodes)
    : links_(links.begin(), links.end()) {
    for (const int link : links) link_ids_.push_back(model.links[link].id);
    all_.reserve(bodies.size());
    for (const int index : bodies) {
        const Body& body = model.bodies[index];
        const int count = body.rigid ? 1 : static_cast<int>(body.points.size());
        const Member& member = all_.emplace_back(Member{index, body.id, nodes.size(), count, body.rigid});
        if (body.rigid) {
            rigid_nodes_.push_back(
                nodes.add({}, {}, body.immobile() ? Inertia{} : Inertia{body.mass, body.inertia}, {}, body.reach));
        } else {
            for (const Point& point : body.points) nodes.add({}, {}, {point.held ? 0 : point.mass});
        }
        load(model, member, nodes);
        for (int i = 0; body.driven && i < count && (!body.rigid || body.immobile()); ++i) {
            if (!body.origins[i].driven) continue;
            const Node node = member.first + static_cast<Node>(i);
            const Vec2d home = body.origins[i].home + (nodes.position[node].linear - body.points[i].at);
            courses_.push_back({node, home, body.properties.drive, body.drive_lead});
        }
    }
    for (const int index : links) {
        const Link& link = model.links[index];
        const std::array ends =
            ends_.emplace_back(std::array{attach(model, link, 0, nodes), attach(model, link, 1, nodes)});
        for (Node end = 0; link.beam != BodyId::none && end < 2; ++end) {
            const Site* const site = nodes.site(ends[end].node);
            std::vector<Site::Share> shares = site != nullptr ? site->shares : std::vector<Site::Share>{{ends[end]}};
            nodes.make_site(all_[find(index_of(model.bodies, link.beam))].first + end, std::move(shares),
                            link.angles[end]);
        }
    }
    nodes.follow_sites();
}

Anchor Members::attach(const Model& model, const Link& link, int end, Nodes& nodes) const {
    const Place place = model.place(link.ends[end]);
    if (!place) return {ground, link.offsets[end]};
    const Member& member = all_[find(place.body)];
    if (member.rigid) return {member.first, rest_arm(model, link, end)};
    if (!needs_site(model, link, end)) return {member.first + static_cast<Node>(place.point), link.offsets[end]};
    const Neighbourhood near = neighbourhood_of(model.bodies[place.body], rest_arm(model, link, end));
    std::vector<Site::Share> shares;
    for (const auto& [point, weight, fit] : near.points)
        shares.push_back({{member.first + static_cast<Node>(point)}, weight, fit});
    const Node node = nodes.add({}, {}, {});
    nodes.make_site(node, std::move(shares), link.angles[end]);
    return {node, near.arm};
}

void Members::reindex(const Model& model) {
    for (Member& member : all_) member.body = index_of(model.bodies, member.id);
    for (std::size_t i = 0; i < links_.size(); ++i) links_[i] = index_of(model.links, link_ids_[i]);
}

int Members::find(int body) const {
    const auto found = std::ranges::lower_bound(all_, body, {}, &Member::body);
    return found != all_.end() && found->body == body ? static_cast<int>(found - all_.begin()) : -1;
}

Anchor Members::anchor(const Model& model, PointId point) const {
    const Place place = model.place(point);
    return all_[find(place.body)].anchor(model.bodies[place.body], place.point);
}

void Members::load(const Model& model, const Member& member, Nodes& nodes) const {
    const Body& body = model.bodies[member.body];
    if (member.rigid) {
        nodes.position[member.first] = {body.motion.pivot};
        nodes.turn[member.first] = body.motion.turn;
        nodes.wound[member.first] = body.motion.angle();
        nodes.velocity[member.first] = {body.motion.velocity, body.immobile() ? 0 : body.motion.spin};
        return;
    }
    for (Node node = member.first; const Point& point : body.points) {
        nodes.position[node] = {point.at};
        nodes.velocity[node++] = {point.velocity};
    }
}

void Members::publish(Model& model, const Member& member, Nodes& nodes, std::span<const Twist> accelerations,
                      double elapsed) const {
    Body& body = model.bodies[member.body];
    if (!member.rigid) {
        for (Node node = member.first; Point & point : body.points) {
            point.at = nodes.position[node].linear;
            point.velocity = nodes.velocity[node].linear;
            store(point.acceleration, two_from(accelerations[node++].linear));
        }
        return update_motion(body, elapsed);
    }
    // One step of Newton's method keeps the cosine and sine on the unit circle.
    Vec2d& turn = nodes.turn[member.first];
    turn *= 1.5 - 0.5 * length_squared(turn);
    Motion& motion = body.motion;
    nodes.wound[member.first] += nodes.position[member.first].angular;
    turn_to(motion, turn, std::exchange(nodes.position[member.first].angular, 0));
    motion.pivot = nodes.position[member.first].linear;
    motion.velocity = nodes.velocity[member.first].linear;
    motion.spin = nodes.velocity[member.first].angular;
    follow_motion(body, accelerations[member.first].linear, accelerations[member.first].angular);
}

Node Members::add_driven_pin(const Body& body, int point, double time, Nodes& nodes) {
    const Node node = nodes.add(body.points[point].at, {drive_rate(body.properties.drive, body.drive_lead, time)}, {});
    courses_.push_back({node, body.origins[point].home, body.properties.drive, body.drive_lead});
    return node;
}

Node Members::node_of(const Solid& solid, double time, Nodes& nodes) {
    const auto found = std::ranges::find(solids_, solid.id, &MovingSolid::id);
    if (found != solids_.end()) return found->node;
    const Pose pose = solid.pose(time);
    solids_.push_back(
        {nodes.add(pose.at, {solid.velocity(time), solid.definition.spin}, {}, portable::direction(pose.angle)),
         solid.id});
    return solids_.back().node;
}

void Members::steer(const Model& model, double time, double h, Nodes& nodes) const {
    for (const Course& course : courses_) {
        const Vec2d from = drive_offset(course.drive, course.lead, time),
                    to = drive_offset(course.drive, course.lead, time + h);
        const Vec2d astray = course.home + from - nodes.position[course.node].linear;
        const double most = rejoining_speed * h;
        nodes.velocity[course.node] = {(to - from + astray * (most / std::max(length(astray), most))) / h};
    }
    for (const MovingSolid& moving : solids_) {
        const int index = index_of(model.solids, moving.id);
        nodes.velocity[moving.node] = {};
        if (index < 0) continue;
        const Solid& solid = model.solids[index];
        const Pose pose = solid.pose(time);
        // A path that jumps, as a loop may where it starts again, does not fire what it meets.
        const Vec2d mean = (solid.pose(time + h).at - pose.at) / h, now = solid.velocity(time);
        const bool jumps = length(mean) > 1.5 * std::max(length(now), length(solid.velocity(time + h)));
        nodes.position[moving.node] = {pose.at};
        nodes.turn[moving.node] = portable::direction(pose.angle);
        nodes.velocity[moving.node] = {jumps ? now : mean, solid.definition.spin};
    }
}

void Members::steer_now(double time, Nodes& nodes) const {
    for (const Course& course : courses_) nodes.velocity[course.node] = {drive_rate(course.drive, course.lead, time)};
}

BulkMotion bulk_motion(const Member& member, const Nodes& nodes, std::span<const Twist> velocity) {
    if (member.count == 1)
        return {nodes.position[member.first].linear, velocity[member.first], nodes.mass[member.first]};
    BulkMotion bulk;
    for (Node node = member.first; node < member.end(); ++node) {
        bulk.mass.linear += nodes.mass[node].linear;
        bulk.centre += nodes.position[node].linear * nodes.mass[node].linear;
        bulk.velocity.linear += velocity[node].linear * nodes.mass[node].linear;
    }
    if (bulk.mass.linear == 0) return {nodes.position[member.first].linear, velocity[member.first]};
    bulk.centre = bulk.centre / bulk.mass.linear;
    bulk.velocity.linear = bulk.velocity.linear / bulk.mass.linear;
    for (Node node = member.first; node < member.end(); ++node) {
        const Vec2d arm = nodes.position[node].linear - bulk.centre;
        bulk.mass.angular += nodes.mass[node].linear * length_squared(arm);
        bulk.velocity.angular += nodes.mass[node].linear * cross(arm, velocity[node].linear - bulk.velocity.linear);
    }
    bulk.velocity.angular *= bulk.mass.inverse().angular;
    return bulk;
}

void add_bulk_velocity(const Member& member, Vec2d centre, Twist change, Nodes& nodes) {
    for (Node node = member.first; node < member.end(); ++node) {
        if (!nodes.is_free(node)) continue;
        nodes.velocity[node] += {change.linear + perp(nodes.position[node].linear - centre) * change.angular,
                                 member.rigid ? change.angular : 0};
    }
}

}  // namespace wobble::physics
