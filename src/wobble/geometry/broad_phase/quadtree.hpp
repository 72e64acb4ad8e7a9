#pragma once

#include <wobble/geometry/broad_phase/broad_phase.hpp>

namespace wobble {

// Quarters space until few boxes are left in each cell. A box stays in the smallest cell that holds all of it, and
// visits the cells below that it touches.
class Quadtree final : public BroadPhase {
public:
    explicit Quadtree(std::size_t leaf_size = 12) : leaf_size_(leaf_size) {}

    void find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) override;

    // The cells that the last call quartered.
    std::span<const Aabbf> cells() const { return cells_; }

private:
    void descend(const Aabbf& cell, std::span<Entry> inside, std::size_t first_visitor, int depth,
                 std::vector<IndexPair>& pairs);

    std::size_t leaf_size_;
    std::vector<Entry> entries_;
    std::vector<Entry> visitors_;  // a stack, with a run for each cell on the way down
    std::vector<Aabbf> cells_;
};

}  // namespace wobble
