#pragma once

#include <wobble/geometry/broad_phase/broad_phase.hpp>
#include <wobble/physics/solver/workers.hpp>

namespace wobble::physics {

// The pairs of boxes that overlap, in an order that depends only on the boxes.
void overlapping_boxes(std::span<const Aabbd> boxes, std::vector<IndexPair>& found);

// With any more that rounding to floats joins.
void nearly_overlapping_boxes(std::span<const Aabbd> boxes, const Workers& workers, std::vector<IndexPair>& found);

}  // namespace wobble::physics
