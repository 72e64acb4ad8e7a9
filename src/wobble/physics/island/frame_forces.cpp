#include <wobble/physics/island/frame_forces.hpp>

#include <wobble/geometry/polygon.hpp>
#include <wobble/physics/model/energy.hpp>

namespace wobble::physics {
namespace {

// In a crowd only frames are worked out, and not plain plates; and no body of more points than this ever is.
constexpr std::size_t most_plates = 32, most_points = 600;

struct AppliedForce {
    Node node;
    Vec2d at, force;
};

// All that rows and springy links exert on rigid bodies, in order of node.
std::vector<AppliedForce> applied_forces(const Model& model, const System& system) {
    const Nodes& nodes = system.nodes;
    std::vector<AppliedForce> applied;
    const auto add = [&](const Row& row) {
        const bool touches = row.role == Role::contact || row.role == Role::friction;
        for (int i = 0; row.force != 0 && i < row.count; ++i) {
            if (nodes.reach[row.nodes[i]] > 0)
                applied.push_back(
                    {row.nodes[i], nodes.at(row.anchors[touches ? 0 : i]), row.gradient[i].linear * row.force});
        }
    };
    std::ranges::for_each(system.rows, add);
    for (const int index : system.members.links()) {
        const Link& link = model.links[index];
        if (link.implicit || link.properties.elasticity.stiffness == rigid) continue;
        Row row = gauge_of(model, system.members, link, model.time());
        linearise(row, nodes);
        row.force = -link.force;
        add(row);
    }
    // Relaxed contacts are not among the rows.
    std::vector<Load> loads;
    if (system.relaxation.has_contacts()) system.contacts.add_loads(model, system.members, system.relaxation, loads);
    for (const Load& load : loads) {
        const Vec2d force = (load.normal * load.force + perp(load.normal) * load.friction).as<double>();
        for (const auto& [body, way] : {std::pair{load.body, 1.0}, std::pair{load.other, -1.0}}) {
            const int member = system.members.find(index_of(model.bodies, body));
            if (member >= 0) applied.push_back({system.members[member].first, load.at.as<double>(), force * way});
        }
    }
    std::ranges::stable_sort(applied, {}, &AppliedForce::node);
    return applied;
}

// A force goes to the two ends of the nearest joint.
void share_out(const Body& body, const AppliedForce& applied, std::vector<Vec2d>& loads) {
    const Joint* nearest = nullptr;
    double least = never, share = 0;
    for (const Joint& joint : body.joints) {
        const Vec2d a = body.points[joint.a].at, b = body.points[joint.b].at;
        const double t = closest_on_segment(a, b, applied.at), apart = length_squared(lerp(a, b, t) - applied.at);
        if (joint.role != JointRole::limit && apart < least) nearest = &joint, least = apart, share = t;
    }
    if (nearest == nullptr) return;
    loads[nearest->a] += applied.force * (1 - share);
    loads[nearest->b] += applied.force * share;
}

// The same solver, on accelerations in place of velocities:  J (a_free - a + W Jᵀ f) = 0.
std::vector<float> tensions_in(const Model& model, const Body& body, std::span<const AppliedForce> applied) {
    std::vector<Vec2d> loads(body.points.size());
    for (const AppliedForce& force : applied) share_out(body, force, loads);
    const CentralForce& central = model.settings.central;
    const Place centre = model.place(central.point);
    Nodes points;
    double largest = 0;
    for (std::size_t i = 0; i < body.points.size(); ++i) {
        const Point& point = body.points[i];
        const std::vector<int>&pinned = body.properties.pinned, &driven = body.properties.driven;
        const bool is_pin = std::ranges::binary_search(pinned, body.origins[i].index) ||
                            std::ranges::binary_search(driven, body.origins[i].index);
        Vec2d unmet = model.settings.gravity + body.push / body.mass + (loads[i] + body.origins[i].push) / point.mass -
                      point.acceleration.as<double>();
        if (central.strength != 0)
            unmet += central_pull(central, point.at - (centre ? model.point(centre).at : central.at));
        points.add(point.at, {is_pin ? Vec2d{} : unmet}, {is_pin ? 0 : point.mass});
        largest = std::max(largest, length(unmet));
    }
    std::vector<Row> rows;
    for (const Joint& joint : body.joints) {
        Row& row =
            rows.emplace_back(Row{.compliance = 1e-7 / body.mass,
                                  .anchors = {{{static_cast<Node>(joint.b + 1)}, {static_cast<Node>(joint.a + 1)}}}});
        linearise(row, points);
        row.high = joint.role == JointRole::limit || row.mobility == 0 ? 0 : never;
        row.low = -row.high;
    }
    if (largest > 0)
        RowSolver().solve(points, rows, {.mass = body.mass, .tolerance = 1e-7 * largest, .directly = true});
    std::vector<float> tensions;
    for (const Row& row : rows) tensions.push_back(static_cast<float>(0 - row.impulse));
    return tensions;
}

}  // namespace

std::vector<FrameForces> forces_in_rigid_frames(const Model& model, const System& system) {
    std::vector<FrameForces> all;
    std::optional<std::vector<AppliedForce>> applied;
    for (int index = 0; !system.members.rigid_nodes().empty() && index < std::ssize(system.members.all()); ++index) {
        const Member& member = system.members[index];
        if (!member.rigid) continue;
        const Body& body = model.bodies[member.body];
        const bool is_plate = body.gyration > 0 && body.pins == 0;
        if ((is_plate && system.members.size() > most_plates) || body.points.size() > most_points) continue;
        if (!applied) applied = applied_forces(model, system);
        const auto own = std::ranges::equal_range(*applied, member.first, {}, &AppliedForce::node);
        if (own.empty() && body.pins == 0 && body.motion.spin == 0 && !body.driven) continue;
        all.push_back({index, tensions_in(model, body, own)});
    }
    return all;
}

}  // namespace wobble::physics
