#pragma once

#include <wobble/geometry/broad_phase/broad_phase.hpp>

namespace wobble {

// A bounding volume hierarchy: halves the boxes again and again across their longer side, then tests the tree against
// itself, leaving out any two branches whose bounds are apart.
class Bvh final : public BroadPhase {
public:
    struct Node {
        Aabbf bounds;
        std::uint32_t first, count;  // of its boxes
        std::uint32_t second_child;  // 0 in a leaf; the first child is the next node
    };

    explicit Bvh(std::size_t leaf_size = 6) : leaf_size_(std::max<std::size_t>(leaf_size, 1)) {}

    void find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) override;

    // The tree of the last call, root first.
    std::span<const Node> nodes() const { return nodes_; }

private:
    std::span<Entry> entries_of(const Node& node) { return std::span(entries_).subspan(node.first, node.count); }
    std::uint32_t build(std::uint32_t first, std::uint32_t count);
    void pair_branches(std::uint32_t a, std::uint32_t b, std::vector<IndexPair>& pairs);

    std::size_t leaf_size_;
    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
};

}  // namespace wobble
