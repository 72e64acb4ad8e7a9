// What holds pinned points. The solver never needs it, so it is found when it is read: it is whatever balances all else
// that acts on them.
#include <wobble/physics/island/island.hpp>

namespace wobble::physics {
namespace {

// On every node, though only those that are held are right.
std::vector<Twist> loads_on_nodes(const Model& model, const System& system, std::span<const Load> contacts) {
    const Nodes& nodes = system.nodes;
    std::vector<Twist> loads = nodes.force;
    const auto add = [&](const Row& row) {
        row.each_node(nodes, [&](Node node, Twist along) { loads[node] += along * row.force; });
    };
    std::ranges::for_each(system.rows, add);
    system.plates.each_force([&](Node node, Vec2d force) { loads[node].linear += force; });
    const std::vector<Strut>& struts = system.joints.struts();
    for (std::size_t i = 0; i < struts.size(); ++i) {
        if (nodes.is_free(struts[i].a) && nodes.is_free(struts[i].b)) continue;
        Row row = struts[i].row();
        row.force = -system.relaxation.tension(struts, i) * row.scale;
        linearise(row, nodes);
        add(row);
    }
    // Relaxed contacts are not among the rows.
    for (const Load& load : contacts.first(system.relaxation.has_contacts() ? contacts.size() : 0)) {
        const Vec2d force = (load.normal * load.force + perp(load.normal) * load.friction).as<double>();
        for (const auto& [id, way] : {std::pair{load.body, 1.0}, std::pair{load.other, -1.0}}) {
            const int member = index_of(system.members.all(), id);
            if (member < 0 || !model.bodies[system.members[member].body].immobile()) continue;
            const Node node = system.members[member].first;
            loads[node] += acting_at(load.at.as<double>() - nodes.position[node].linear, force * way);
        }
    }
    return loads;
}

}  // namespace

void Island::add_pin_forces(const Model& model, std::span<const Load> contacts, State& state,
                            std::span<Vec2f> on_points) const {
    if (!has_pins_) return;
    std::vector<BodyState>& states = state.bodies;
    for (const auto& [member, row] : system_.joints.axles())
        states[system_.members[member].body].pin_force =
            Vec2d{system_.rows[row].force, system_.rows[row + 1].force}.as<float>();

    const std::vector<Twist> loads = loads_on_nodes(model, system_, contacts);
    for (const Member& member : system_.members.all()) {
        const Body& body = model.bodies[member.body];
        if (body.pins == 0 || body.is_beam() || (body.rigid && !body.immobile())) continue;
        Vec2d middle;
        int pins = 0;
        for (std::size_t i = 0; i < body.points.size(); ++i) {
            const auto lists = [&](const std::vector<int>& indices) {
                return std::ranges::binary_search(indices, body.origins[i].index);
            };
            if (lists(body.properties.pinned) || lists(body.properties.driven))
                middle += (body.points[i].at - middle) / static_cast<double>(++pins);
        }
        Twist held;
        for (int i = 0; i < member.count; ++i) {
            const Node node = member.first + static_cast<Node>(i);
            if (system_.nodes.is_free(node)) continue;
            const Vec2d unmet = (body.points[i].acceleration.as<double>() - model.settings.gravity) *
                                (member.rigid ? body.mass : body.points[i].mass);
            if (!on_points.empty())
                on_points[state.topology->bodies[member.body].points.first + i] =
                    (unmet - loads[node].linear).as<float>();
            held += acting_at(system_.nodes.position[node].linear - middle, unmet - loads[node].linear) -
                    Twist{{}, loads[node].angular};
        }
        states[member.body].pin_force = held.linear.as<float>();
        states[member.body].pin_torque = static_cast<float>(held.angular);
    }
}

}  // namespace wobble::physics
