#include <utility>

#include <wobble/physics/relaxation/face_kernel.hpp>
#include <wobble/physics/relaxation/lane_contacts.hpp>
#include <wobble/physics/relaxation/relaxation.hpp>

// Puts contacts into the lanes of blocks, and takes their results out again.
namespace wobble::physics {
namespace {

// Besides its lane, a contact's id says which kind of block it is in, and which of a pair's two rows it is.
constexpr LaneId on_edge = 1U << 31, second_row = 1U << 30, lane_only = second_row - 1;

template <class Slot>
void empty_row(const Slot& slot, PressedRow& row) {
    slot.set(row.gap, far_away);
    for (Floats* field : {&row.now, &row.impulse, &row.slow, &row.bounce}) slot.set(*field, 0);
}

double edge_mobility(const Nodes& nodes, const Contact& contact) {
    const law::EdgeShares<double> share(contact.t);
    const auto [vertex, a, b] = contact.nodes;
    return nodes.inverse_mass[vertex].linear + nodes.inverse_mass[a].linear * share.start * share.start +
           nodes.inverse_mass[b].linear * share.end * share.end;
}

}  // namespace

PackSettings Relaxation::pack_settings(double interval) const {
    const double foresight = interval + settings_.h;
    return {motion_.data(),
            static_cast<float>(interval),
            slowest_rebound(),
            static_cast<float>(4 * relaxed_band(settings_.feature_size)),
            static_cast<float>(foresight),
            static_cast<float>(length(settings_.gravity) * foresight * foresight)};
}

// Both lists are in the same order, but for the few that have come or gone.
void Relaxation::pass_on_lanes(std::span<Contact> old, std::span<Contact> found) const {
    constexpr std::size_t most_tried = 4;
    for (Contact& contact : found) {
        if (contact.nodes[1] == contact.nodes[2] || motion_[contact.nodes[0]].velocity.weight == 0) continue;
        for (std::size_t i = 0; i < std::min(old.size(), most_tried); ++i) {
            const auto [vertex, a, b] = old[i].nodes;
            if (vertex != contact.nodes[0] || a != contact.nodes[1] || b != contact.nodes[2]) continue;
            if (old[i].lane == no_lane || dot(old[i].normal, contact.normal) < 0.8) break;
            contact.lane = std::exchange(old[i].lane, no_lane);
            const CachedContact cached = std::exchange(old[i].cached, {});
            contact.cached.pressed = cached.pressed;
            contact.cached.rubbed = cached.rubbed;
            old = old.subspan(i + 1);
            break;
        }
    }
}

void Relaxation::place(const Nodes& nodes, std::span<Contact> contacts, bool steered) {
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        Contact* own = &contacts[i];
        const auto [vertex, a, b] = own->nodes;
        const float weights = motion_[a].velocity.weight + motion_[b].velocity.weight;
        if (a != b) {
            if (own->lane != no_lane) continue;
            if (motion_[vertex].velocity.weight == 0 && edge_mobility(nodes, *own) <= 1e-4 * weights) continue;
            const LaneId lane = edges_.add({moving(vertex, steered), moving(a, steered), moving(b, steered)});
            const auto slot = edges_[lane];
            write_row(slot, slot.block.pressed, nullptr, settings_.h);
            write_row(slot, slot.block.friction, {}, nullptr, settings_.h);
            own->lane = on_edge | lane;
            continue;
        }
        if (motion_[vertex].velocity.weight + weights == 0) continue;
        Contact* other = i + 1 < contacts.size() && share_a_face(*own, contacts[i + 1]) ? &contacts[++i] : nullptr;
        if (other != nullptr && other->gap < own->gap) std::swap(own, other);
        own->lane = pairs_.add({moving(own->nodes[0], steered), moving(own->nodes[1], steered)});
        if (other != nullptr) other->lane = own->lane | second_row;
    }
}

bool Relaxation::fill(const Nodes& nodes, std::span<const Contact> contacts, const MixedSurface<double>& given,
                      const PackSettings& pack) {
    const MixedSurface<float> surface{static_cast<float>(given.sliding), static_cast<float>(given.sticking),
                                      static_cast<float>(given.bounce)};
    bool rebounds = false;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact* own = &contacts[i];
        if (own->lane == no_lane) continue;
        if ((own->lane & on_edge) != 0) {
            rebounds |= fill_edge(nodes, *own, surface, pack);
            continue;
        }
        const bool shares = i + 1 < contacts.size() && contacts[i + 1].lane == (own->lane ^ second_row);
        const Contact* other = shares ? &contacts[++i] : nullptr;
        if ((own->lane & second_row) != 0) std::swap(own, other);
        rebounds |= fill_pair(nodes, *own, other, surface, pack);
    }
    return rebounds;
}

double Relaxation::lead_of(const Nodes& nodes, const Contact& contact, double load, const PackSettings& pack) const {
    const Node a = contact.nodes[0], b = contact.nodes[1];
    // If the vertex is a disc's centre, that disc's spin changes nothing.
    const double spin = std::abs(motion_[b].velocity.angle) +
                        (contact.at == nodes.position[a].linear ? 0 : std::abs(motion_[a].velocity.angle));
    return lead_time(static_cast<float>(load), static_cast<float>(spin), pack.interval);
}

bool Relaxation::fill_pair(const Nodes& nodes, const Contact& first, const Contact* second,
                           const MixedSurface<float>& surface, const PackSettings& pack) {
    const auto slot = pairs_[first.lane];
    PairBlock& block = slot.block;
    const Node a = first.nodes[0], b = first.nodes[1];
    const double time =
        lead_of(nodes, first, first.cached.force + (second != nullptr ? second->cached.force : 0), pack);
    const Twist of_a = velocity(a) * time, of_b = velocity(b) * time;
    const auto arm = [&](Node node, Vec2d place) { return place - nodes.position[node].linear; };
    const auto gone = [&](Node node, Vec2d place) {
        const Twist& own = node == a ? of_a : of_b;
        return own.linear + perp(arm(node, place)) * own.angular;
    };
    // A round contact's normal swings about the corner, and any other turns with its edge.
    const Vec2d corner = first.at - first.normal * first.thickness;
    const double turn = first.round && first.thickness != 0
                            ? cross(first.normal, gone(a, first.at) - gone(b, corner)) / first.thickness
                            : of_b.angular;
    const Vec2d normal = slightly_turned(first.normal, std::clamp(turn, -0.2, 0.2));
    const auto place_of = [&](const Contact& own) {
        return own.at + gone(own.nodes[0], own.at) - (own.nodes[0] == a ? normal : -normal) * double{own.radius};
    };
    const auto act_at = [&](int row, Vec2d place, Vec2d way) {
        slot.set(block.arm_a[row], nodes.reach[a] > 0 ? cross(arm(a, place) - of_a.linear, way) : 0);
        slot.set(block.arm_b[row], nodes.reach[b] > 0 ? cross(arm(b, place) - of_b.linear, way) : 0);
    };
    slot.set(block.normal_x, normal.x);
    slot.set(block.normal_y, normal.y);
    const Vec2d place = place_of(first);
    act_at(0, place, normal);
    act_at(1, second != nullptr ? place_of(*second) : place, normal);
    act_at(2, nodes.meeting_place(a, b, place), perp(normal));
    write_face(slot, first, second, settings_.h);
    return prepare_face(block, Part<float>{slot.lane}, surface, pack) > 0;
}

bool Relaxation::fill_edge(const Nodes& nodes, const Contact& contact, const MixedSurface<float>& surface,
                           const PackSettings& pack) {
    const auto slot = edges_[contact.lane & lane_only];
    EdgeBlock& block = slot.block;
    const Node vertex = contact.nodes[0], a = contact.nodes[1], b = contact.nodes[2];
    const law::EdgeShares<float> share(contact.t);
    const float mobility = motion_[vertex].velocity.weight + motion_[a].velocity.weight * share.start * share.start +
                           motion_[b].velocity.weight * share.end * share.end;
    const Vec2f normal = contact.normal.as<float>();
    add_to_rows(slot, contact, settings_.h);
    Vec2f arm;
    if (nodes.reach[vertex] > 0) {
        const double turn = motion_[vertex].velocity.angle * lead_of(nodes, contact, slot(block.pressed.impulse), pack);
        arm = slightly_turned(contact.at - nodes.position[vertex].linear, turn).as<float>() - normal * contact.radius;
    }
    const float along = cross(arm, normal), across = dot(arm, normal), turns = motion_[vertex].moved.weight;
    const auto relative = [&](Quad NodeMotion::*of) {
        const auto linear = [&](Node node) { return Vec2f{(motion_[node].*of).x, (motion_[node].*of).y}; };
        return linear(vertex) + perp(arm) * (motion_[vertex].*of).angle + linear(a) * share.start +
               linear(b) * share.end;
    };
    const Vec2f speed = relative(&NodeMotion::velocity), gone = relative(&NodeMotion::moved);
    slot.set(block.normal_x, normal.x);
    slot.set(block.normal_y, normal.y);
    slot.set(block.t, contact.t);
    slot.set(block.arm[0], along);
    slot.set(block.arm[1], across);
    const Part<float> part{slot.lane};
    prepare(block.friction, part, cross(normal, gone), cross(normal, speed), mobility + turns * across * across,
            surface);
    return prepare(block.pressed, part, dot(normal, gone), dot(normal, speed), mobility + turns * along * along,
                   surface.bounce, pack) > 0;
}

void Relaxation::remove(const Contact& contact) {
    if (contact.lane == no_lane || (contact.lane & second_row) != 0) return;
    const LaneId lane = contact.lane & lane_only;
    if ((contact.lane & on_edge) != 0) {
        edges_.remove(lane);
        return empty_row(edges_[lane], edges_[lane].block.pressed);
    }
    pairs_.remove(lane);
    for (PressedRow& row : pairs_[lane].block.pressed) empty_row(pairs_[lane], row);
}

void Relaxation::read(Contact& contact) const {
    if (contact.lane == no_lane) return;
    if ((contact.lane & on_edge) != 0) {
        const auto slot = edges_[contact.lane & lane_only];
        return read_rows(slot, slot.block.pressed, &slot.block.friction, settings_.h, contact);
    }
    const auto slot = pairs_[contact.lane & lane_only];
    const bool is_second = (contact.lane & second_row) != 0;
    read_rows(slot, slot.block.pressed[is_second], is_second ? nullptr : &slot.block.friction, settings_.h, contact);
}

void Relaxation::clear_impulses(const Contact& contact) {
    if (contact.lane == no_lane) return;
    const auto clear = [](const auto& slot, PressedRow& row, bool rubs) {
        slot.set(row.total, 0);
        if (rubs) slot.set(slot.block.friction.total, 0);
    };
    const LaneId lane = contact.lane & lane_only;
    if ((contact.lane & on_edge) != 0) return clear(edges_[lane], edges_[lane].block.pressed, true);
    const bool is_second = (contact.lane & second_row) != 0;
    clear(pairs_[lane], pairs_[lane].block.pressed[is_second], !is_second);
}

void Relaxation::shed_impact(const Kernels& kernels, const Workers& workers) {
    each_contact_span(workers, [](auto blocks) {
        for (auto& block : blocks) {
            for (PressedRow& row : pressed_rows(block)) {
                for (int lane = 0; lane < lanes; ++lane)
                    row.impulse.lane[lane] = std::min(row.impulse.lane[lane], row.slow.lane[lane]);
            }
            block.friction.impulse = {};
        }
    });
    warm_start(kernels, workers);
}

void Relaxation::clear_impulses(const Workers& workers) {
    each_contact_span(workers, [](auto blocks) {
        for (auto& block : blocks) {
            for (PressedRow& row : pressed_rows(block)) row.total = {};
            block.friction.total = {};
        }
    });
}

}  // namespace wobble::physics
