#include <wobble/physics/contact/box_tree.hpp>

#include <utility>

namespace wobble::physics {

BoxTree::BoxTree(std::span<const Aabbd> boxes) {
    std::vector<Branch> leaves;
    leaves.reserve(boxes.size());
    branches_.reserve(2 * boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) leaves.push_back({boxes[i], i});
    if (!leaves.empty()) grow(leaves);
}

void BoxTree::grow(std::span<Branch> leaves) {
    const std::size_t own = branches_.size();
    branches_.push_back(leaves[0]);
    if (leaves.size() > 1) {
        Aabbd centres;
        for (const Branch& leaf : leaves) {
            branches_[own].bounds.include(leaf.bounds);
            centres.include(leaf.bounds.centre());
        }
        const bool wide = centres.size().x > centres.size().y;
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(
            leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
            [&](const Branch& leaf) { return wide ? leaf.bounds.centre().x : leaf.bounds.centre().y; });
        grow(leaves.first(half));
        grow(leaves.subspan(half));
    }
    branches_[own].end = static_cast<std::uint32_t>(branches_.size());
}

}  // namespace wobble::physics
