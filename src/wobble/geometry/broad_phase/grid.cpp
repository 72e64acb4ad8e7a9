#include <wobble/geometry/broad_phase/grid.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <numeric>

namespace wobble {
namespace {

constexpr std::uint8_t no_level = 0xff;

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

using Floats = float __attribute__((vector_size(16)));
using Indices = std::uint32_t __attribute__((vector_size(16)));

Floats four_from(const float* values) {
    Floats four;
    std::memcpy(&four, values, sizeof four);
    return four;
}

// For each set of four bits: which are on, and how many.
struct Bits {
    std::array<std::uint32_t, 4> which{};
    std::size_t count = 0;
};
constexpr std::array<Bits, 16> bits_in = [] {
    std::array<Bits, 16> all;
    for (std::uint32_t set = 0; set < all.size(); ++set) {
        for (std::uint32_t bit = 0; bit < 4; ++bit) {
            if ((set >> bit & 1) != 0) all[set].which[all[set].count++] = bit;
        }
    }
    return all;
}();

}  // namespace

inline std::int64_t SparseGrid::Level::cell_of(double coordinate) const {
    constexpr double reach = 0x1p40;  // adding this lets truncation round down, at a cost of 2^-12 of a cell
    double cells = coordinate * per_cell;
    if (!(std::abs(cells) < reach)) [[unlikely]]
        cells = per_cell > 0 ? std::copysign(reach, cells) : 0;
    return static_cast<std::int64_t>(cells + reach);
}

inline std::uint32_t SparseGrid::Level::slot(std::int64_t column, std::int64_t row) const {
    return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * stride) & (slots - 1);
}

// Whether a block of cells is sure to have no two in one slot. Rows that are k apart start at least 0.38 / k of the
// table apart, since the golden section is so far from any fraction, less up to k slots for rounding the stride.
inline bool SparseGrid::Level::keeps_apart(double columns, double rows) const {
    return (columns + rows) * rows < 0.38 * slots;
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
        level.slots = std::bit_ceil(std::max(2 * level.count, 256u));
        level.stride = static_cast<std::uint32_t>(level.slots * 0.3819660112501051) | 1;
        level.first = first;
        level.first_slot = first_slot;
        first += level.count;
        first_slot += level.slots;
    }
    for (std::vector<float>* side : {&left_, &bottom_, &right_, &top_}) side->resize(first + chunk);
    input_index_.resize(first);
    sorted_slot_.resize(first);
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
        const auto [low, high] = boxes[i];
        left_[place] = low.x, bottom_[place] = low.y, right_[place] = high.x, top_[place] = high.y;
        input_index_[place] = i;
        sorted_slot_[place] = slot_of_[i];
    }
}

// Runs are short and of any length, so a loop over one would mostly end in a mispredicted branch. This tests a fixed
// number of boxes, four at a time, and counts only those that are in the run and overlap.
[[gnu::always_inline]] inline std::size_t SparseGrid::meet_run(std::size_t found, std::uint32_t box,
                                                               std::uint32_t begin, std::uint32_t end) {
    const Aabbf own = sorted(box);
    tested_ += end - begin;
    do {
        if (found + chunk > firsts_.size()) [[unlikely]]
            firsts_.resize(2 * (found + chunk)), seconds_.resize(firsts_.size());
        Indices bits{};
#pragma GCC unroll 4
        for (std::uint32_t k = 0; k < chunk; k += 4) {
            const std::size_t i = std::size_t{begin} + k;
            const auto overlap = (four_from(&left_[i]) <= own.high.x) & (four_from(&right_[i]) >= own.low.x) &
                                 (four_from(&bottom_[i]) <= own.high.y) & (four_from(&top_[i]) >= own.low.y);
            bits |= std::bit_cast<Indices>(overlap) & Indices{1, 2, 4, 8} << k;
        }
        bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
        const std::uint32_t set = (bits[0] | bits[1]) & ((1U << std::min(end - begin, chunk)) - 1);
        std::uint32_t* const seconds = seconds_.data();
        std::fill_n(&firsts_[found], chunk, box);
#pragma GCC unroll 4
        for (std::uint32_t k = 0; k < chunk; k += 4) {
            const Bits& four = bits_in[set >> k & 15];
            const Indices others = std::bit_cast<Indices>(four.which) + (begin + k);
            std::memcpy(seconds + found, &others, sizeof others);
            found += four.count;
        }
        begin += chunk;
    } while (begin < end);
    return found;
}

[[gnu::always_inline]] inline std::size_t SparseGrid::meet_slots(std::size_t found, std::uint32_t box,
                                                                 const Level& level, std::uint32_t slot,
                                                                 std::uint32_t slots) {
    const std::uint32_t* start = slot_start_.data() + level.first_slot;
    found = meet_run(found, box, start[slot], start[std::min(slot + slots, level.slots)]);
    return slot + slots > level.slots ? meet_run(found, box, start[0], start[slot + slots - level.slots]) : found;
}

// Each box meets the rest of its cell, the cell to the right and the three above; the other four meet it.
void SparseGrid::pair_within(const Level level) {
    const std::uint32_t* start = slot_start_.data() + level.first_slot;
    std::size_t found = found_count_;
    for (std::uint32_t box = level.first; box < level.first + level.count; ++box) {
        const std::uint32_t slot = sorted_slot_[box] - level.first_slot;
        found = meet_run(found, box, box + 1, start[std::min(slot + 2, level.slots)]);
        if (slot + 1 == level.slots) found = meet_slots(found, box, level, 0, 1);
        found = meet_slots(found, box, level, (slot + level.stride - 1) & (level.slots - 1), 3);
    }
    found_count_ = found;
}

std::size_t SparseGrid::meet_level(std::size_t found, std::uint32_t box, const Level& level) {
    const Aabbf area = sorted(box);
    const std::int64_t left = level.cell_of(double{area.low.x} - level.cell);
    const std::int64_t bottom = level.cell_of(double{area.low.y} - level.cell);
    const std::int64_t columns = level.cell_of(area.high.x) - left + 1, top = level.cell_of(area.high.y);
    const std::int64_t rows = top - bottom + 1;
    if (rows * 4 > level.count || !level.keeps_apart(columns, rows))
        return meet_run(found, box, level.first, level.first + level.count);
    for (std::int64_t row = bottom; row <= top; ++row) {
        found = meet_slots(found, box, level, level.slot(left, row), static_cast<std::uint32_t>(columns));
    }
    return found;
}

// Either level can look the other up, so the one with less to do does.
void SparseGrid::pair_between(const Level& fine, const Level& coarse) {
    constexpr double cost_of_looking_up = 12;  // in box tests
    double cost_of_looking_down = 0;
    for (std::uint32_t box = coarse.first; box < coarse.first + coarse.count; ++box) {
        const Vec2d cells = sorted(box).size().as<double>() * fine.per_cell + Vec2d{2, 2};
        cost_of_looking_down += fine.keeps_apart(cells.x, cells.y) ? (cells.x / 2 + 4) * cells.y : fine.count;
    }
    const bool down = cost_of_looking_down < cost_of_looking_up * fine.count;
    const Level &asking = down ? coarse : fine, &asked = down ? fine : coarse;
    std::size_t found = found_count_;
    for (std::uint32_t box = asking.first; box < asking.first + asking.count; ++box) {
        found = meet_level(found, box, asked);
    }
    found_count_ = found;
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
        pairs[i] = ordered(input_index_[firsts_[i]], input_index_[seconds_[i]]);
}

}  // namespace wobble
