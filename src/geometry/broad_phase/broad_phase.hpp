#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <wobble/geometry/aabb.hpp>

namespace wobble {

struct IndexPair {
    std::uint32_t a, b;  // a < b

    friend constexpr auto operator<=>(IndexPair, IndexPair) = default;
};

// Finds which of many boxes overlap or touch, without trying every pair. An object keeps only working memory.
class BroadPhase {
public:
    virtual ~BroadPhase() = default;

    // Replaces the contents of `pairs`. Each pair comes once, in an order that depends only on `boxes`.
    // A box that is empty, or has a NaN, pairs with nothing.
    virtual void find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) = 0;

    // How many pairs of boxes the last call compared.
    std::size_t pairs_tested() const { return tested_; }

protected:
    static bool takes_part(const Aabbf& box) { return box.size().x >= 0 && box.size().y >= 0; }
    static IndexPair ordered(std::uint32_t i, std::uint32_t j) { return {std::min(i, j), std::max(i, j)}; }

    std::size_t tested_ = 0;
};

}  // namespace wobble
