#pragma once

#include <bit>
#include <cstring>
#include <map>

#include <wobble/geometry/broad_phase/broad_phase.hpp>
#include <wobble/physics/contact/contact.hpp>

namespace wobble::physics {

// The lane of each pair of members that has one. A pair is filed under its first, which is the lower.
class Partners {
public:
    Partners() = default;
    explicit Partners(std::size_t members) : rows_(members) {}

    bool contains(IndexPair pair) const {
        const Row& row = rows_[pair.a];
        using FourIndices = std::uint32_t __attribute__((vector_size(16)));
        FourIndices low, high;
        std::memcpy(&low, row.others.data(), sizeof low);
        std::memcpy(&high, row.others.data() + slots - 4, sizeof high);
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>((low == pair.b) | (high == pair.b));
        return row.spilled > 0 && spilled_.contains(pair) ? true : (halves[0] | halves[1]) != 0;
    }

    void insert(IndexPair pair, LaneId lane) {
        Row& row = rows_[pair.a];
        const std::size_t slot = row.slot_of(none);
        if (slot == slots) {
            spilled_[pair] = lane;
            ++row.spilled;
            return;
        }
        row.others[slot] = pair.b;
        row.lanes[slot] = lane;
    }

    // It must be there.
    LaneId erase(IndexPair pair) {
        Row& row = rows_[pair.a];
        const std::size_t slot = row.slot_of(pair.b);
        if (slot == slots) {
            --row.spilled;
            return spilled_.extract(pair).mapped();
        }
        row.others[slot] = none;
        return row.lanes[slot];
    }

    // Calls visit(pair, lane) for each, in order.
    template <class Visit>
    void each(Visit visit) const {
        std::vector<std::pair<std::uint32_t, LaneId>> own;
        auto more = spilled_.begin();
        for (std::uint32_t member = 0; member < rows_.size(); ++member) {
            const Row& row = rows_[member];
            own.clear();
            for (std::size_t slot = 0; slot < slots; ++slot) {
                if (row.others[slot] != none) own.emplace_back(row.others[slot], row.lanes[slot]);
            }
            for (std::uint32_t i = 0; i < row.spilled; ++i, ++more) own.emplace_back(more->first.b, more->second);
            std::ranges::sort(own);
            for (const auto& [other, lane] : own) visit(IndexPair{member, other}, lane);
        }
    }

    std::size_t bytes() const { return rows_.size() * sizeof(Row); }

private:
    static constexpr std::size_t slots = 7;   // which fill a cache line
    static constexpr std::uint32_t none = 0;  // never the higher of two

    struct alignas(64) Row {
        std::array<std::uint32_t, slots> others{};
        std::array<LaneId, slots> lanes{};
        std::uint32_t spilled = 0;

        std::size_t slot_of(std::uint32_t other) const {
            std::size_t slot = slots;
#pragma GCC unroll 7
            for (std::size_t i = 0; i < slots; ++i) slot = others[i] == other ? i : slot;
            return slot;
        }
    };

    std::vector<Row> rows_;
    std::map<IndexPair, LaneId> spilled_;  // the pairs of a large body among small ones
};

}  // namespace wobble::physics
