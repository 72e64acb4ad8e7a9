#include <wobble/physics/batch/colouring.hpp>
#include <wobble/physics/batch/contact_set.hpp>

// Packs the contacts that a detection finds into blocks, with what they inherit from the last ones.
namespace wobble::physics {
namespace {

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

Finish paired(const Finish& one, const Finish& other) {
    const float friction = mean_friction(one.friction, other.friction);
    const bool sticks = one.static_friction != one.friction || other.static_friction != other.friction;
    return {friction, sticks ? std::max(friction, mean_friction(one.static_friction, other.static_friction)) : friction,
            std::max(one.bounce, other.bounce)};
}

// Where two corners meet, they may swap the parts of vertex and edge from one detection to the next.
const Grip* grip_of(const Contact& contact, const GripTable& grips) {
    const Grip* grip = contact.vertex != scenery_node ? grips.find(contact.vertex, contact.normal) : nullptr;
    if (grip != nullptr || contact.gap >= 0 || contact.a == scenery_node) return grip;
    return grips.find(contact.t < 0.5F ? contact.a : contact.b, -contact.normal);
}

}  // namespace

float ContactSet::excuse(double h) const {
    return std::max(0.0F, 1 - static_cast<float>((age_ + 1) * h) / parting_seconds);
}

void ContactSet::add_grips(const Nodes& nodes, std::vector<Grip>& grips) const {
    std::size_t count = grips.size();
    grips.resize(count + slots_.size() + 1);
    auto tracked = tracked_.begin();
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot) {
        const ContactBlock& block = blocks_[slot / lanes];
        const int lane = static_cast<int>(slot % lanes);
        const float lead = tracked != tracked_.end() && tracked->slot == slot ? tracked++->lead : 0;
        const Vec2f normal = normal_of(block, lane), moved = apart(block, lane, nodes.moved);
        const float gap = block.gap[lane] - lead + block.excused[lane] * excuse_ + dot(normal, moved);
        Grip& grip = grips[count];
        grip = {block.vertex[lane], normal, block.slip[lane] + cross(normal, moved), -gap};
        if (grip.holder == ground_) {
            grip.holder = block.t[lane] < 0.5F ? block.a[lane] : block.b[lane];
            grip.normal = -normal;
        }
        count += block.pushed[lane] > 0;
    }
    grips.resize(count);
}

void ContactSet::retire(const Nodes& nodes, std::vector<Grip>& grips) {
    add_grips(nodes, grips);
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
    const std::optional<Finish> common = stage.surfaces.is_uniform()
                                             ? std::optional(paired(stage.members[0].finish, stage.members[0].finish))
                                             : std::nullopt;
    Opening opening;
    Lanes<float> bounces;
    unsigned special = 0;
    block.count = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        static const Contact blank{scenery_node, scenery_node, scenery_node, 0, {}, 1};
        const bool is_empty = slots[lane] == Colouring::empty;
        const Contact& contact = is_empty ? blank : findings_.contacts[slots[lane]];
        const auto or_ground = [&](Node node) { return node == scenery_node ? ground_ : node; };
        block.vertex[lane] = or_ground(contact.vertex);
        block.a[lane] = or_ground(contact.a);
        block.b[lane] = or_ground(contact.b);
        block.normal_x[lane] = contact.normal.x;
        block.normal_y[lane] = contact.normal.y;
        block.t[lane] = contact.t;
        opening.gap[lane] = contact.gap;
        block.friction[lane] = block.static_friction[lane] = opening.slip[lane] = opening.depth[lane] = 0;
        if (is_empty) continue;

        ++block.count;
        const bool between_bodies = contact.of_vertex.is_member() && contact.of_edge.is_member();
        const Finish finish = between_bodies && common
                                  ? *common
                                  : paired(finish_of(stage, contact.of_vertex), finish_of(stage, contact.of_edge));
        block.friction[lane] = finish.friction;
        block.static_friction[lane] = finish.static_friction;
        bounces[lane] = finish.bounce;
        special |= static_cast<unsigned>(!between_bodies || contact.arc >= 0 || finish.bounce > 0) << lane;
        if (const Grip* grip = contact.gap < nearly_touching ? grip_of(contact, grips) : nullptr) {
            opening.slip[lane] = grip->slip;
            opening.depth[lane] = grip->depth;
        }
    }
    stage.kernels.open_contacts(stage.arrays, block, opening, parting_speed * parting_seconds);
    const float fast = least_body_impact * static_cast<float>(stage.h);
    bool excusing = false;
    for (int lane = 0; lane < block.count; ++lane) {
        excusing |= opening.excess[lane] > 0;
        if ((special >> lane & 1) != 0 || opening.approach[lane] >= fast)
            watch(stage, index * lanes + lane, opening, bounces[lane], horizon);
    }
    excusing_ |= excusing;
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
