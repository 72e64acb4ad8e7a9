#include <wobble/physics/batch/colouring.hpp>
#include <wobble/physics/batch/contact_set.hpp>

// Packs the contacts that a detection finds into blocks, with what they inherit from the last ones.
namespace wobble::physics {
namespace {

// An overlap that is there when a contact is found leaves in this time, but no faster than this.
constexpr float parting_seconds = 0.05F, parting_speed = 0.4F;

// Slower impacts than these, in m/s, are left to the ordinary pass. Between bodies that would make piles boil.
constexpr float least_bouncing_speed = 0.06F, least_scenery_impact = 0.1F, least_body_impact = 1;

float mean_friction(float a, float b) { return a < 0 ? (b < 0 ? 0.5F : b) : b < 0 || a == b ? a : std::sqrt(a * b); }

bool is_between_bodies(const Contact& contact) {
    return Party{contact.of_vertex.code | contact.of_edge.code}.is_member();
}

Finish finish_of(const Stage& stage, Party party) {
    if (party.is_member()) return stage.members[party.code].finish;
    if (!party.is_part()) return Finish::of(stage.model.settings.walls.surface);
    return Finish::of(stage.model.solids[stage.scenery.parts()[party.part()].solid].definition.surface);
}

Finish paired(const Finish& one, const Finish& other) {
    const float friction = mean_friction(one.friction, other.friction);
    const bool sticks = one.static_friction != one.friction || other.static_friction != other.friction;
    return {friction, sticks ? std::max(friction, mean_friction(one.static_friction, other.static_friction)) : friction,
            std::max(one.bounce, other.bounce)};
}

// Where two corners meet, they may swap the parts of vertex and edge from one detection to the next.
void inherit(const Kernels& kernels, const ContactBlock& block, const GripTable& grips, Opening& opening) {
    for (unsigned orphans = kernels.inherit_grips(grips.layers(), block, opening); orphans != 0;
         orphans &= orphans - 1) {
        const int lane = std::countr_zero(orphans);
        const Vec2f hold = grips.find(block.t[lane] < 0.5F ? block.a[lane] : block.b[lane], -normal_of(block, lane));
        opening.slip[lane] = hold.x;
        opening.depth[lane] = hold.y;
    }
}

}  // namespace

float ContactSet::excuse(double h) const {
    return std::max(0.0F, 1 - static_cast<float>((age_ + 1) * h) / parting_seconds);
}

void ContactSet::add_grips(const Kernels& kernels, const Nodes& nodes, std::vector<Grip>& grips) const {
    auto tracked = tracked_.begin();
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) {
        const ContactBlock& block = blocks_[index];
        Closing closing;
        for (unsigned loaded = kernels.close_contacts(nodes.moved.data(), block, excuse_, closing); loaded != 0;
             loaded &= loaded - 1) {
            const int lane = std::countr_zero(loaded);
            Grip grip{block.vertex[lane], normal_of(block, lane), closing.slip[lane], closing.depth[lane]};
            const std::uint32_t slot = index * lanes + lane;
            while (tracked != tracked_.end() && tracked->slot < slot) ++tracked;
            if (tracked != tracked_.end() && tracked->slot == slot) grip.depth += tracked->lead;
            if (grip.holder == ground_) {
                grip.holder = block.t[lane] < 0.5F ? block.a[lane] : block.b[lane];
                grip.normal = -grip.normal;
            }
            grips.push_back(grip);
        }
    }
}

void ContactSet::retire(const Stage& stage, std::vector<Grip>& grips) {
    add_grips(stage.kernels, stage.nodes, grips);
    for (std::uint32_t slot = 0; !sums_are_stale_ && slot < slots_.size(); ++slot) {
        const ContactBlock& block = blocks_[slot / lanes];
        if (block.pushed[slot % lanes] > 0) {
            spent_.push_back(
                {findings_.contacts[slots_[slot]], block.pushed[slot % lanes], block.rubbed[slot % lanes]});
        }
    }
}

void ContactSet::detect(const Stage& stage, Range members, WallSearch walls, double horizon,
                        const std::vector<Grip>& grips) {
    const std::uint32_t between_bodies = search_contacts(stage, pairs, members, walls, horizon, findings_);
    const std::vector<Contact>& contacts = findings_.contacts;
    const auto nodes_of = [&](std::uint32_t i) {
        return std::array<Node, 3>{contacts[i].vertex, contacts[i].a, contacts[i].b};
    };
    // Scenery is solved last, so that nothing pushes a point back into it.
    slots_.clear();
    Colouring::shared().arrange(stage.nodes, 0, between_bodies, nodes_of, slots_);
    Colouring::shared().arrange(stage.nodes, between_bodies, static_cast<std::uint32_t>(contacts.size()), nodes_of,
                                slots_);

    blocks_.resize(slots_.size() / lanes);
    tracked_.clear();
    watched_.clear();
    age_ = 0;
    excusing_ = sums_are_stale_ = false;
    if (blocks_.empty()) return;
    const GripTable table(grips, stage.nodes.anchor.size());
    for (std::uint32_t block = 0; block < blocks_.size(); ++block) fill_block(stage, block, horizon, table);
}

void ContactSet::fill_block(const Stage& stage, std::uint32_t index, double horizon, const GripTable& grips) {
    ContactBlock& block = blocks_[index];
    const std::uint32_t* slots = &slots_[std::size_t{index} * lanes];
    Opening opening;
    int count = 0;
    bool is_plain = stage.surfaces.is_uniform();  // all between like bodies, on straight edges
    for (; count < lanes && slots[count] != Colouring::empty; ++count) {
        const Contact& contact = findings_.contacts[slots[count]];
        const auto or_ground = [&](Node node) { return node == scenery_node ? ground_ : node; };
        block.vertex[count] = or_ground(contact.vertex);
        block.a[count] = or_ground(contact.a);
        block.b[count] = or_ground(contact.b);
        block.normal_x[count] = contact.normal.x;
        block.normal_y[count] = contact.normal.y;
        block.t[count] = contact.t;
        opening.gap[count] = contact.gap;
        is_plain &= is_between_bodies(contact) & (contact.arc < 0);
    }
    block.count = count;
    for (int lane = count; lane < lanes; ++lane) {
        block.vertex[lane] = block.a[lane] = block.b[lane] = ground_;
        block.normal_x[lane] = block.normal_y[lane] = block.t[lane] = 0;
        opening.gap[lane] = 1;
    }
    inherit(stage.kernels, block, grips, opening);
    const auto fast = static_cast<float>(least_body_impact * stage.h);
    stage.kernels.open_contacts(stage.arrays, block, opening, parting_speed * parting_seconds, fast);
    excusing_ |= opening.has_excess;

    const Finish common = paired(stage.members[0].finish, stage.members[0].finish);
    block.friction.fill(common.friction);
    block.static_friction.fill(common.static_friction);
    const unsigned unusual = is_plain && common.bounce == 0 ? opening.fast : ~0U;
    for (unsigned rest = unusual & ((1U << count) - 1); rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        const Contact& contact = findings_.contacts[slots[lane]];
        const Finish finish =
            is_plain ? common : paired(finish_of(stage, contact.of_vertex), finish_of(stage, contact.of_edge));
        block.friction[lane] = finish.friction;
        block.static_friction[lane] = finish.static_friction;
        if (!is_between_bodies(contact) || contact.arc >= 0 || finish.bounce > 0 || (opening.fast >> lane & 1) != 0)
            watch(stage, index * lanes + lane, opening, finish.bounce, horizon);
    }
}

// Lists a contact as one to track, or as one that may be an impact.
void ContactSet::watch(const Stage& stage, std::uint32_t slot, const Opening& opening, float bounce, double horizon) {
    const Contact& contact = findings_.contacts[slots_[slot]];
    if (!(inverse_mass_of(contact, stage.nodes) > 0)) return;
    const Party scenery = contact.of_vertex.is_member() ? contact.of_edge : contact.of_vertex;
    const bool on_moving_solid = scenery.is_part() && stage.scenery.parts()[scenery.part()].moves;
    const bool is_tracked = on_moving_solid || contact.arc >= 0;
    if (is_tracked) start_tracking(stage, slot, on_moving_solid, opening.excess[slot % lanes]);

    const float h = static_cast<float>(stage.h), approach = opening.approach[slot % lanes];
    const float least = bounce > 0            ? least_bouncing_speed
                        : scenery.is_member() ? least_body_impact
                                              : least_scenery_impact;
    if (bounce == 0 && !on_moving_solid) {
        if (approach < least * h || contact.gap * h > 1.5F * approach * static_cast<float>(horizon)) return;
        const auto is_rigid = [&](Party party) { return party.is_member() && stage.members[party.code].rigid; };
        if (!is_rigid(contact.of_vertex) && !is_rigid(contact.of_edge)) return;
    }
    if (contact.of_vertex.code == contact.of_edge.code) return;
    watched_.push_back({slot, bounce, least * h, is_tracked ? static_cast<int>(tracked_.size()) - 1 : -1});
}

}  // namespace wobble::physics
