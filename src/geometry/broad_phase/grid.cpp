#include <wobble/geometry/broad_phase/grid.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace wobble {
namespace {

constexpr std::uint8_t no_level = 0xff;
constexpr float float_max = std::numeric_limits<float>::max();

float extent(const Aabbf& box) { return std::max(box.size().x, box.size().y); }

// The median of a sample, taken at golden-ratio steps so that no pattern in the input can line up with it.
float usual_extent(std::span<const Aabbf> boxes) {
    std::array<float, 63> sample;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < std::min(sample.size(), boxes.size()); ++i) {
        const std::uint64_t fraction = std::uint32_t{i * 0x9e3779b9};
        const float size = extent(boxes[boxes.size() <= sample.size() ? i : fraction * boxes.size() >> 32]);
        if (size > 1e-30f && size < 1e30f) sample[count++] = size;
    }
    if (count == 0) return 1;
    std::nth_element(sample.begin(), sample.begin() + count / 2, sample.begin() + count);
    return sample[count / 2];
}

// About 2^23 log2(x), plus a constant.
int log_bits(float x) { return std::bit_cast<int>(x) & std::numeric_limits<int>::max(); }

}  // namespace

inline std::int64_t SparseGrid::Level::cell_of(double coordinate) const {
    constexpr double reach = 0x1p40;  // adding this lets truncation round down, at a cost of 2^-12 of a cell
    const double cells = std::min(std::max(coordinate, -double{float_max}), double{float_max}) * per_cell;
    return static_cast<std::int64_t>(std::min(std::max(cells, -reach), reach) + reach);
}

inline std::uint32_t SparseGrid::Level::slot(std::int64_t column, std::int64_t row) const {
    return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * stride) & (slots - 1);
}

void SparseGrid::choose_levels(std::span<const Aabbf> boxes) {
    const float usual = usual_extent(boxes);
    const int usual_from = log_bits(usual * 0.4f);  // the usual level takes from 0.4 to 1.6 times the median
    levels_ = {};
    level_of_.resize(boxes.size());
    std::uint32_t usual_count = 0;  // kept apart from the array, where each box would wait for the last one's store
    float usual_cell = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const float size = extent(boxes[i]);
        const int level = std::clamp(usual_level + ((log_bits(size) - usual_from) >> 24), 0, level_count - 1);
        if (!takes_part(boxes[i])) {
            level_of_[i] = no_level;
            continue;
        }
        level_of_[i] = static_cast<std::uint8_t>(level);
        if (level == usual_level) {
            ++usual_count;
            usual_cell = std::max(usual_cell, size);
        } else {
            ++levels_[level].count;
            levels_[level].cell = std::max(levels_[level].cell, size);
        }
    }
    levels_[usual_level].count = usual_count;
    levels_[usual_level].cell = usual_count > 0 ? usual_cell : usual;

    std::uint32_t first = 0, first_slot = 0;
    for (Level& level : levels_) {
        if (level.count == 0) continue;
        level.cell = std::max(level.cell, usual / 1024) * 1.001f;  // the margin covers rounding
        level.per_cell = 1.0 / level.cell;
        level.slots = std::bit_ceil(std::max(2 * level.count, 16u));
        level.stride = static_cast<std::uint32_t>(level.slots * 0.3819660112501051) | 1;
        level.first = first;
        level.first_slot = first_slot;
        first += level.count;
        first_slot += level.slots;
    }
    sorted_.resize(first);
    input_index_.resize(first);
    slot_start_.assign(first_slot + 2, 0);
}

// A counting sort. Counts go two places up, so that filling the slots leaves each one's start in its own place.
void SparseGrid::sort_into_slots(std::span<const Aabbf> boxes) {
    slot_of_.resize(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (level_of_[i] == no_level) continue;
        const Level& level = levels_[level_of_[i]];
        slot_of_[i] = level.first_slot + level.slot(level.cell_of(boxes[i].low.x), level.cell_of(boxes[i].low.y));
        ++slot_start_[slot_of_[i] + 2];
    }
    std::partial_sum(slot_start_.begin(), slot_start_.end(), slot_start_.begin());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (level_of_[i] == no_level) continue;
        const std::uint32_t place = slot_start_[slot_of_[i] + 1]++;
        sorted_[place] = boxes[i];
        input_index_[place] = i;
    }
}

// Writes every candidate and keeps those that overlap, since a branch here would be mispredicted half the time.
inline void SparseGrid::test_run(std::uint32_t box, std::uint32_t begin, std::uint32_t end) {
    if (found_.size() < found_count_ + (end - begin)) found_.resize(2 * (found_count_ + (end - begin)));
    const Aabbf a = sorted_[box];
    IndexPair* out = found_.data() + found_count_;
    for (std::uint32_t other = begin; other < end; ++other) {
        const Aabbf& b = sorted_[other];
        *out = {box, other};
        out +=
            int{a.low.x <= b.high.x} & int{b.low.x <= a.high.x} & int{a.low.y <= b.high.y} & int{b.low.y <= a.high.y};
    }
    found_count_ = out - found_.data();
    tested_ += end - begin;
}

inline void SparseGrid::test_slots(std::uint32_t box, const Level& level, std::uint32_t slot, std::uint32_t slots) {
    const std::uint32_t* start = slot_start_.data() + level.first_slot;
    test_run(box, start[slot], start[std::min(slot + slots, level.slots)]);
    if (slot + slots > level.slots) test_run(box, start[0], start[slot + slots - level.slots]);
}

// Each box meets the rest of its cell, the cell to the right and the three above; the other four meet it.
void SparseGrid::pair_within(const Level& level) {
    const std::uint32_t* start = slot_start_.data() + level.first_slot;
    for (std::uint32_t box = level.first; box < level.first + level.count; ++box) {
        const std::uint32_t slot = slot_of_[input_index_[box]] - level.first_slot;
        test_run(box, box + 1, start[std::min(slot + 2, level.slots)]);
        if (slot + 1 == level.slots) test_slots(box, level, 0, 1);
        test_slots(box, level, (slot + level.stride - 1) & (level.slots - 1), 3);
    }
}

void SparseGrid::pair_with_level(std::uint32_t box, const Level& level) {
    const Aabbf& area = sorted_[box];
    const std::int64_t left = level.cell_of(double{area.low.x} - level.cell);
    const std::int64_t bottom = level.cell_of(double{area.low.y} - level.cell);
    const std::int64_t columns = level.cell_of(area.high.x) - left + 1, top = level.cell_of(area.high.y);
    if (static_cast<double>(columns + 4) * static_cast<double>(top - bottom + 1) >= 2.0 * level.count) {
        return test_run(box, level.first, level.first + level.count);
    }
    for (std::int64_t row = bottom; row <= top; ++row) {
        const std::size_t before = found_count_;
        test_slots(box, level, level.slot(left, row), static_cast<std::uint32_t>(columns));
        // Two rows may share slots, and a pair counts only in its own.
        const auto elsewhere = [&](IndexPair pair) { return level.cell_of(sorted_[pair.b].low.y) != row; };
        found_count_ =
            std::remove_if(found_.begin() + before, found_.begin() + found_count_, elsewhere) - found_.begin();
    }
}

// Either level can look the other up, so the one with less to do does.
void SparseGrid::pair_between(const Level& fine, const Level& coarse) {
    constexpr double cost_of_looking_up = 20;  // in box tests
    double cost_of_looking_down = 0;
    for (std::uint32_t box = coarse.first; box < coarse.first + coarse.count; ++box) {
        const Vec2d cells = sorted_[box].size().as<double>() * fine.per_cell;
        cost_of_looking_down += std::min<double>(fine.count, (cells.x / 2 + 8) * (cells.y + 2));
    }
    const bool down = cost_of_looking_down < cost_of_looking_up * fine.count;
    const Level &asking = down ? coarse : fine, &asked = down ? fine : coarse;
    for (std::uint32_t box = asking.first; box < asking.first + asking.count; ++box) pair_with_level(box, asked);
}

void SparseGrid::find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) {
    tested_ = found_count_ = 0;
    choose_levels(boxes);
    sort_into_slots(boxes);
    for (int fine = 0; fine < level_count; ++fine) {
        if (levels_[fine].count == 0) continue;
        pair_within(levels_[fine]);
        for (int coarse = fine + 1; coarse < level_count; ++coarse) {
            if (levels_[coarse].count > 0) pair_between(levels_[fine], levels_[coarse]);
        }
    }
    pairs.resize(found_count_);
    for (std::size_t i = 0; i < found_count_; ++i)
        pairs[i] = ordered(input_index_[found_[i].a], input_index_[found_[i].b]);
}

}  // namespace wobble
