#include <wobble/geometry/broad_phase/sweep_and_prune.hpp>

#include <algorithm>
#include <tuple>

namespace wobble {

void SweepAndPrune::find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) {
    begin(boxes, entries_, pairs);
    const Vec2f spread = bounds_of_centres(entries_).size();
    float Vec2f::*const axis = spread.x >= spread.y ? &Vec2f::x : &Vec2f::y;
    std::sort(entries_.begin(), entries_.end(), [axis](const Entry& a, const Entry& b) {
        return std::tie(a.box.low.*axis, a.index) < std::tie(b.box.low.*axis, b.index);
    });
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        const auto starts_within = [&](const Entry& other) { return other.box.low.*axis <= entry->box.high.*axis; };
        test_against(*entry, {entry + 1, std::partition_point(entry + 1, entries_.end(), starts_within)}, pairs);
    }
}

}  // namespace wobble
