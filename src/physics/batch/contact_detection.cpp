#include <wobble/physics/batch/colouring.hpp>
#include <wobble/physics/batch/contact_set.hpp>

// Finds a set's contacts and packs them into blocks.
namespace wobble::physics {
namespace {

constexpr double skin_in_grains = 0.015;

// How far a load may press a corner in before it counts as inside. That is a fixed depth, in m, within reason.
constexpr double usual_sag = 1e-3, sag_in_grains = 0.004, most_sag_in_grains = 0.03;

// An overlap that is there when a contact is found leaves in this time, but no faster than this.
constexpr float parting_seconds = 0.05F, parting_speed = 0.4F;

constexpr float nearly_touching = 1e-3F;  // m: further off, a contact has nothing to inherit

// Slower impacts than these, in m/s, are left to the ordinary pass. Between bodies that would make piles boil.
constexpr float least_bouncing_speed = 0.06F, least_scenery_impact = 0.1F, least_body_impact = 1;

float mean_friction(float a, float b) { return a < 0 ? (b < 0 ? 0.5F : b) : b < 0 || a == b ? a : std::sqrt(a * b); }

Finish finish_of(const Stage& stage, Party party) {
    if (party.is_member()) return stage.members[party.code].finish;
    if (!party.is_part()) return Finish::of(stage.model.settings.walls.surface);
    return Finish::of(stage.model.solids[stage.scenery.parts()[party.part()].solid].definition.surface);
}

std::uint64_t grip_key(PointId point, Party other, const std::vector<Member>& members) {
    const std::uint32_t name = other.is_member() ? static_cast<std::uint32_t>(members[other.code].id) : other.code;
    return static_cast<std::uint64_t>(point) << 32 | name;
}

// Where two corners meet, they may swap the parts of vertex and edge from one detection to the next.
Grip grip_of(const Contact& contact, const GripTable& grips, const Stage& stage) {
    const Grip* grip = nullptr;
    if (contact.vertex != scenery_node)
        grip = grips.find(grip_key(stage.nodes.id[contact.vertex], contact.of_edge, stage.members), contact.normal);
    if (grip == nullptr && contact.a != scenery_node && contact.gap < 0) {
        const Node end = contact.t < 0.5F ? contact.a : contact.b;
        grip = grips.find(grip_key(stage.nodes.id[end], contact.of_vertex, stage.members), -contact.normal);
    }
    return grip != nullptr ? *grip : Grip{};
}

// `passing`: the speed of one past the other. `unsure`: all else that could bring them together.
Outlook outlook_for(const Stage& stage, double horizon, double grain, double passing, double unsure, double risk) {
    const double rest = resting_margin(grain, stage.model.settings);
    return {.horizon = horizon,
            .margin = rest + horizon * std::max(passing + unsure, risk),
            .slack = rest + horizon * std::max(unsure, risk - 1.5 * passing),
            .sag = std::clamp(usual_sag, sag_in_grains * grain, most_sag_in_grains * grain)};
}

}  // namespace

float ContactSet::excuse(double h) const {
    return std::max(0.0F, 1 - static_cast<float>((age_ + 1) * h) / parting_seconds);
}

void ContactSet::add_grips(const Nodes& nodes, const std::vector<Member>& members, std::vector<Grip>& grips) const {
    auto tracked = tracked_.begin();
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        const ContactBlock& block = blocks_[slot / lanes];
        const int lane = static_cast<int>(slot % lanes);
        const float lead = tracked != tracked_.end() && tracked->slot == slot ? tracked++->lead : 0;
        if (!(block.pushed[lane] > 0)) continue;
        const Vec2f normal = normal_of(block, lane), moved = apart(block, lane, nodes.moved);
        const float gap = block.gap[lane] - lead + block.excused[lane] * excuse_ + dot(normal, moved);
        const Contact& contact = findings_.contacts[slots_[slot]];
        const bool by_vertex = contact.vertex != scenery_node;
        const Node node = by_vertex ? contact.vertex : contact.t < 0.5F ? contact.a : contact.b;
        grips.push_back({grip_key(nodes.id[node], by_vertex ? contact.of_edge : contact.of_vertex, members),
                         by_vertex ? normal : -normal, block.slip[lane] + cross(normal, moved), std::max(-gap, 0.0F)});
    }
}

void ContactSet::retire(const Stage& stage) {
    grips_.clear();
    add_grips(stage.nodes, stage.members, grips_);
    for (std::uint32_t slot = 0; !sums_are_stale_ && slot < slots_.size(); ++slot) {
        const ContactBlock& block = blocks_[slot / lanes];
        if (block.pushed[slot % lanes] > 0) {
            spent_.push_back(
                {findings_.contacts[slots_[slot]], block.pushed[slot % lanes], block.rubbed[slot % lanes]});
        }
    }
}

void ContactSet::detect(const Stage& stage, Range members, double horizon, const GripTable* inherited) {
    thread_local GripTable own;
    if (inherited == nullptr) own.assign(grips_);
    find(stage, members, horizon);
    pack(stage, horizon, inherited != nullptr ? *inherited : own);
    age_ = 0;
    sums_are_stale_ = false;
}

void ContactSet::find(const Stage& stage, Range members, double horizon) {
    findings_.contacts.clear();
    findings_.arcs.clear();
    findings_.contacts.reserve(pairs.size());
    NarrowPhase narrow(stage.scenery, findings_);
    for (const Pair pair : pairs) {
        if (!pair.other.is_member()) continue;
        const Collider &a = stage.colliders.all[pair.member], &b = stage.colliders.all[pair.other.code];
        const Member &first = stage.members[pair.member], &second = stage.members[pair.other.code];
        const double grain = std::min(a.grain, b.grain);
        Outlook outlook = outlook_for(stage, horizon, grain, distance(a.velocity, b.velocity), a.spread + b.spread,
                                      std::max(first.risk, second.risk));
        outlook.skin = first.soft_outline || second.soft_outline ? skin_in_grains * grain : 0;
        if (!a.box.grown(outlook.margin + outlook.skin).overlaps(b.box)) continue;
        narrow.between_bodies(Side(stage.colliders, pair.member), {pair.member}, Side(stage.colliders, pair.other.code),
                              pair.other, outlook);
    }
    for (std::uint32_t index = members.first; index < members.end(); ++index) {
        const Member& member = stage.members[index];
        if (!member.can_cross) continue;
        const Side body(stage.colliders, index);
        Outlook outlook = outlook_for(stage, horizon, body.shape.grain, 0, 2 * body.shape.spread, member.risk);
        outlook.skin = 2 * skin_in_grains * body.shape.grain;
        narrow.with_itself(body, {index}, member.hollow, outlook);
    }

    // Scenery is solved last, so that nothing pushes a point back into it.
    between_bodies_ = static_cast<std::uint32_t>(findings_.contacts.size());
    for (const Pair pair : pairs) {
        if (pair.other.is_member()) continue;
        const Side body(stage.colliders, pair.member);
        const Collider& part = stage.scenery.colliders().all[pair.other.part()];
        const Outlook outlook =
            outlook_for(stage, horizon, body.shape.grain, distance(body.shape.velocity, part.velocity),
                        body.shape.spread + part.spread, stage.members[pair.member].risk);
        if (!body.shape.box.grown(outlook.margin).overlaps(stage.scenery.parts()[pair.other.part()].box)) continue;
        narrow.with_part(body, {pair.member}, pair.other.part(), outlook);
    }
    for (std::uint32_t index = members.first; index < members.end(); ++index) {
        const Member& member = stage.members[index];
        for (std::uint32_t wall = 0; member.walls >> wall != 0; ++wall) {
            if ((member.walls >> wall & 1) == 0) continue;
            const Side body(stage.colliders, index);
            const double closing = std::max(0.0, -dot(body.shape.velocity, stage.scenery.walls()[wall].normal));
            // A wall can hold any vertex however deep, and nothing may get behind one, so it reaches further.
            Outlook outlook = outlook_for(stage, horizon, body.shape.grain, closing, body.shape.spread, member.risk);
            outlook.margin *= 2;
            narrow.with_wall(body, {index}, wall, outlook);
        }
    }
}

void ContactSet::pack(const Stage& stage, double horizon, const GripTable& grips) {
    const std::vector<Contact>& contacts = findings_.contacts;
    const auto nodes_of = [&](std::uint32_t i) {
        return std::array<Node, 3>{contacts[i].vertex, contacts[i].a, contacts[i].b};
    };
    slots_.clear();
    Colouring::shared().arrange(stage.nodes, 0, between_bodies_, nodes_of, slots_);
    Colouring::shared().arrange(stage.nodes, between_bodies_, static_cast<std::uint32_t>(contacts.size()), nodes_of,
                                slots_);

    ContactBlock blank{};
    blank.vertex.fill(ground_);
    blank.a = blank.b = blank.vertex;
    blocks_.assign(slots_.size() / lanes, blank);
    tracked_.clear();
    watched_.clear();
    excusing_ = false;
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        if (slots_[slot] != Colouring::empty) fill_lane(stage, slot, horizon, grips);
    }
}

void ContactSet::fill_lane(const Stage& stage, std::uint32_t slot, double horizon, const GripTable& grips) {
    const Nodes& nodes = stage.nodes;
    const Contact& contact = findings_.contacts[slots_[slot]];
    ContactBlock& block = blocks_[slot / lanes];
    const int lane = block.count++;
    const float total = inverse_mass_of(contact, nodes), t = contact.t;
    if (!(total > 0)) return;

    const auto or_ground = [&](Node node) { return node == scenery_node ? ground_ : node; };
    const Node vertex = or_ground(contact.vertex), a = or_ground(contact.a), b = or_ground(contact.b);
    const float per_total = 1 / total;
    block.vertex[lane] = vertex;
    block.a[lane] = a;
    block.b[lane] = b;
    block.normal_x[lane] = contact.normal.x;
    block.normal_y[lane] = contact.normal.y;
    block.t[lane] = t;
    block.vertex_share[lane] = nodes.inverse_mass[vertex] * per_total;
    block.a_share[lane] = (1 - t) * nodes.inverse_mass[a] * per_total;
    block.b_share[lane] = t * nodes.inverse_mass[b] * per_total;

    const Finish one = finish_of(stage, contact.of_vertex), other = finish_of(stage, contact.of_edge);
    const float friction = mean_friction(one.friction, other.friction);
    const bool sticks = one.static_friction != one.friction || other.static_friction != other.friction;
    block.friction[lane] = friction;
    block.static_friction[lane] =
        sticks ? std::max(friction, mean_friction(one.static_friction, other.static_friction)) : friction;

    // Only the depth that its load had already pressed it to pushes back at once.
    const Grip grip = contact.gap < nearly_touching ? grip_of(contact, grips, stage) : Grip{};
    const float overlap = std::max(0.0F, -contact.gap - grip.depth);
    const float excused = std::min(overlap, parting_speed * parting_seconds);
    const Vec2f moved = apart(block, lane, nodes.moved);
    block.excused[lane] = excused;
    block.gap[lane] = contact.gap + (overlap - excused) - dot(contact.normal, moved);
    block.slip[lane] = grip.slip - cross(contact.normal, moved);
    excusing_ |= overlap > excused;

    const Party scenery = contact.of_vertex.is_member() ? contact.of_edge : contact.of_vertex;
    const bool on_moving_solid = scenery.is_part() && stage.scenery.parts()[scenery.part()].moves;
    if (on_moving_solid || contact.arc >= 0) start_tracking(stage, slot, on_moving_solid, overlap - excused);

    const float bounce = std::max(one.bounce, other.bounce), h = static_cast<float>(stage.h);
    const float least = bounce > 0            ? least_bouncing_speed
                        : scenery.is_member() ? least_body_impact
                                              : least_scenery_impact;
    const float approach = -dot(contact.normal, apart(block, lane, nodes.last_step));
    if (bounce == 0 && !on_moving_solid) {
        if (approach < least * h || contact.gap * h > 1.5F * approach * static_cast<float>(horizon)) return;
        const auto is_rigid = [&](Party party) { return party.is_member() && stage.members[party.code].rigid; };
        if (!is_rigid(contact.of_vertex) && !is_rigid(contact.of_edge)) return;
    }
    if (contact.of_vertex.code == contact.of_edge.code) return;
    const bool tracked = !tracked_.empty() && tracked_.back().slot == slot;
    watched_.push_back({slot, bounce, least * h, tracked ? static_cast<int>(tracked_.size()) - 1 : -1});
}

}  // namespace wobble::physics
