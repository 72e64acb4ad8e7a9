#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <wobble/geometry/broad_phase/broad_phase.hpp>

namespace wobble {

// A hashed grid with no bounds. Boxes are sorted by size into levels a factor of four apart, each with cells as large
// as its largest box. A box is filed under the one cell that holds its low corner, so that all it can touch in its own
// level is in the cells next to that.
class SparseGrid final : public BroadPhase {
public:
    void find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) override;

    // The side of the cells that held boxes of the usual size in the last call. Cells line up with the origin.
    float cell_size() const { return levels_[usual_level].cell; }

private:
    static constexpr int level_count = 16, usual_level = 4;
    static constexpr std::uint32_t chunk = 8;  // boxes that are tested at once

    // The cell in column x and row y has slot x + y * stride, wrapped. So a run of cells in a row is a run of boxes
    // in memory, and a stride of the golden section of the table keeps rows apart, whatever the shape of the scene.
    struct Level {
        float cell = 0;
        double per_cell = 0;
        std::uint32_t count = 0, first = 0;  // of its boxes, once sorted
        std::uint32_t first_slot = 0, slots = 0, stride = 0;

        std::int64_t cell_of(double coordinate) const;
        std::uint32_t slot(std::int64_t column, std::int64_t row) const;
        bool keeps_apart(double columns, double rows) const;
    };

    void choose_levels(std::span<const Aabbf> boxes);
    void sort_into_slots(std::span<const Aabbf> boxes);
    void pair_within(Level level);
    void pair_between(const Level& fine, const Level& coarse);
    // These take the count of pairs found and return the new one, so that it stays in a register.
    std::size_t meet_level(std::size_t found, std::uint32_t box, const Level& level);
    std::size_t meet_slots(std::size_t found, std::uint32_t box, const Level& level, std::uint32_t slot,
                           std::uint32_t slots);
    std::size_t meet_run(std::size_t found, std::uint32_t box, std::uint32_t begin, std::uint32_t end);
    Aabbf sorted(std::uint32_t box) const { return {{left_[box], bottom_[box]}, {right_[box], top_[box]}}; }

    std::array<Level, level_count> levels_;
    std::vector<std::uint8_t> level_of_;                    // by input index
    std::vector<std::uint32_t> slot_of_;                    // by input index
    std::vector<std::uint32_t> slot_start_;                 // where each slot's boxes begin
    std::vector<float> left_, bottom_, right_, top_;        // of the boxes, sorted by level and then by slot
    std::vector<std::uint32_t> input_index_, sorted_slot_;  // likewise
    std::vector<std::uint32_t> firsts_, seconds_;           // of each pair, among the sorted boxes; and room for more
    std::size_t found_count_ = 0;
};

}  // namespace wobble
