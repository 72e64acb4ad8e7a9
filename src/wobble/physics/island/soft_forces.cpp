#include <wobble/physics/island/soft_forces.hpp>

#include <map>

#include <wobble/physics/island/pace.hpp>
#include <wobble/physics/model/springs.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t bodies_per_task = 1024;

template <class T>
std::uint32_t size_of(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

}  // namespace

struct SoftForces::Points {
    ForceArrays arrays;  // from the body's first node
    const Mass* masses;
    const Vec2d* arms;
    const double* rests;

    static double root(double value) { return std::sqrt(value); }
    Vec2d at(std::uint32_t i) const { return arrays.position[i].linear; }
    Vec2d velocity(std::uint32_t i) const { return arrays.velocity[i].linear; }
    double mass(std::uint32_t i) const { return masses[i].mass; }
    double share(std::uint32_t i) const { return masses[i].pivot_share; }
    Vec2d arm(std::uint32_t i) const { return arms[i]; }
    double rest(std::uint32_t spring) const { return rests[spring]; }
    void add(std::uint32_t i, Vec2d force) const { arrays.force[i].linear += force; }
    void resist(std::uint32_t i, Vec2d force) const { arrays.resistance[i].linear += force; }
};

SoftForces::SoftForces(const Model& model, const Members& members) {
    const Stability limits(model.settings);
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        if (member.count == 1) continue;
        const Body& body = model.bodies[member.body];
        if (body.is_beam()) continue;
        const Material& material = body.properties.material;
        const auto at_most = [&](double value, double most) {
            if (value > most) softened_ = body.id;
            return std::min(value, most);
        };
        SoftBody soft{index, member.first, size_of(springs_), size_of(outlines_), size_of(masses_)};
        law::SoftConstants<double>& constants = soft.constants;
        constants.shape = at_most(material.shape_stiffness / body.properties.mass, limits.field * limits.field);
        constants.settle = at_most(material.settle, limits.decay);
        if (material.joints.stiffness != rigid && !body.implicit && !body.is_plate()) {
            constants.stiffness = material.joints.stiffness;
            constants.damping = has_heavy_dampers(body, model.settings) ? 0 : material.joints.damping;
            for (const Joint& joint : body.joints) {
                if (joint.role == JointRole::limit) continue;
                springs_.push_back({static_cast<std::uint32_t>(joint.a), static_cast<std::uint32_t>(joint.b)});
                rests_.push_back(body.rest_length(joint));
            }
        }
        if (const double frequency = pressure_frequency(body); frequency > 0) {
            const double share = at_most(frequency, limits.field) / frequency;
            constants.bulk = body.bulk() / body.rest_area * share * share;
            const double headroom = limits.field / frequency;
            constants.crush = std::clamp(headroom * headroom - 1, 0.0, body.crush);
            constants.rest_area = body.rest_area;
            outlines_.insert(outlines_.end(), body.outline.begin(), body.outline.end());
        }
        soft.pattern = {.point_count = size_of(body.points),
                        .spring_count = size_of(springs_) - soft.first_spring,
                        .outline_count = size_of(outlines_) - soft.first_corner,
                        .pins = std::min(body.pins, 2),
                        .slack = material.joints.slack,
                        .damped = constants.damping > 0,
                        .shaped = constants.shape > 0,
                        .settles = constants.settle > 0};
        if (soft.pattern.spring_count + soft.pattern.outline_count == 0 && !soft.pattern.shaped &&
            !soft.pattern.settles)
            continue;
        for (const Point& point : body.points) {
            masses_.push_back({point.mass, body.pivot_share(point)});
            arms_.push_back(point.arm);
        }
        if (soft.pattern.spring_count > 0 && physics::is_plastic(material.joints)) plastic_.push_back(size_of(bodies_));
        resists_ |= soft.pattern.damped || soft.pattern.settles;
        bodies_.push_back(soft);
    }
}

law::SoftPattern SoftForces::pattern_of(const SoftBody& body) const {
    law::SoftPattern pattern = body.pattern;
    pattern.springs = springs_.data() + body.first_spring;
    pattern.outline = outlines_.data() + body.first_corner;
    return pattern;
}

SoftForces::Points SoftForces::points_of(const SoftBody& body, const ForceArrays& arrays) const {
    return {arrays, &masses_[body.first_point], &arms_[body.first_point], rests_.data() + body.first_spring};
}

void SoftForces::apply(const ForceArrays& arrays, const Workers& workers, bool ungrouped) const {
    workers.for_runs(ungrouped ? ungrouped_.size() : bodies_.size(), bodies_per_task,
                     [&](std::size_t begin, std::size_t end) {
                         for (std::size_t i = begin; i < end; ++i) {
                             const SoftBody& body = bodies_[ungrouped ? ungrouped_[i] : i];
                             const Node first = body.first;
                             Points points = points_of(body, {arrays.position + first, arrays.velocity + first,
                                                              arrays.force + first, arrays.resistance + first});
                             law::soft_forces(pattern_of(body), body.constants, points);
                         }
                     });
}

std::vector<SoftGroup> SoftForces::sort_into_groups(const Model& model, Members& members) {
    std::map<std::vector<std::uint32_t>, std::vector<std::uint32_t>> alike;
    std::vector<std::uint32_t> key;
    ungrouped_.clear();
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        const Body& body = model.bodies[members[bodies_[index].member].body];
        const law::SoftPattern pattern = pattern_of(bodies_[index]);
        // A lane's springs do not change, and nothing there tallies their force on a pin.
        if (pattern.point_count > most_points_in_lanes || body.implicit || physics::is_plastic(body.elasticity()) ||
            body.pins > 0 || body.is_plate()) {
            ungrouped_.push_back(index);
            continue;
        }
        key = {pattern.point_count, pattern.outline_count, static_cast<std::uint32_t>(pattern.pins),
               pattern.slack,       pattern.damped,        pattern.shaped,
               pattern.settles};
        key.insert(key.end(), pattern.outline, pattern.outline + pattern.outline_count);
        for (const auto& ends : std::span(pattern.springs, pattern.spring_count))
            key.insert(key.end(), ends.begin(), ends.end());
        alike[key].push_back(index);
    }
    std::vector<SoftGroup> groups;
    for (const auto& [shared, indices] : alike) {
        if (indices.size() == 1) {
            ungrouped_.push_back(indices[0]);
            continue;
        }
        SoftGroup& group = groups.emplace_back(pattern_of(bodies_[indices[0]]));
        for (const std::uint32_t index : indices) {
            group.add(bodies_[index].first, bodies_[index].constants, points_of(bodies_[index], {}));
            members.mark_grouped(bodies_[index].member);
        }
    }
    return groups;
}

double SoftForces::give_way(Model& model, const Members& members, const Nodes& nodes) {
    double heat = 0;
    for (const std::uint32_t index : plastic_) {
        const SoftBody& soft = bodies_[index];
        Body& body = model.bodies[members[soft.member].body];
        const Twist* const position = &nodes.position[soft.first];
        for (std::uint32_t spring = soft.first_spring; Joint & joint : body.joints) {
            if (joint.role == JointRole::limit) continue;
            auto& [a, b] = springs_[spring];
            double& rest = rests_[spring++];
            const double stretch = distance(position[a].linear, position[b].linear) - rest;
            heat += physics::give_way(body.elasticity(), stretch, rest - joint.plastic_offset, joint.plastic_offset,
                                      joint.torn);
            // A spring from a point to itself does nothing.
            rest = joint.torn ? 0 : body.rest_length(joint);
            b = joint.torn ? a : b;
        }
    }
    return heat;
}

std::size_t SoftForces::bytes() const {
    return bodies_.size() * sizeof(SoftBody) + springs_.size() * 2 * sizeof(double) +
           masses_.size() * (sizeof(Mass) + sizeof(Vec2d));
}

}  // namespace wobble::physics
