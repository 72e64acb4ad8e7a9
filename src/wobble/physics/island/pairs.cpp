#include <wobble/physics/island/pairs.hpp>

#include <numeric>
#include <utility>

#include <wobble/geometry/broad_phase/grid.hpp>

namespace wobble::physics {

void overlapping_boxes(std::span<const Aabbd> boxes, std::vector<IndexPair>& found) {
    constexpr std::size_t fewest_for_a_grid = 24;
    found.clear();
    if (boxes.size() < fewest_for_a_grid) {
        for (std::uint32_t a = 0; a < boxes.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
                if (boxes[a].overlaps(boxes[b])) found.push_back({a, b});
            }
        }
        return;
    }
    // Rounding to floats never parts two boxes. Any that it joins are parted again, so the result is the exact one.
    thread_local SparseGrid grid;
    thread_local std::vector<Aabbf> rounded;
    rounded.clear();
    for (const Aabbd& box : boxes)
        rounded.push_back(box.empty() ? Aabbf{} : Aabbf{box.low.as<float>(), box.high.as<float>()});
    grid.find_pairs(rounded, found);
    std::erase_if(found, [&](IndexPair pair) { return !boxes[pair.a].overlaps(boxes[pair.b]); });
}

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
}

bool PairFinder::update(const StepContext& context, const Members& members, std::span<const Aabbd> needed,
                        std::span<const double> room, double time, double until, std::vector<Pair>& pairs,
                        std::vector<Pair>& dropped) {
    const Scenery& scenery = context.scenery;
    // A moving solid's place is known only to the end of the frame.
    stale_ |= until > until_ && !scenery.moving_parts().empty();
    for (std::size_t i = 0; i < needed.size(); ++i) {
        if (filters_[i].collides == Collides::nothing) continue;
        if (boxes_[i].contains(needed[i]) && needed[i].grown(3 * room[i]).contains(boxes_[i])) continue;
        boxes_[i] = needed[i].grown(room[i]);
        stale_ = true;
    }
    if (!std::exchange(stale_, false)) return false;
    until_ = until;

    struct Scratch {
        std::vector<IndexPair> found, by_second;
        std::vector<std::uint32_t> starts, parts;
        std::vector<Pair> fresh;
    };
    thread_local Scratch scratch;
    std::vector<IndexPair>&found = scratch.found, &by_second = scratch.by_second;
    std::vector<std::uint32_t>&starts = scratch.starts, &parts = scratch.parts;
    std::vector<Pair>& fresh = scratch.fresh;
    overlapping_boxes(boxes_, found);
    // Two counting sorts, by the second and then by the first.
    const auto sort_by = [&](std::uint32_t IndexPair::*key, const std::vector<IndexPair>& from,
                             std::vector<IndexPair>& to) {
        starts.assign(members.size() + 2, 0);
        for (const IndexPair& pair : from) ++starts[pair.*key + 2];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        to.resize(from.size());
        for (const IndexPair& pair : from) to[starts[pair.*key + 1]++] = pair;
    };
    sort_by(&IndexPair::b, found, by_second);
    sort_by(&IndexPair::a, by_second, found);

    fresh.clear();
    hull_pairs_.clear();
    auto old = pairs.begin();
    const auto add = [&](const PairId& id, std::uint32_t a, std::uint32_t b) __attribute__((always_inline)) {
        for (; old != pairs.end() && old->id != id && old->id < id; ++old) {
            if (old->room + old->contacts.count > 0) dropped.push_back(*old);
        }
        Pair& pair = old != pairs.end() && old->id == id ? fresh.emplace_back(*old++) : fresh.emplace_back(Pair{id});
        pair.a = a;
        pair.b = b;
    };
    const Aabbd clear_of_walls = open_space(context.model.settings.walls);
    for (std::uint32_t a = 0; a < members.size(); ++a) {
        const BodyId body = members[a].id;
        if (meets_itself_[a]) add({body}, a, a);
        for (const auto [own, b] : std::span(found).subspan(starts[a], starts[a + 1] - starts[a])) {
            if (is_filtered_ &&
                (!filters_[a].meets(filters_[b]) || std::ranges::binary_search(linked_, IndexPair{a, b})))
                continue;
            if (is_set_aside(a, b)) {
                hull_pairs_.push_back({a, b});
            } else {
                add(id_of(members, {a, b}), a, b);
            }
        }
        if (!filters_[a].meets_scenery()) continue;
        parts.clear();
        if (!scenery.parts().empty())
            scenery.query(context.model, boxes_[a], time, until, [&](std::uint32_t part) { parts.push_back(part); });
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
