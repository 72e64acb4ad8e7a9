#include <wobble/physics/relaxation/hull_lanes.hpp>

#include <mutex>
#include <utility>

#include <wobble/physics/relaxation/lane_contacts.hpp>
#include <wobble/physics/relaxation/stacks.hpp>
#include <wobble/physics/relaxation/vectors.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t sieved_per_task = 64;    // blocks
constexpr std::size_t listed_per_task = 2048;  // pairs

// All of a face that outlasts the finding of its contacts. `scale`: the new substep over the old.
template <class From, class To>
void carry_face(const From& from, const To& to, float scale) {
    const auto carry = [&](const Floats& old, Floats& field, float factor) {
        field.lane[to.lane] = from(old) * factor;
    };
    const auto carry_row = [&](const auto& old, auto& row) {
        carry(old.now, row.now, 1);
        carry(old.total, row.total, 1);
        carry(old.impulse, row.impulse, scale);
    };
    carry(from.block.normal_x, to.block.normal_x, 1);
    carry(from.block.normal_y, to.block.normal_y, 1);
    carry_row(from.block.friction, to.block.friction);
    for (int row = 0; row < 2; ++row) {
        carry_row(from.block.pressed[row], to.block.pressed[row]);
        carry(from.block.pressed[row].slow, to.block.pressed[row].slow, scale);
    }
}

}  // namespace

template <class Face>
[[gnu::always_inline]] inline void HullLanes::Group<Face>::add_apart(Node first, Node second) {
    const std::size_t place = apart_count++;
    if (place / lanes == apart.size()) apart.emplace_back();
    apart[place / lanes].records[0].lane[place % lanes] = first;
    apart[place / lanes].records[1].lane[place % lanes] = second;
}

// Without a branch, since in a mixed pile the kinds come in no order.
inline HullLanes::Meeting HullLanes::meeting_of(IndexPair pair) const {
    static constexpr Meeting table[3][3]{{plates, large_plates, plate_and_round},
                                         {large_plates, large_plates, plate_and_round},
                                         {plate_and_round, plate_and_round, rounds}};
    const auto index = [&](std::uint32_t member) {
        return static_cast<int>(hulls_.kinds()[member]) - static_cast<int>(HullKind::plate);
    };
    return table[index(pair.a)][index(pair.b)];
}

template <class Self, class Act>
[[gnu::always_inline]] inline void HullLanes::with_group(Self& self, IndexPair pair, Act act) {
    const HullKind a = self.hulls_.kinds()[pair.a], b = self.hulls_.kinds()[pair.b];
    if (a == HullKind::springy) return act(self.springy_, pair);
    const bool swaps = (a == HullKind::round) & (b != HullKind::round);
    act(self.rigid_[self.meeting_of(pair)], swaps ? IndexPair{pair.b, pair.a} : pair);
}

void HullLanes::take(Hulls hulls) {
    hulls_ = std::move(hulls);
    partners_ = Partners(hulls_.kinds().size());
    const int few = hulls_.most_corners(HullKind::plate), most = hulls_.most_corners(HullKind::large_plate);
    springy_.corners = {3, 3};
    rigid_[plates].corners = {few, few};
    rigid_[large_plates].corners = {most, most};
    rigid_[plate_and_round].corners = {most, 1};
    rigid_[rounds].corners = {1, 1};
}

void HullLanes::restart(const Nodes& nodes, double h) {
    has_restarted_ = true;
    hulls_.rebase(nodes);
    if (std::exchange(nodes_, nodes.size()) != nodes.size() || h != h_) repack(h);
}

// In order of their members, so that a pass goes through the nodes in order too.
void HullLanes::repack(double h) {
    const Colours<EdgePairBlock, Manifolds> old_springy = std::exchange(springy_.faces, {});
    std::array<Colours<PairBlock, Manifolds>, rigid_meetings> old_rigid;
    for (std::size_t i = 0; i < rigid_.size(); ++i) old_rigid[i] = std::exchange(rigid_[i].faces, {});
    each_group(*this, [&](auto& group) { group.faces.clear(nodes_); });
    const double before = std::exchange(h_, h);
    const auto scale = static_cast<float>(before > 0 ? h / before : 1);
    count_ = released_ = 0;
    std::exchange(partners_, Partners(hulls_.kinds().size())).each([&](IndexPair pair, LaneId from) {
        with_group(*this, pair, [&]<class Face>(Group<Face>& group, IndexPair members) {
            const auto carry = [&](const Colours<Face, Manifolds>& old) {
                carry_face(old[from], group.faces[admit(group, members)], scale);
            };
            if constexpr (std::is_same_v<Face, PairBlock>) {
                carry(old_rigid[meeting_of(pair)]);
            } else {
                carry(old_springy);
            }
        });
    });
}

template <class Face>
LaneId HullLanes::admit(Group<Face>& group, IndexPair members) {
    const LaneId lane = group.faces.add({hulls_.first_node(members.a), hulls_.first_node(members.b)});
    const auto slot = group.faces[lane];
    // With no normal, it will carry nothing over.
    for (Floats* field : {&slot.block.normal_x, &slot.block.normal_y}) slot.set(*field, 0);
    clear_totals(slot);
    Manifolds& found = group.faces.notes(lane);
    found.records[0].lane[slot.lane] = hulls_.record_of(members.a);
    found.records[1].lane[slot.lane] = hulls_.record_of(members.b);
    slot.set(found.leeway, no_leeway);
    partners_.insert(ordered(members.a, members.b), lane);
    ++count_;
    return lane;
}

// From the last to the first, so that one that stays can fill the place of each that goes.
template <class Face>
void HullLanes::admit_near(Group<Face>& group) {
    std::vector<HullCandidates>& apart = group.apart;
    for (std::size_t block = (group.apart_count + lanes - 1) / lanes; block-- > 0;) {
        const std::size_t used = std::min<std::size_t>(group.apart_count - block * lanes, lanes);
        auto& [own, other] = apart[block].records;
        for (std::uint32_t near = ~lanes_above(apart[block].clearance, 0) & ((1U << used) - 1); near != 0;) {
            const int lane = 31 - std::countl_zero(near);
            near ^= 1U << lane;
            admit(group, {hulls_.member_of(own.lane[lane]), hulls_.member_of(other.lane[lane])});
            const std::size_t last = --group.apart_count;
            own.lane[lane] = apart[last / lanes].records[0].lane[last % lanes];
            other.lane[lane] = apart[last / lanes].records[1].lane[last % lanes];
        }
    }
}

void HullLanes::release_parted() {
    std::ranges::sort(parted_, {}, [](IndexPair pair) { return std::uint64_t{pair.a} << 32 | pair.b; });
    for (const IndexPair pair : parted_) {
        with_group(*this, pair, [&](auto& group, IndexPair members) {
            const LaneId lane = partners_.erase(pair);
            for (Lanes<QuadIndex>& records : group.faces.notes(lane).records) records.lane[lane % lanes] = 0;
            group.faces.remove(lane);
            group.add_apart(hulls_.record_of(members.a), hulls_.record_of(members.b));
        });
    }
    count_ -= parted_.size();
    released_ += parted_.size();
    parted_.clear();
}

void HullLanes::adopt(IndexPair pair, std::span<const Contact> contacts) {
    with_group(*this, pair, [&](auto& group, IndexPair members) {
        if (contacts.empty()) {
            group.add_apart(hulls_.record_of(members.a), hulls_.record_of(members.b));
            return;
        }
        const auto slot = group.faces[admit(group, members)];
        const Vec2d normal = contacts[0].push();
        const bool swaps = contacts.size() > 1 && cross(normal, contacts[1].at - contacts[0].at) < 0;
        slot.set(slot.block.normal_x, members == pair ? normal.x : -normal.x);
        slot.set(slot.block.normal_y, members == pair ? normal.y : -normal.y);
        write_face(slot, contacts[swaps], contacts.size() > 1 ? &contacts[!swaps] : nullptr, h_);
        for (std::size_t i = 0; i < std::min<std::size_t>(contacts.size(), 2); ++i) {
            const CachedContact& cached = contacts[i != swaps].cached;
            slot.set(slot.block.pressed[i].total, dot(cached.pressed.as<double>(), normal));
            slot.set(slot.block.friction.total,
                     slot(slot.block.friction.total) + cross(normal, cached.rubbed.as<double>()));
        }
    });
}

void HullLanes::relist(std::span<IndexPair> pairs, const Workers& workers) {
    // Each run keeps those that have no lane, at its start.
    std::vector<std::size_t> ends((pairs.size() + listed_per_task - 1) / listed_per_task);
    workers.for_each(ends.size(), [&](std::size_t run) {
        std::size_t end = run * listed_per_task;
        for (const IndexPair pair : pairs.subspan(end, std::min(listed_per_task, pairs.size() - end))) {
            pairs[end] = pair;
            end += !partners_.contains(pair);
        }
        ends[run] = end;
    });
    each_group(*this, [](auto& group) { group.apart_count = 0; });
    for (std::size_t run = 0; run < ends.size(); ++run) {
        for (const IndexPair pair : pairs.first(ends[run]).subspan(run * listed_per_task))
            with_group(*this, pair, [&](auto& group, IndexPair members) {
                group.add_apart(hulls_.record_of(members.a), hulls_.record_of(members.b));
            });
    }
}

HullPass HullLanes::pass_for(HullPass pass, std::array<int, 2> corners) const {
    pass.records = hulls_.records();
    pass.corners = corners;
    pass.finds_all = has_restarted_;
    return pass;
}

void HullLanes::sort_out(const HullPass& pass, const Kernels& kernels, const Workers& workers, bool releases) {
    const std::size_t released_before = released_;
    if (releases) release_parted();
    each_group(*this, [&](auto& group) {
        std::vector<HullCandidates>& apart = group.apart;
        const std::size_t count = group.apart_count;
        if (count == 0) return;
        workers.for_runs((count + lanes - 1) / lanes, sieved_per_task, [&](std::size_t begin, std::size_t end) {
            kernels.sieve(&apart[begin], std::min(end * lanes, count) - begin * lanes, pass_for(pass, group.corners));
        });
        admit_near(group);
    });
    std::size_t holes = 0;
    each_group(*this, [&](auto& group) { holes += group.faces.holes(); });
    // Putting them back in order pays best once they have stopped coming and going.
    const bool has_settled = releases && released_ - released_before < count_ / 256;
    if (holes > count_ / 8 + 64 || released_ > (has_settled ? count_ / 8 : 2 * count_) + 64) repack(h_);
}

bool HullLanes::collide(const HullPass& pass, const Kernels& kernels, const Workers& workers, std::span<float> risks) {
    parted_.clear();
    bool rebounds = false;
    std::mutex mutex;
    // No two runs of a colour share a hull, so each has its own risks.
    const auto review = [&](std::span<const Manifolds> run) {
        thread_local std::vector<IndexPair> parted;
        parted.clear();
        std::uint32_t rebounding = 0;
        for (const Manifolds& found : run) {
            const auto each_lane = [&](std::uint32_t bits, auto visit) {
                for (; bits != 0; bits &= bits - 1) {
                    const int lane = std::countr_zero(bits);
                    const Node a = found.records[0].lane[lane], b = found.records[1].lane[lane];
                    if (a != 0) visit(hulls_.member_of(a), hulls_.member_of(b), found.speed.lane[lane]);
                }
            };
            const std::uint32_t own = lanes_above(found.rebound, 0);
            rebounding |= own;
            // Slower ones are within every margin anyway.
            each_lane(own | lanes_above(found.speed, pass.pack.slowest_rebound / 2),
                      [&](std::uint32_t a, std::uint32_t b, float speed) {
                          risks[a] = std::max(risks[a], speed);
                          risks[b] = std::max(risks[b], speed);
                      });
            each_lane(lanes_above(found.clearance, 0),
                      [&](std::uint32_t a, std::uint32_t b, float) { parted.push_back(ordered(a, b)); });
        }
        const std::lock_guard lock(mutex);
        rebounds |= rebounding != 0;
        parted_.insert(parted_.end(), parted.begin(), parted.end());
    };
    const auto collide_group = [&]<class Face>(Group<Face>& group, auto kernel) {
        group.faces.each_run(workers, [&](Face* faces, Manifolds* found, std::size_t count) {
            kernel(faces, found, count, pass_for(pass, group.corners));
            review({found, (count + lanes - 1) / lanes});
        });
    };
    collide_group(springy_, kernels.soft_hulls);
    for (Group<PairBlock>& group : rigid_) collide_group(group, kernels.rigid_hulls);
    has_restarted_ = false;
    return rebounds;
}

double HullLanes::slenderness(Vec2f up, float band) {
    constexpr float level = 0.97F;       // the cosine of the most that a face may slope
    constexpr float least_width = 0.3F;  // in the larger one's feature sizes; less is a corner or a speck
    std::vector<Bearing> bearings;
    const auto add = [&](const PairBlock& face, const Manifolds& found) {
        Floats lying;  // how level each is, if both its rows touch
        for (Part<Four> part{0}; part.first < lanes; part.first += 4) {
            const Four upward = part(face.normal_x) * up.x + part(face.normal_y) * up.y;
            const Four gap = law::larger(part(face.pressed[0].now), part(face.pressed[1].now));
            part.set(lying, gap < band ? law::larger(upward, -upward) : Four{});
        }
        for (std::uint32_t bits = lanes_above(lying, level); bits != 0; bits &= bits - 1) {
            const int lane = std::countr_zero(bits);
            const Node a = found.records[0].lane[lane], b = found.records[1].lane[lane];
            const Quad *const first = hulls_.records() + a, *const second = hulls_.records() + b;
            const Quad from = second[hull_centre], to = first[hull_centre];
            const float rise =
                dot(up, Vec2f{(to.x - from.x) + (to.angle - from.angle), (to.y - from.y) + (to.weight - from.weight)});
            const float width = std::abs(face.arm_a[0].lane[lane] - face.arm_a[1].lane[lane]);
            if (a == 0 || width <= least_width * std::max(first[hull_motion].weight, second[hull_motion].weight))
                continue;
            bearings.push_back(
                {hulls_.member_of(rise > 0 ? a : b), hulls_.member_of(rise > 0 ? b : a), std::abs(rise), width});
        }
    };
    for (const Meeting meeting : {plates, large_plates}) {
        rigid_[meeting].faces.each_run(Workers(1),
                                       [&](const PairBlock* faces, const Manifolds* found, std::size_t count) {
                                           for (std::size_t i = 0; i * lanes < count; ++i) add(faces[i], found[i]);
                                       });
    }
    return slenderness_of(bearings, hulls_.kinds().size());
}

void HullLanes::run(const Kernels& kernels, const PassSettings& pass, const Workers& workers) {
    springy_.faces.run(kernels.edge_pairs, pass, workers);
    for (Group<PairBlock>& group : rigid_) group.faces.run(kernels.pairs, pass, workers);
}

void HullLanes::each_pair(const Visit& visit) const {
    partners_.each([&](IndexPair pair, LaneId lane) {
        std::array<Contact, 2> contacts;
        std::size_t count = 0;
        with_group(*this, pair, [&](const auto& group, IndexPair members) {
            const auto slot = group.faces[lane];
            const Manifolds& found = group.faces.notes(lane);
            const bool flipped = slot(found.flipped) != 0;
            const Quad centre = hulls_.records()[hulls_.record_of(members.a) + hull_centre];
            // `side`: 1 for the hull that has the vertex.
            const auto corner = [&](int side, int after) {
                const bool is_second = (side == 1) == flipped;
                const Quad surface =
                    hulls_.records()[hulls_.record_of(is_second ? members.b : members.a) + hull_surface];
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
                    .flipped = flipped == (members == pair)};
                const bool rubs = row == deeper || (slot(slot.block.pressed[deeper].total) == 0 &&
                                                    slot(slot.block.pressed[deeper].impulse) == 0);
                read_rows(slot, pressed, rubs ? &slot.block.friction : nullptr, h_, contact);
            }
        });
        visit(pair, std::span(contacts).first(count));
    });
}

Node HullLanes::spares() const {
    Node most = 0;
    each_group(*this, [&](const auto& group) { most = std::max(most, group.faces.spares()); });
    return most;
}

std::size_t HullLanes::bytes() const {
    std::size_t total = hulls_.bytes() + partners_.bytes();
    each_group(*this,
               [&](const auto& group) { total += group.faces.bytes() + group.apart.size() * sizeof(HullCandidates); });
    return total;
}

}  // namespace wobble::physics
