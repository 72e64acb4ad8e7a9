#pragma once

#include <wobble/geometry/broad_phase/broad_phase.hpp>

namespace wobble {

// Sorts the boxes along the axis on which they are most spread out, and tests those whose shadows on it overlap.
class SweepAndPrune final : public BroadPhase {
public:
    void find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) override;

private:
    std::vector<Entry> entries_;
};

}  // namespace wobble
