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

constexpr IndexPair ordered(std::uint32_t i, std::uint32_t j) { return {std::min(i, j), std::max(i, j)}; }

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
    struct Entry {
        Aabbf box;
        std::uint32_t index;
    };

    static bool takes_part(const Aabbf& box) { return box.size().x >= 0 && box.size().y >= 0; }
    // Finite even where the box is not.
    static Vec2f centre_of(const Entry& entry) {
        constexpr Vec2f far{1e30f, 1e30f};
        return (min_each(max_each(entry.box.low, -far), far) + min_each(max_each(entry.box.high, -far), far)) / 2;
    }
    static Aabbf bounds_of_centres(std::span<const Entry> entries) {
        Aabbf centres;
        for (const Entry& entry : entries) centres.include(centre_of(entry));
        return centres;
    }

    // Clears the results and lists the boxes that take part.
    void begin(std::span<const Aabbf> boxes, std::vector<Entry>& entries, std::vector<IndexPair>& pairs) {
        tested_ = 0;
        pairs.clear();
        entries.clear();
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            if (takes_part(boxes[i])) entries.push_back({boxes[i], i});
        }
    }
    void test_against(const Entry& entry, std::span<const Entry> others, std::vector<IndexPair>& pairs) {
        tested_ += others.size();
        for (const Entry& other : others) {
            if (entry.box.overlaps(other.box)) pairs.push_back(ordered(entry.index, other.index));
        }
    }
    void test_among(std::span<const Entry> entries, std::vector<IndexPair>& pairs) {
        for (std::size_t i = 0; i < entries.size(); ++i) test_against(entries[i], entries.subspan(i + 1), pairs);
    }

    std::size_t tested_ = 0;
};

}  // namespace wobble
