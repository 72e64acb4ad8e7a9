#pragma once

#include <wobble/geometry/broad_phase/broad_phase.hpp>

namespace wobble {

// Tries every pair: the measure of the others.
class BruteForce final : public BroadPhase {
public:
    void find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) override {
        begin(boxes, entries_, pairs);
        test_among(entries_, pairs);
    }

private:
    std::vector<Entry> entries_;
};

}  // namespace wobble
