#include <wobble/physics/island/pairs.hpp>

#include <numeric>
#include <utility>

#include <wobble/geometry/broad_phase/grid.hpp>

namespace wobble::physics {

float overlapping_boxes(std::span<const Aabbd> boxes, std::vector<IndexPair>& found) {
    constexpr std::size_t fewest_for_a_grid = 24;
    found.clear();
    if (boxes.size() < fewest_for_a_grid) {
        for (std::uint32_t a = 0; a < boxes.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
                if (boxes[a].overlaps(boxes[b])) found.push_back({a, b});
            }
        }
        return 0;
    }
    // Rounding to floats never parts two boxes. Any that it joins are parted again, so the result is the exact one.
    thread_local SparseGrid grid;
    thread_local std::vector<Aabbf> rounded;
    rounded.clear();
    for (const Aabbd& box : boxes)
        rounded.push_back(box.empty() ? Aabbf{} : Aabbf{box.low.as<float>(), box.high.as<float>()});
    grid.find_pairs(rounded, found);
    std::erase_if(found, [&](IndexPair pair) { return !boxes[pair.a].overlaps(boxes[pair.b]); });
    return grid.cell_size();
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
        const auto member_at = [&](PointId end) {
            return static_cast<std::uint32_t>(members.find(model.place(end).body));
        };
        const std::uint32_t a = member_at(link.ends[0]), b = member_at(link.ends[1]);
        if (!link.properties.collides) linked_.push_back({std::min(a, b), std::max(a, b)});
    }
    std::ranges::sort(linked_);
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

    thread_local std::vector<IndexPair> found;
    thread_local std::vector<std::uint32_t> starts, partners, parts;
    thread_local std::vector<Pair> fresh;
    grid_cell_ = overlapping_boxes(boxes_, found);
    starts.assign(members.size() + 2, 0);
    for (const IndexPair pair : found) ++starts[pair.a + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    partners.resize(found.size());
    for (const IndexPair pair : found) partners[starts[pair.a + 1]++] = pair.b;

    fresh.clear();
    std::size_t old = 0;
    const auto add = [&](PairId id, std::uint32_t a, std::uint32_t b) {
        for (; old < pairs.size() && pairs[old].id < id; ++old) {
            if (pairs[old].contacts.count > 0) dropped.push_back(pairs[old]);
        }
        const bool kept = old < pairs.size() && pairs[old].id == id;
        fresh.push_back({id, a, b, kept ? pairs[old].contacts : Range{}, kept && pairs[old].overlapped});
        old += kept;
    };
    for (std::uint32_t a = 0; a < members.size(); ++a) {
        const BodyId body = members[a].id;
        if (meets_itself_[a]) add({body}, a, a);
        std::sort(partners.begin() + starts[a], partners.begin() + starts[a + 1]);
        for (const std::uint32_t b : std::span(partners).subspan(starts[a], starts[a + 1] - starts[a])) {
            if (!filters_[a].meets(filters_[b]) || std::ranges::binary_search(linked_, IndexPair{a, b})) continue;
            add({body, PairId::Kind::body, static_cast<std::uint32_t>(members[b].id)}, a, b);
        }
        if (!filters_[a].meets_scenery()) continue;
        parts.clear();
        scenery.query(context.model, boxes_[a], time, until, [&](std::uint32_t part) { parts.push_back(part); });
        std::ranges::sort(parts);
        for (const std::uint32_t part : parts)
            add({body, PairId::Kind::part, static_cast<std::uint32_t>(scenery.parts()[part].id),
                 scenery.parts()[part].index},
                a, part);
        for (std::uint32_t wall = 0; wall < scenery.walls().size(); ++wall) {
            if (scenery.walls()[wall].clearance(boxes_[a]) <= 0) add({body, PairId::Kind::wall, wall}, a, wall);
        }
    }
    dropped.insert(dropped.end(), pairs.begin() + static_cast<std::ptrdiff_t>(old), pairs.end());
    pairs.assign(fresh.begin(), fresh.end());
    return true;
}

}  // namespace wobble::physics
