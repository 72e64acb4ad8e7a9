#include <wobble/physics/island/frame_forces.hpp>

#include <wobble/geometry/polygon.hpp>
#include <wobble/physics/island/gauges.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/truss.hpp>

namespace wobble::physics {
namespace {

// All that rows, springy links and contacts exert on the points of rigid members.
class PointLoads {
public:
    PointLoads(const Model& model, const System& system, std::span<const Load> contacts)
        : model_(model), system_(system), firsts_(system.members.size() + 1) {
        const Members& members = system.members;
        for (std::size_t i = 0; i < members.size(); ++i)
            firsts_[i + 1] = firsts_[i] + (members[i].rigid ? model.bodies[members[i].body].points.size() : 0);
        forces_.resize(firsts_.back());
        for (const Row& row : system.rows) add(row);
        for (std::size_t i = 0; i < members.links().size(); ++i) {
            const Link& link = model.links[members.links()[i]];
            for (int span = 0; link.pulls() && span < link.span_count(); ++span) {
                Row row = gauge_of(model, members, i, span, model.time());
                linearise(row, system.nodes);
                row.force = -link.load(span).pull;
                add(row);
            }
        }
        // Relaxed contacts are not among the rows.
        for (const Load& load : contacts.first(system.relaxation.has_contacts() ? contacts.size() : 0)) {
            const Vec2d force = (load.normal * load.force + perp(load.normal) * load.friction).as<double>();
            add(index_of(members.all(), load.body), load.at.as<double>(), force);
            if (load.other != BodyId::none) add(index_of(members.all(), load.other), load.at.as<double>(), -force);
        }
    }

    std::span<Vec2d> of(std::size_t member) {
        return {forces_.data() + firsts_[member], forces_.data() + firsts_[member + 1]};
    }

private:
    void add(const Row& row) {
        const std::vector<Member>& members = system_.members.all();
        const bool touches = row.role == Role::contact || row.role == Role::friction;
        for (int i = 0; row.force != 0 && i < row.count; ++i) {
            const auto member = std::ranges::lower_bound(members, row.nodes[i], {}, &Member::first);
            if (member != members.end() && member->first == row.nodes[i])
                add(static_cast<int>(member - members.begin()), system_.nodes.at(row.anchors[touches ? 0 : i]),
                    row.gradient[i].linear * row.force);
        }
    }

    // A force goes to the two ends of the nearest joint.
    void add(int member, Vec2d at, Vec2d force) {
        if (member < 0 || !system_.members[member].rigid) return;
        const Body& body = model_.bodies[system_.members[member].body];
        const Joint* nearest = nullptr;
        double least = never, share = 0;
        for (const Joint& joint : body.joints) {
            const Vec2d a = body.points[joint.a].at, b = body.points[joint.b].at;
            const double t = closest_on_segment(a, b, at), apart = length_squared(lerp(a, b, t) - at);
            if (joint.role != JointRole::limit && apart < least) nearest = &joint, least = apart, share = t;
        }
        if (nearest == nullptr) return;
        of(member)[nearest->a] += force * (1 - share);
        of(member)[nearest->b] += force * share;
    }

    const Model& model_;
    const System& system_;
    std::vector<std::size_t> firsts_;  // by member
    std::vector<Vec2d> forces_;
};

const Truss& truss_of(const Body& body) {
    if (body.truss) return *body.truss;
    Truss truss;
    truss.build(body);
    return *(body.truss = std::make_shared<const Truss>(std::move(truss)));
}

}  // namespace

std::vector<float> forces_in_rigid_frames(const Model& model, const System& system, std::span<const Load> contacts) {
    std::vector<float> tensions;
    if (system.members.rigid_nodes().empty()) return tensions;
    PointLoads applied(model, system, contacts);
    const CentralForce& central = model.settings.central;
    const Place centre = model.place(central.point);
    for (std::size_t index = 0; index < system.members.size(); ++index) {
        if (!system.members[index].rigid) continue;
        const Body& body = model.bodies[system.members[index].body];
        const std::span loads = applied.of(index);
        tensions.resize(tensions.size() + body.joints.size());
        const bool is_loaded = body.pins > 0 || body.motion.spin != 0 || body.driven || central.strength != 0 ||
                               std::ranges::any_of(loads, [](Vec2d load) { return load != Vec2d{}; });
        if (!is_loaded || body.joints.empty() || body.frozen) continue;
        for (std::size_t i = 0; i < loads.size(); ++i) {
            const Point& point = body.points[i];
            Vec2d unmet = model.settings.gravity - point.acceleration.as<double>();
            if (central.strength != 0)
                unmet += central_pull(central, point.at - (centre ? model.point(centre).at : central.at));
            if (body.driven) unmet += body.push / body.mass + body.origins[i].push / point.mass;
            loads[i] += unmet * point.mass;
        }
        const std::span own = std::span(tensions).last(body.joints.size());
        if (!solve_free_triangle(body, loads, own)) truss_of(body).solve(body, loads, own);
    }
    return tensions;
}

}  // namespace wobble::physics
