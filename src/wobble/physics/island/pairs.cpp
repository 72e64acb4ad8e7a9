#include <wobble/physics/island/pairs.hpp>

#include <mutex>
#include <numeric>
#include <utility>

#include <wobble/physics/island/sweeps.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t boxes_per_task = 1024;

}  // namespace

PairFinder::PairFinder(const Model& model, const Members& members) : boxes_(members.size()) {
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        filters_.emplace_back(body);
        const bool guarded = body.can_cross && model.settings.area_guard;
        meets_itself_.push_back(body.properties.collides != Collides::nothing &&
                                (guarded || (body.meets_itself && body.joints.size() > 2)));
    }
    for (const int index : members.links()) {
        const Link& link = model.links[index];
        const std::array<Place, 2> ends{model.place(link.ends[0]), model.place(link.ends[1])};
        const auto keep_apart = [&](int a, int b) {
            if (a < 0 || b < 0) return;
            const auto [low, high] = std::minmax({members.find(a), members.find(b)});
            linked_.push_back({static_cast<std::uint32_t>(low), static_cast<std::uint32_t>(high)});
        };
        if (!link.properties.collides) keep_apart(ends[0].body, ends[1].body);
        if (link.beam == BodyId::none) continue;
        const int beam = index_of(model.bodies, link.beam);
        for (const Place end : ends) {
            keep_apart(end.body, beam);
            // A beam that is fixed at one end may be let into the scenery there.
            filters_[members.find(beam)].immobile |= !end || model.point(end).held;
        }
    }
    std::ranges::sort(linked_);
    is_filtered_ = !linked_.empty() || !std::ranges::all_of(filters_, [](const Filter& own) { return own.meets(own); });
    set_aside({});
}

void PairFinder::set_aside(std::vector<HullKind> kinds) {
    kinds_ = std::move(kinds);
    sets_all_aside_ = !kinds_.empty() && !is_filtered_ &&
                      std::ranges::all_of(kinds_, [&](HullKind kind) { return meet_in_a_lane(kind, kinds_[0]); });
    singles_.clear();
    for (std::uint32_t member = 0; member < filters_.size(); ++member) {
        if (filters_[member].collides != Collides::nothing && !is_hull(member)) singles_.push_back(member);
    }
}

// Those that are not set aside go to `found`, in order, and `starts` says where each member's begin.
void PairFinder::list_bodies(const Workers& workers, std::vector<IndexPair>& found,
                             std::vector<std::uint32_t>& starts) {
    nearly_overlapping_boxes(boxes_, workers, hull_pairs_);
    found.clear();
    if (!sets_all_aside_)
        std::erase_if(hull_pairs_, [&](IndexPair pair) {
            if (is_filtered_ &&
                (!filters_[pair.a].meets(filters_[pair.b]) || std::ranges::binary_search(linked_, pair)))
                return true;
            if (is_set_aside(pair.a, pair.b)) return false;
            if (boxes_[pair.a].overlaps(boxes_[pair.b])) found.push_back(pair);
            return true;
        });
    // Two counting sorts, by the second and then by the first.
    const auto sort_by = [&](std::uint32_t IndexPair::*key, const std::vector<IndexPair>& from,
                             std::vector<IndexPair>& to) {
        starts.assign(boxes_.size() + 2, 0);
        if (from.empty()) return to.clear();
        for (const IndexPair& pair : from) ++starts[pair.*key + 2];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        to.resize(from.size());
        for (const IndexPair& pair : from) to[starts[pair.*key + 1]++] = pair;
    };
    thread_local std::vector<IndexPair> by_second;
    sort_by(&IndexPair::b, found, by_second);
    sort_by(&IndexPair::a, by_second, found);
}

void PairFinder::fit_boxes(const Workers& workers, std::span<const Need<double>> needs, bool is_exact, Hulls* hulls,
                           Fit<double> of_hulls) {
    Fit<double> all = of_hulls;
    std::mutex mutex;
    workers.for_runs(needs.size(), boxes_per_task, [&](std::size_t begin, std::size_t end) {
        Fit<double> own;
        for (std::size_t i = begin; i < end; ++i) own += needs[i].fit(boxes_[singles_[i]]);
        const std::lock_guard lock(mutex);
        all += own;
    });
    const double few = is_exact ? 0 : static_cast<double>(boxes_.size()) / 8;
    if (all.escaped == 0 && all.loose <= few) return;
    // All get their room back, or in a pile that creeps, one after another would leave.
    const bool follow_courses = all.fast <= few;
    workers.for_runs(needs.size(), boxes_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) boxes_[singles_[i]] = needs[i].new_box(follow_courses);
    });
    if (hulls != nullptr) hulls->refit(boxes_, follow_courses, workers);
    stale_ = true;
}

bool PairFinder::update(const StepContext& context, const Members& members, const Lookahead& ahead,
                        std::vector<Pair>& pairs, std::vector<Pair>& dropped) {
    const Scenery& scenery = context.scenery;
    // A moving solid's place is known only to the end of the frame.
    stale_ |= ahead.frame_end > until_ && !scenery.moving_parts().empty();
    if (!std::exchange(stale_, false)) return false;
    until_ = ahead.frame_end;

    struct Scratch {
        std::vector<IndexPair> found;
        std::vector<std::uint32_t> starts, parts;
        std::vector<Pair> fresh;
        std::vector<std::uint8_t> is_listed;
    };
    thread_local Scratch scratch;
    std::vector<IndexPair>& found = scratch.found;
    std::vector<std::uint32_t>&starts = scratch.starts, &parts = scratch.parts;
    std::vector<Pair>& fresh = scratch.fresh;
    list_bodies(context.workers, found, starts);
    const Sweeps sweeps(context, boxes_, ahead);

    fresh.clear();
    auto old = pairs.begin();
    const auto add = [&](const PairId& id, std::uint32_t a, std::uint32_t b) __attribute__((always_inline)) {
        for (; old != pairs.end() && old->id != id && old->id < id; ++old) {
            if (old->room + old->contacts.count > 0) dropped.push_back(*old);
        }
        Pair& pair = old != pairs.end() && old->id == id ? fresh.emplace_back(*old++) : fresh.emplace_back(Pair{id});
        pair.a = a;
        pair.b = b;
    };
    // In a pile of hulls, few members have anything to list.
    const Aabbd clear_of_walls = open_space(context.model.settings.walls);
    scratch.is_listed.resize(members.size());
    context.workers.for_runs(
        members.size(), boxes_per_task, [&, is_listed = scratch.is_listed.data()](std::size_t begin, std::size_t end) {
            for (std::size_t a = begin; a < end; ++a) {
                bool has_any = meets_itself_[a] || starts[a] < starts[a + 1] || !clear_of_walls.contains(boxes_[a]);
                const auto note = [&](std::uint32_t) { has_any = true; };
                if (!has_any) scenery.query_still(boxes_[a], note), sweeps.query(boxes_[a], note);
                is_listed[a] = has_any;
            }
        });
    const std::span<const std::uint8_t> is_listed = scratch.is_listed;
    for (std::uint32_t a = 0; a < members.size(); ++a) {
        if (is_listed[a] == 0) continue;
        const BodyId body = members[a].id;
        if (meets_itself_[a]) add({body}, a, a);
        for (std::uint32_t i = starts[a]; i < starts[a + 1]; ++i) add(id_of(members, found[i]), a, found[i].b);
        if (!filters_[a].meets_scenery()) continue;
        parts.clear();
        const auto list = [&](std::uint32_t part) { parts.push_back(part); };
        scenery.query_still(boxes_[a], list);
        sweeps.query(boxes_[a], list);
        if (parts.size() > 1) std::ranges::sort(parts);
        for (const std::uint32_t part : parts)
            add({body, PairId::Kind::part, static_cast<std::uint32_t>(scenery.parts()[part].id),
                 scenery.parts()[part].index},
                a, part);
        if (clear_of_walls.contains(boxes_[a])) continue;
        for (std::uint32_t wall = 0; wall < scenery.walls().size(); ++wall) {
            if (scenery.walls()[wall].clearance(boxes_[a]) <= 0) add({body, PairId::Kind::wall, wall}, a, wall);
        }
    }
    dropped.insert(dropped.end(), old, pairs.end());
    // Only a large island takes the list itself, or a small one could be left holding a large one's memory.
    if (fresh.size() > 1024) {
        pairs.swap(fresh);
    } else {
        pairs.assign(fresh.begin(), fresh.end());
    }
    return true;
}

}  // namespace wobble::physics
