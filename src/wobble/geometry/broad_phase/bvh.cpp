#include <wobble/geometry/broad_phase/bvh.hpp>

#include <algorithm>

namespace wobble {

void Bvh::find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) {
    begin(boxes, entries_, pairs);
    nodes_.clear();
    build(0, static_cast<std::uint32_t>(entries_.size()));
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].second_child == 0) {
            test_among(entries_of(nodes_[node]), pairs);
        } else {
            pair_branches(node + 1, nodes_[node].second_child, pairs);
        }
    }
}

std::uint32_t Bvh::build(std::uint32_t first, std::uint32_t count) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    Node node{{}, first, count, 0};
    nodes_.push_back(node);
    const std::span<Entry> entries = entries_of(node);
    if (count <= leaf_size_) {
        for (const Entry& entry : entries) node.bounds.include(entry.box);
    } else {
        const Vec2f spread = bounds_of_centres(entries).size();
        float Vec2f::*const axis = spread.x >= spread.y ? &Vec2f::x : &Vec2f::y;
        std::nth_element(entries.begin(), entries.begin() + count / 2, entries.end(),
                         [axis](const Entry& a, const Entry& b) { return a.box.low.*axis < b.box.low.*axis; });
        build(first, count / 2);
        node.second_child = build(first + count / 2, count - count / 2);
        node.bounds = nodes_[index + 1].bounds;
        node.bounds.include(nodes_[node.second_child].bounds);
    }
    nodes_[index] = node;
    return index;
}

void Bvh::pair_branches(std::uint32_t a, std::uint32_t b, std::vector<IndexPair>& pairs) {
    ++tested_;
    if (!nodes_[a].bounds.overlaps(nodes_[b].bounds)) return;
    if (nodes_[a].count < nodes_[b].count) std::swap(a, b);
    if (nodes_[a].second_child != 0) {
        pair_branches(a + 1, b, pairs);
        pair_branches(nodes_[a].second_child, b, pairs);
        return;
    }
    for (const Entry& entry : entries_of(nodes_[a])) {
        ++tested_;
        if (entry.box.overlaps(nodes_[b].bounds)) test_against(entry, entries_of(nodes_[b]), pairs);
    }
}

}  // namespace wobble
