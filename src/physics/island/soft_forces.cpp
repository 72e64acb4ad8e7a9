#include <wobble/physics/island/soft_forces.hpp>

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

SoftForces::SoftForces(const Model& model, const Members& members) {
    const Stability limits(model.settings);
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        if (member.count == 1) continue;
        const Body& body = model.bodies[member.body];
        const Material& material = body.properties.material;
        const auto at_most = [&](double value, double most) {
            if (value > most) softened_ = body.id;
            return std::min(value, most);
        };
        SoftBody soft{.first = member.first,
                      .count = static_cast<Node>(member.count),
                      .springs = {size_of(springs_)},
                      .first_point = size_of(masses_),
                      .pins = body.pins,
                      .slack = material.joints.slack,
                      .shape = at_most(material.shape_stiffness / body.properties.mass, limits.field * limits.field),
                      .settle = at_most(material.settle, limits.decay)};
        if (material.joints.stiffness != rigid && !body.implicit) {
            soft.stiffness = material.joints.stiffness;
            soft.damping = has_heavy_dampers(body, model.settings) ? 0 : material.joints.damping;
            for (const Joint& joint : body.joints) {
                if (joint.role == JointRole::limit) continue;
                springs_.push_back({member.first + joint.a, member.first + joint.b, body.rest_length(joint)});
            }
            if (physics::is_plastic(material.joints)) plastic_.push_back({index, static_cast<int>(bodies_.size())});
        }
        soft.springs.count = size_of(springs_) - soft.springs.first;
        if (const double frequency = pressure_frequency(body); frequency > 0) {
            const double share = at_most(frequency, limits.field) / frequency;
            soft.bulk = body.bulk() / body.rest_area * share * share;
            soft.rest_area = body.rest_area;
            soft.outline = {size_of(outlines_), size_of(body.outline)};
            for (const int point : body.outline) outlines_.push_back(member.first + point);
        }
        for (const Point& point : body.points) {
            masses_.push_back({point.mass, body.pivot_share(point)});
            arms_.push_back(point.arm);
        }
        resists_ |= soft.damping > 0 || soft.settle > 0;
        bodies_.push_back(soft);
    }
}

void SoftForces::apply(const ForceArrays& arrays, const Workers& workers) const {
    workers.for_runs(bodies_.size(), bodies_per_task, [&](std::size_t begin, std::size_t end) {
        for (const SoftBody& body : std::span(bodies_).subspan(begin, end - begin)) {
            pull(body, arrays);
            if (body.bulk > 0) press(body, arrays);
            if (body.shape > 0) match_shape(body, arrays);
            if (body.settle > 0) settle(body, arrays);
        }
    });
}

void SoftForces::pull(const SoftBody& body, const ForceArrays& arrays) const {
    const auto [position, velocity, force, resistance] = arrays;
    const double stiffness = body.stiffness, damping = body.damping;
    const bool slack = body.slack;
    for (const auto [a, b, rest] : std::span(springs_).subspan(body.springs.first, body.springs.count)) {
        const Vec2d span = position[b].linear - position[a].linear;
        const double size = length(span);
        const Vec2d along = size > 0 ? span * (1 / size) : Vec2d{1, 0};
        const double rate = damping > 0 ? dot(velocity[b].linear - velocity[a].linear, along) : 0;
        const Tension tension = spring_tension(stiffness, damping, slack, size - rest, rate);
        force[a].linear += along * tension.elastic;
        force[b].linear -= along * tension.elastic;
        if (damping == 0) continue;
        resistance[a].linear += along * tension.viscous;
        resistance[b].linear -= along * tension.viscous;
    }
}

// F = p ∂A/∂x,   p = bulk (A0 - A) / A0
void SoftForces::press(const SoftBody& body, const ForceArrays& arrays) const {
    const std::span outline = std::span(outlines_).subspan(body.outline.first, body.outline.count);
    const Vec2d origin = arrays.position[outline.back()].linear;
    double twice_area = 0;
    Vec2d before;
    for (const Node node : outline) {
        const Vec2d here = arrays.position[node].linear - origin;
        twice_area += cross(before, here);
        before = here;
    }
    const double half_pressure = body.bulk * (body.rest_area - twice_area / 2) / 2;
    before = arrays.position[outline.end()[-2]].linear;
    Node here = outline.back();
    for (const Node after : outline) {
        arrays.force[here].linear += perp(before - arrays.position[after].linear) * half_pressure;
        before = arrays.position[here].linear;
        here = after;
    }
}

// F = k m / M (goal - x), toward the rest shape's best fit (Müller and others, 2005). Any pins take the reaction.
void SoftForces::match_shape(const SoftBody& body, const ForceArrays& arrays) const {
    const Mass* const points = &masses_[body.first_point];
    const Vec2d* const arms = &arms_[body.first_point];
    const Twist* const position = arrays.position + body.first;
    Vec2d pivot, fit, total;
    for (Node i = 0; i < body.count; ++i) pivot += (position[i].linear - position[0].linear) * points[i].pivot_share;
    pivot += position[0].linear;
    for (Node i = 0; i < body.count; ++i) {
        const Vec2d now = position[i].linear - pivot;
        fit += Vec2d{dot(arms[i], now), cross(arms[i], now)} * points[i].mass;
    }
    const Vec2d turn = normalized(fit);
    for (Node i = 0; i < body.count; ++i) {
        const Vec2d pull = (rotated(arms[i], turn) - (position[i].linear - pivot)) * (body.shape * points[i].mass);
        arrays.force[body.first + i].linear += pull;
        total += pull;
    }
    for (Node i = 0; i < body.count; ++i) arrays.force[body.first + i].linear -= total * points[i].pivot_share;
}

// F = -s m (v - the rigid motion with the same momentum and angular momentum). Two pins allow no turning.
void SoftForces::settle(const SoftBody& body, const ForceArrays& arrays) const {
    const Mass* const points = &masses_[body.first_point];
    const Twist *const position = arrays.position + body.first, *const velocity = arrays.velocity + body.first;
    Twist* const resistance = arrays.resistance + body.first;
    // Sums are of differences from the first point, so that a body in straight flight feels exactly nothing.
    Vec2d pivot, drift;
    for (Node i = 1; i < body.count; ++i) {
        pivot += (position[i].linear - position[0].linear) * points[i].pivot_share;
        drift += (velocity[i].linear - velocity[0].linear) * points[i].pivot_share;
    }
    pivot += position[0].linear;
    drift += velocity[0].linear;
    double moment = 0, inertia = 0;
    for (Node i = 0; body.pins < 2 && i < body.count; ++i) {
        const Vec2d arm = position[i].linear - pivot;
        moment += points[i].mass * cross(arm, velocity[i].linear - drift);
        inertia += points[i].mass * length_squared(arm);
    }
    const double spin = inertia > 0 ? moment / inertia : 0;
    Vec2d total;
    for (Node i = 0; i < body.count; ++i) {
        const Vec2d wobble = velocity[i].linear - drift - perp(position[i].linear - pivot) * spin;
        const Vec2d drag = wobble * (body.settle * points[i].mass);
        resistance[i].linear -= drag;
        total += drag;
    }
    for (Node i = 0; body.pins > 0 && i < body.count; ++i) resistance[i].linear += total * points[i].pivot_share;
}

double SoftForces::give_way(Model& model, const Members& members, const Nodes& nodes) {
    double heat = 0;
    for (const auto [member, index] : plastic_) {
        Body& body = model.bodies[members[member].body];
        Spring* spring = springs_.data() + bodies_[index].springs.first;
        for (Joint& joint : body.joints) {
            if (joint.role == JointRole::limit) continue;
            auto& [a, b, rest] = *spring++;
            const double plain = rest - joint.plastic_offset;
            const double stretch = distance(nodes.position[a].linear, nodes.position[b].linear) - rest;
            heat += physics::give_way(body.elasticity(), stretch, plain, joint.plastic_offset, joint.torn);
            // A spring from a point to itself does nothing.
            rest = joint.torn ? 0 : body.rest_length(joint);
            b = joint.torn ? a : b;
        }
    }
    return heat;
}

std::size_t SoftForces::bytes() const {
    return bodies_.size() * sizeof(SoftBody) + springs_.size() * sizeof(Spring) +
           masses_.size() * (sizeof(Mass) + sizeof(Vec2d));
}

}  // namespace wobble::physics
