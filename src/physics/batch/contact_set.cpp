#include <wobble/physics/batch/contact_set.hpp>

namespace wobble::physics {
namespace {

constexpr double least_sliding_speed = 0.015;  // m/s

// Where a contact is, whichever side is the scenery.
Vec2d place_of(const Contact& contact, const Nodes& nodes) {
    if (contact.vertex != scenery_node) return nodes.at(contact.vertex);
    return contact.b == scenery_node ? nodes.at(contact.a) : lerp(nodes.at(contact.a), nodes.at(contact.b), contact.t);
}

double radius_of(Party party, const std::vector<Member>& members, const Model& model) {
    return party.is_member() ? model.bodies[members[party.code].body].radius : 0;
}

}  // namespace

void ContactSet::begin_frame() {
    spent_.clear();
    sums_are_stale_ = true;
}

void ContactSet::solve(const Stage& stage, Tally& tally, std::vector<Node>& jolted) {
    if (blocks_.empty()) return;
    for (std::size_t i = 0; sums_are_stale_ && i < blocks_.size(); ++i) blocks_[i].pushed = blocks_[i].rubbed = {};
    sums_are_stale_ = false;
    excuse_ = excuse(stage.h);
    ++age_;

    for (Tracked& tracked : tracked_) track(stage, tracked);
    if (!watched_.empty()) solve_impacts(stage, jolted);
    stage.kernels.contacts(stage.arrays, blocks_, excuse_,
                           static_cast<float>(least_sliding_speed * stage.h / recovery));

    for (const Tracked& tracked : tracked_) {
        if (tracked.solid < 0) continue;
        const ContactBlock& block = blocks_[tracked.slot / lanes];
        const int lane = static_cast<int>(tracked.slot % lanes);
        const Vec2f correction =
            rotated({block.pushed[lane] - tracked.pushed, block.rubbed[lane] - tracked.rubbed}, normal_of(block, lane));
        const double mass = 1 / inverse_mass_of(findings_.contacts[slots_[tracked.slot]], stage.nodes);
        tally.add_constraint_work(tracked.side * recovery * mass * dot(correction.as<double>(), tracked.step) /
                                  (stage.h * stage.h));
    }
}

void ContactSet::start_tracking(const Stage& stage, std::uint32_t slot, bool on_moving_solid, float excess) {
    const Contact& contact = findings_.contacts[slots_[slot]];
    const Nodes& nodes = stage.nodes;
    Tracked& tracked = tracked_.emplace_back(Tracked{.slot = slot, .excess = excess});
    if (on_moving_solid) {
        const bool is_edge = contact.of_vertex.is_member();
        const double radius = radius_of(is_edge ? contact.of_vertex : contact.of_edge, stage.members, stage.model);
        tracked.solid = stage.scenery.parts()[(is_edge ? contact.of_edge : contact.of_vertex).part()].solid;
        tracked.side = is_edge ? 1 : -1;
        const Vec2d surface =
            place_of(contact, nodes) - contact.normal.as<double>() * (tracked.side * (radius + contact.gap));
        tracked.arm = surface - stage.model.solids[tracked.solid].pose(stage.time).at;
    }
    if (contact.arc >= 0) {
        const Vec2d centre = contact.a == scenery_node ? findings_.arcs[contact.arc].centre : nodes.anchor[contact.a];
        tracked.offset = nodes.anchor[contact.vertex] - centre;
    }
}

void ContactSet::track(const Stage& stage, Tracked& tracked) {
    ContactBlock& block = blocks_[tracked.slot / lanes];
    const int lane = static_cast<int>(tracked.slot % lanes);
    const Contact& contact = findings_.contacts[slots_[tracked.slot]];
    tracked.pushed = block.pushed[lane];
    tracked.rubbed = block.rubbed[lane];

    Vec2d normal = normal_of(block, lane).as<double>(), centre_step;
    if (tracked.solid >= 0) {
        const Solid& solid = stage.model.solids[tracked.solid];
        const Vec2d travel = solid.velocity(stage.time + stage.h / 2) * stage.h, last = tracked.step;
        const double turn = solid.definition.spin * stage.h;
        tracked.step = travel + perp(tracked.arm) * turn;
        // The surface is looked ahead for, as the nodes are.
        const Vec2d lead = (last + (tracked.step - last) / recovery) * tracked.side;
        block.gap[lane] -= static_cast<float>(dot(normal, lead));
        block.slip[lane] -= static_cast<float>(cross(normal, lead));
        tracked.lead = static_cast<float>(dot(normal, tracked.step) * tracked.side * (1 - 1 / recovery));
        if (contact.arc >= 0)
            centre_step = travel + perp(findings_.arcs[contact.arc].centre - solid.pose(stage.time).at) * turn;
    }
    if (contact.arc < 0) return;

    // The plane is the tangent at the substep's start, moved by what the curve takes away over the step.
    const Arc& arc = findings_.arcs[contact.arc];
    const double side = arc.radius < 0 ? -1 : 1;
    const Vec2d moved = apart(block, lane, stage.nodes.moved).as<double>(),
                step = apart(block, lane, stage.nodes.step).as<double>();
    const Vec2d from = tracked.offset + moved, to = from + step - centre_step, outward = arc.toward(from);
    const double gap = side * dot(from, outward) - arc.radius, later = side * dot(to, arc.toward(to)) - arc.radius;
    const Vec2d turned = outward * side;
    const double bend = later - gap - dot(turned, step);
    block.slip[lane] += static_cast<float>(cross(normal - turned, moved));
    block.gap[lane] = static_cast<float>(gap + bend / recovery - dot(turned, moved)) + tracked.excess;
    block.normal_x[lane] = static_cast<float>(turned.x);
    block.normal_y[lane] = static_cast<float>(turned.y);
    tracked.lead = static_cast<float>(bend / recovery - bend);
    tracked.offset -= centre_step;
}

void ContactSet::add_loads(const Nodes& nodes, const std::vector<Member>& members, const Model& model,
                           const Scenery& scenery, double h, double substeps, std::vector<Load>& loads) const {
    const auto add = [&](const Contact& contact, float pushed, float rubbed, float depth, bool current) {
        const auto body_of = [&](Party party) { return party.is_member() ? members[party.code].id : BodyId::none; };
        const auto id_of = [&](Node node) { return node == scenery_node ? PointId::none : nodes.id[node]; };
        const BodyId vertex = body_of(contact.of_vertex), edge = body_of(contact.of_edge);
        const bool by_vertex = edge == BodyId::none || (vertex != BodyId::none && vertex <= edge);
        const Party other = by_vertex ? contact.of_edge : contact.of_vertex;
        const double inset = contact.vertex != scenery_node ? radius_of(contact.of_vertex, members, model) : 0;
        const auto to_force = static_cast<float>(recovery / (inverse_mass_of(contact, nodes) * h * h * substeps));
        loads.push_back(
            {.body = by_vertex ? vertex : edge,
             .other = by_vertex ? edge : vertex,
             .solid = other.is_part() ? model.solids[scenery.parts()[other.part()].solid].id : SolidId::none,
             .points = {id_of(contact.vertex), id_of(contact.a), id_of(contact.b)},
             .vertex_of_body = by_vertex,
             .current = current,
             .at = (place_of(contact, nodes) - contact.normal.as<double>() * inset).as<float>(),
             .normal = by_vertex ? contact.normal : -contact.normal,
             .t = contact.t,
             .depth = depth,
             .force = pushed * to_force,
             .friction = rubbed * to_force});
    };
    for (const Spent& spent : spent_) add(spent.contact, spent.pushed, spent.rubbed, 0, false);
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        const ContactBlock& block = blocks_[slot / lanes];
        const int lane = static_cast<int>(slot % lanes);
        if (!(block.pushed[lane] > 0)) continue;
        Contact contact = findings_.contacts[slots_[slot]];
        contact.normal = normal_of(block, lane);
        const float gap = block.gap[lane] + dot(contact.normal, apart(block, lane, nodes.moved));
        add(contact, block.pushed[lane], block.rubbed[lane], std::max(-gap, 0.0F), true);
    }
}

std::size_t ContactSet::bytes() const {
    return blocks_.size() * sizeof(ContactBlock) + findings_.contacts.size() * (sizeof(Contact) + 4) +
           spent_.size() * sizeof(Spent) + pairs.size() * sizeof(Pair);
}

}  // namespace wobble::physics
