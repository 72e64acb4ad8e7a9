#include <wobble/physics/relaxation/hull_lanes.hpp>

#include <wobble/physics/relaxation/lane_contacts.hpp>

namespace wobble::physics {
namespace {

Quad quad_of(Vec2d first, Vec2d second) {
    return {static_cast<float>(first.x), static_cast<float>(first.y), static_cast<float>(second.x),
            static_cast<float>(second.y)};
}

}  // namespace

void HullLanes::clear(Node nodes, std::span<const HullKind> kinds, int corners, double h) {
    plates.clear(nodes);
    soft.clear(nodes);
    pairs_.clear();
    kinds_.assign(kinds.begin(), kinds.end());
    first_nodes_.resize(kinds.size());
    corners_ = corners;
    stride_ = hull_corners + static_cast<Node>(corners);
    h_ = h;
    records_.resize(kinds.empty() ? 0 : record_of(static_cast<std::uint32_t>(kinds.size())));
    if (kinds.empty()) return;
    // A lane that has no pair reads the first record twice. Its spread is negative, so nothing is near it.
    std::fill_n(records_.begin(), stride_, Quad{});
    records_[hull_motion].angle = -far_away;
}

void HullLanes::describe(std::uint32_t member, const Side& hull, Node first, const MixedSurface<double>& surface) {
    const Collider& shape = hull.shape;
    Quad* const record = &records_[record_of(member)];
    first_nodes_[member] = first;
    record[hull_centre] = quad_of(shape.centre, {});
    record[hull_centre].angle = static_cast<float>(shape.centre.x - record[hull_centre].x);
    record[hull_centre].weight = static_cast<float>(shape.centre.y - record[hull_centre].y);
    record[hull_motion] = quad_of(shape.velocity, {shape.spread, shape.feature_size});
    record[hull_surface] =
        quad_of({surface.sliding, surface.sticking}, {surface.bounce, static_cast<double>(shape.ring)});
    const auto place = [&](int corner) { return static_cast<float>(hull.node[corner] - first); };
    record[hull_order] = {place(0), place(1), place(2)};
    // A triangle among boxes ends with its first corner again, as an edge of no length that is never chosen.
    for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(corners_); ++i) {
        const std::uint32_t corner = i < shape.ring ? i : 0;
        record[hull_corners + i] = quad_of(hull.at[corner] - shape.centre, hull.normal[corner]);
    }
}

void HullLanes::admit(Pair& pair) {
    with_colours(*this, pair, [&](auto& colours) {
        pair.lane = colours.add({first_nodes_[pair.members.a], first_nodes_[pair.members.b]});
        const auto slot = colours[pair.lane];
        // With no normal, it will carry nothing over.
        for (Floats* field : {&slot.block.normal_x, &slot.block.normal_y}) slot.set(*field, 0);
        clear_totals(slot);
        colours.notes(pair.lane).records[0].lane[slot.lane] = record_of(pair.members.a);
        colours.notes(pair.lane).records[1].lane[slot.lane] = record_of(pair.members.b);
    });
}

void HullLanes::release(Pair& pair) {
    with_colours(*this, pair, [&](auto& colours) {
        colours.remove(pair.lane);
        for (Lanes<Node>& records : colours.notes(pair.lane).records) records.lane[pair.lane % lanes] = 0;
    });
    pair.lane = no_lane;
}

void HullLanes::adopt(IndexPair members, std::span<const Contact> contacts) {
    Pair& pair = pairs_.emplace_back(Pair{members});
    if (contacts.empty()) return;
    admit(pair);
    with_colours(*this, pair, [&](auto& colours) {
        const auto slot = colours[pair.lane];
        const Vec2d normal = contacts[0].push();
        const bool swaps = contacts.size() > 1 && cross(normal, contacts[1].at - contacts[0].at) < 0;
        slot.set(slot.block.normal_x, normal.x);
        slot.set(slot.block.normal_y, normal.y);
        write_face(slot, contacts[swaps], contacts.size() > 1 ? &contacts[!swaps] : nullptr, h_);
        for (std::size_t i = 0; i < std::min<std::size_t>(contacts.size(), 2); ++i) {
            const CachedContact& cached = contacts[i != swaps].cached;
            slot.set(slot.block.pressed[i].total, dot(cached.pressed.as<double>(), normal));
            slot.set(slot.block.friction.total,
                     slot(slot.block.friction.total) + cross(normal, cached.rubbed.as<double>()));
        }
    });
}

void HullLanes::relist(std::span<const IndexPair> pairs, const Visit& dropped) {
    thread_local std::vector<Pair> before;
    before.assign(pairs_.begin(), pairs_.end());
    const auto key = [](IndexPair pair) { return std::uint64_t{pair.a} << 32 | pair.b; };
    before.push_back({{~0U, ~0U}});
    auto old = before.begin();
    const auto drop_until = [&](std::uint64_t limit) {
        for (; key(old->members) < limit; ++old) {
            if (old->lane == no_lane) continue;
            visit_pair(*old, dropped);
            release(*old);
        }
    };
    pairs_.resize(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (key(old->members) < key(pairs[i])) drop_until(key(pairs[i]));
        const bool is_kept = key(old->members) == key(pairs[i]);
        pairs_[i] = {pairs[i], is_kept ? old->lane : no_lane};
        old += is_kept;
    }
    drop_until(~std::uint64_t{0});
}

void HullLanes::admit_near(const HullPass& pass, const Kernels& kernels, const Workers& workers) {
    thread_local std::vector<std::uint32_t> all_idle;
    thread_local std::vector<HullCandidates> all_blocks;
    std::vector<std::uint32_t>& idle = all_idle;
    std::vector<HullCandidates>& blocks = all_blocks;
    idle.resize(pairs_.size() + 1);
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < pairs_.size(); ++i) idle[count] = i, count += pairs_[i].lane == no_lane;
    blocks.resize((count + lanes - 1) / lanes);
    workers.for_runs(blocks.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin * lanes; i < end * lanes; ++i) {
            const IndexPair members = pairs_[idle[std::min(i, count - 1)]].members;
            blocks[i / lanes].records[0].lane[i % lanes] = record_of(members.a);
            blocks[i / lanes].records[1].lane[i % lanes] = record_of(members.b);
        }
        kernels.sieve(blocks.data() + begin, std::min(end * lanes, count) - begin * lanes, pass);
    });
    for (std::size_t i = 0; i < count; ++i) {
        if (blocks[i / lanes].clearance.lane[i % lanes] <= 0) admit(pairs_[idle[i]]);
    }
}

void HullLanes::sort_out(HullPass pass, const Kernels& kernels, const Workers& workers, bool releases) {
    pass.records = records_.data();
    pass.corners = corners_;
    for (Pair& pair : std::span(pairs_).first(releases ? pairs_.size() : 0)) {
        if (pair.lane == no_lane) continue;
        with_colours(*this, pair, [&](auto& colours) {
            if (colours.notes(pair.lane).clearance.lane[pair.lane % lanes] > 0) release(pair);
        });
    }
    admit_near(pass, kernels, workers);
}

bool HullLanes::collide(HullPass pass, const Kernels& kernels, const Workers& workers, std::span<double> risks) {
    pass.records = records_.data();
    pass.corners = corners_;
    plates.each_run(workers, [&](PairBlock* faces, Manifolds* found, std::size_t count) {
        kernels.rigid_hulls(faces, found, count, pass);
    });
    soft.each_run(workers, [&](EdgePairBlock* faces, Manifolds* found, std::size_t count) {
        kernels.soft_hulls(faces, found, count, pass);
    });
    bool rebounds = false;
    const auto weigh = [&](const Manifolds& found) {
        for (int lane = 0; lane < lanes; ++lane) {
            // Slower ones are within every margin anyway.
            if (found.speed.lane[lane] < pass.pack.slowest_rebound / 2 && found.rebound.lane[lane] == 0) continue;
            rebounds |= found.rebound.lane[lane] > 0;
            for (const Lanes<Node>& records : found.records) {
                double& risk = risks[records.lane[lane] / stride_ - 1];
                risk = std::max(risk, double{found.speed.lane[lane]});
            }
        }
    };
    plates.each_note(weigh);
    soft.each_note(weigh);
    return rebounds;
}

void HullLanes::visit_pair(const Pair& pair, const Visit& visit) const {
    std::array<Contact, 2> contacts;
    std::size_t count = 0;
    if (pair.lane == no_lane) return visit(pair.members, {});
    with_colours(*this, pair, [&](const auto& colours) {
        const auto slot = colours[pair.lane];
        const Manifolds& found = colours.notes(pair.lane);
        const bool flipped = slot(found.flipped) != 0;
        const Quad centre = records_[record_of(pair.members.a) + hull_centre];
        // `side`: 1 for the hull that has the vertex.
        const auto corner = [&](int side, int after) {
            const bool is_second = (side == 1) == flipped;
            const Quad surface = records_[record_of(is_second ? pair.members.b : pair.members.a) + hull_surface];
            return static_cast<std::uint32_t>(slot(found.edge[is_second]) + static_cast<float>(after)) %
                   static_cast<std::uint32_t>(surface.weight);
        };
        const int deeper = slot(slot.block.pressed[1].now) < slot(slot.block.pressed[0].now);
        for (int row = 0; row < 2; ++row) {
            const PressedRow& pressed = slot.block.pressed[row];
            if (slot(pressed.impulse) == 0 && slot(pressed.total) == 0 && slot(pressed.slow) == 0) continue;
            Contact& contact = contacts[count++] = {
                .at = {double{centre.x} + centre.angle + slot(found.x[row]),
                       double{centre.y} + centre.weight + slot(found.y[row])},
                .normal = Vec2d{slot(slot.block.normal_x), slot(slot.block.normal_y)} * (flipped ? -1.0 : 1.0),
                .t = slot(found.t[row]),
                .corners = {corner(1, flipped ? row : 1 - row), corner(0, 0), corner(0, 1)},
                .flipped = flipped};
            const bool rubs = row == deeper || (slot(slot.block.pressed[deeper].total) == 0 &&
                                                slot(slot.block.pressed[deeper].impulse) == 0);
            read_rows(slot, pressed, rubs ? &slot.block.friction : nullptr, h_, contact);
        }
    });
    visit(pair.members, std::span(contacts).first(count));
}

void HullLanes::each_pair(const Visit& visit) const {
    for (const Pair& pair : pairs_) visit_pair(pair, visit);
}

std::size_t HullLanes::bytes() const {
    return plates.bytes() + soft.bytes() + pairs_.size() * sizeof(Pair) + records_.size() * sizeof(Quad);
}

}  // namespace wobble::physics
