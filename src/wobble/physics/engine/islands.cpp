#include <wobble/physics/engine/islands.hpp>

#include <utility>

#include <wobble/physics/model/couplings.hpp>
#include <wobble/physics/model/disjoint_sets.hpp>

namespace wobble::physics {
namespace {

// How often an island is checked for having fallen apart. For a large one that takes as long as a step. What a
// churning pile throws out soon comes back, and the pile would be built afresh each time.
constexpr int frames_between_splits = 6, frames_between_large_splits = 60, frames_between_churning_splits = 600;

// A knock may bring more bodies within reach, which may be faster still.
constexpr int most_rounds = 4;

// An island, or a loose body.
struct Unit {
    int slot = -1, body = -1;
    std::size_t size = 1;
    Aabbd reach;
    double knock = 0, fastest = 0;
    bool asleep = false, relaxed = false;
};

// Works out which units may meet in the next frame.
class Meetings {
public:
    Meetings(const Model& model, const Islands& islands) : model_(model), islands_(islands) {
        islands.for_each([&](const Island& island, int slot) {
            units_.push_back({slot, -1, island.members().size(), island.reach(), island.knock(), island.fastest(),
                              island.is_asleep(), island.is_relaxed()});
        });
        for (int index = 0; islands.has_loose() && index < std::ssize(model.bodies); ++index) {
            const Body& body = model.bodies[index];
            if (body.island < 0)
                units_.push_back({-1, index, 1, reach_of(body, model.settings, 0), 0, top_speed(body)});
        }
        groups_.reset(units_.size());
        if (islands.has_loose()) join_linked();
        for (int round = 0; round < most_rounds && units_.size() > 1; ++round) {
            join_near();
            if (!any_joined_ || !spread_knocks()) break;
        }
    }

    const std::vector<Unit>& units() const { return units_; }
    bool any_joined() const { return any_joined_; }
    int group_of(std::size_t unit) { return groups_.find(static_cast<int>(unit)); }

    template <class Visit>
    void each_body(const Unit& unit, Visit visit) const {
        if (unit.slot < 0) return visit(unit.body);
        for (const Member& member : islands_[unit.slot].members().all()) visit(member.body);
    }

private:
    void join(int a, int b) {
        any_joined_ |= a != b;
        groups_.join(a, b);
    }

    void join_linked() {
        std::vector<int> unit_of(model_.bodies.size());
        for (int i = 0; i < std::ssize(units_); ++i) each_body(units_[i], [&](int body) { unit_of[body] = i; });
        const auto join_units = [&](int a, int b) { join(unit_of[a], unit_of[b]); };
        for (const Link& link : model_.links) join_bodies(model_, link, join_units);
        for (const Force& force : model_.forces) {
            if (couples(model_, force.definition)) join_bodies(model_, force.definition, join_units);
        }
        // Everything depends on a point that attracts it.
        const CentralForce& central = model_.settings.central;
        for (int i = 0; central.strength != 0 && model_.place(central.point) && i < std::ssize(units_); ++i) join(0, i);
    }

    // Units' boxes are compared first, and then those bodies of each that lie where it overlaps another.
    void join_near() {
        thread_local std::vector<Aabbd> boxes, contested;
        thread_local std::vector<IndexPair> pairs;
        thread_local std::vector<std::pair<int, int>> owners;  // unit, body
        const auto matters = [&](int a, int b) {
            return !(units_[a].asleep && units_[b].asleep) && groups_.find(a) != groups_.find(b);
        };
        boxes.clear();
        for (const Unit& unit : units_) boxes.push_back(unit.reach);
        overlapping_boxes(boxes, pairs);
        if (pairs.empty()) return;
        contested.assign(units_.size(), {});
        for (const auto [a, b] : pairs) {
            if (!matters(static_cast<int>(a), static_cast<int>(b))) continue;
            contested[a].include(boxes[b]);
            contested[b].include(boxes[a]);
        }
        boxes.clear();
        owners.clear();
        for (int i = 0; i < std::ssize(units_); ++i) {
            if (contested[i].empty()) continue;
            each_body(units_[i], [&](int body) {
                const Aabbd box = reach_of(model_.bodies[body], model_.settings, units_[i].knock);
                if (!box.overlaps(contested[i])) return;
                boxes.push_back(box);
                owners.emplace_back(i, body);
            });
        }
        overlapping_boxes(boxes, pairs);
        for (const auto [a, b] : pairs) {
            if (matters(owners[a].first, owners[b].first) &&
                Filter(model_.bodies[owners[a].second]).meets(Filter(model_.bodies[owners[b].second])))
                join(owners[a].first, owners[b].first);
        }
    }

    // Any body of a small group may be knocked on by the fastest. True if that lets any reach further.
    bool spread_knocks() {
        std::vector<Unit> totals(units_.size(), {.size = 0});
        for (std::size_t i = 0; i < units_.size(); ++i) {
            Unit& total = totals[group_of(i)];
            total.size += units_[i].size;
            total.fastest = std::max(total.fastest, units_[i].fastest);
            total.relaxed |= units_[i].relaxed;
        }
        bool reaches_further = false;
        for (std::size_t i = 0; i < units_.size(); ++i) {
            const Unit& total = totals[group_of(i)];
            Unit& unit = units_[i];
            if (total.size == unit.size || total.size > most_exact_bodies || total.relaxed || unit.reach.empty())
                continue;
            if (total.fastest <= unit.knock && !unit.asleep) continue;
            unit.reach = unit.reach.grown(std::max(total.fastest - unit.knock, 0.0) / model_.settings.rate);
            unit.knock = std::max(unit.knock, total.fastest);
            unit.asleep = false;
            reaches_further = true;
        }
        return reaches_further;
    }

    const Model& model_;
    const Islands& islands_;
    std::vector<Unit> units_;
    DisjointSets groups_;
    bool any_joined_ = false;
};

}  // namespace

void Islands::dissolve(Model& model, int slot) {
    slots_[slot]->bequeath(model, left_over_);
    for (const Member& member : slots_[slot]->members().all()) model.bodies[member.body].island = -1;
    slots_[slot].reset();
    free_slots_.push_back(slot);
    has_loose_ = true;
}

bool Islands::regroup(Model& model) {
    if (model.frame % frames_between_splits == 0) {
        for_each([&](const Island& island, int slot) {
            const int period = island.is_churning() ? frames_between_churning_splits : frames_between_large_splits;
            const bool is_due = !island.is_relaxed() || model.frame % period == 0;
            if (is_due && !island.is_asleep() && island.has_parted(model)) dissolve(model, slot);
        });
    }
    if (!has_loose_ && slots_.size() - free_slots_.size() < 2) return false;
    Meetings meetings(model, *this);
    if (!has_loose_ && !meetings.any_joined()) return false;

    const std::vector<Unit>& units = meetings.units();
    std::vector<int> units_in(units.size()), group_of(model.bodies.size(), -1);
    for (std::size_t i = 0; i < units.size(); ++i) ++units_in[meetings.group_of(i)];
    for (std::size_t i = 0; i < units.size(); ++i) {
        const int group = meetings.group_of(i);
        if (units[i].slot >= 0 && units_in[group] == 1) continue;
        meetings.each_body(units[i], [&](int body) { group_of[body] = group; });
        if (units[i].slot >= 0) dissolve(model, units[i].slot);
    }
    gather(model, group_of);
    return true;
}

// `group_of`: for each loose body, a number below the count of bodies that its new island's others share.
void Islands::gather(Model& model, std::span<const int> group_of) {
    struct Group {
        std::vector<int> bodies, links;
        Inheritance inheritance;
    };
    std::vector<Group> groups;
    std::vector<int> index_of_group(group_of.size(), -1);
    for (int body = 0; body < std::ssize(group_of); ++body) {
        if (group_of[body] < 0) continue;
        int& index = index_of_group[group_of[body]];
        if (index < 0) index = static_cast<int>(groups.size()), groups.emplace_back();
        groups[index].bodies.push_back(body);
    }
    const auto group_with = [&](int body) {
        return body < 0 || group_of[body] < 0 ? nullptr : &groups[index_of_group[group_of[body]]];
    };
    for (int link = 0; link < std::ssize(model.links); ++link) {
        if (Group* group = group_with(body_of(model, model.links[link]))) group->links.push_back(link);
    }

    std::ranges::sort(left_over_.contacts.pairs, {}, &Pair::id);
    std::ranges::sort(left_over_.rebounds, {}, &Rebound::id);
    std::ranges::stable_sort(left_over_.guards, {}, &GuardLoad::body);
    auto heir_of = [&, last = BodyId::none, heir = static_cast<Group*>(nullptr)](BodyId id) mutable {
        if (std::exchange(last, id) != id) heir = group_with(index_of(model.bodies, id));
        return heir;
    };
    for (Pair pair : left_over_.contacts.pairs) {
        Group* const heir = heir_of(pair.id.body);
        if (heir == nullptr) continue;
        ContactCache& cache = heir->inheritance.contacts;
        const std::span contacts = left_over_.contacts.of(pair);
        pair.contacts.first = static_cast<std::uint32_t>(cache.contacts.size());
        cache.pairs.push_back(pair);
        cache.contacts.insert(cache.contacts.end(), contacts.begin(), contacts.end());
    }
    for (const GuardLoad& load : left_over_.guards) {
        if (Group* heir = heir_of(load.body)) heir->inheritance.guards.push_back(load);
    }
    for (const Rebound& rebound : left_over_.rebounds) {
        if (Group* heir = heir_of(rebound.id.body)) {
            heir->inheritance.rebounds.push_back(rebound);
        } else {
            model.dissipated += rebound.escrow;
        }
    }
    left_over_ = {};

    for (Group& group : groups) {
        if (free_slots_.empty()) free_slots_.push_back(static_cast<int>(slots_.size())), slots_.emplace_back();
        const int slot = free_slots_.back();
        free_slots_.pop_back();
        slots_[slot].emplace(model, group.bodies, group.links, std::move(group.inheritance));
        for (const int body : group.bodies) model.bodies[body].island = slot;
    }
    has_loose_ = false;
}

double Islands::escrow() const {
    double total = 0;
    for (const Rebound& rebound : left_over_.rebounds) total += rebound.escrow;
    for_each([&](const Island& island, int) { total += island.escrow(); });
    return total;
}

}  // namespace wobble::physics
