#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <wobble/geometry/aabb.hpp>

namespace wobble::physics {

// Boxes that stay put, halved again and again across their longer side, so that a query looks at few of them.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Aabbd> boxes);

    // Calls visit(index) for each box that overlaps this one, in no useful order.
    template <class Visit>
    void query(const Aabbd& box, Visit visit) const {
        for (std::uint32_t i = 0; i < branches_.size();) {
            const Branch& branch = branches_[i];
            const bool overlaps = branch.bounds.overlaps(box);
            if (overlaps && branch.end == i + 1) visit(branch.index);
            i = overlaps ? i + 1 : branch.end;
        }
    }

private:
    // Each is followed by all that it holds, up to `end`. One that holds nothing is a box.
    struct Branch {
        Aabbd bounds;
        std::uint32_t index = 0, end = 0;
    };

    void grow(std::span<Branch> leaves);

    std::vector<Branch> branches_;
};

}  // namespace wobble::physics
