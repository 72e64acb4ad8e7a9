#include <wobble/geometry/broad_phase/grid.hpp>

#include <algorithm>
#include <bit>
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

// Aabb::overlaps, as one comparison of four lanes.
bool overlap(const Aabbf& a, const Aabbf& b) {
    using Lanes = float __attribute__((vector_size(16)));
    const auto p = std::bit_cast<Lanes>(a), q = std::bit_cast<Lanes>(b);
    const Lanes lows = __builtin_shufflevector(p, q, 0, 1, 4, 5), highs = __builtin_shufflevector(q, p, 2, 3, 6, 7);
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lows <= highs);
    return (halves[0] & halves[1]) == ~std::uint64_t{0};
}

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
    sorted_.resize(first);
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
        sorted_[place] = boxes[i];
        input_index_[place] = i;
        sorted_slot_[place] = slot_of_[i];
    }
}

// Runs are short and of any length, so a loop over one would mostly end in a mispredicted branch. This writes a fixed
// number of candidates, and counts only those that are wanted.
inline std::size_t SparseGrid::propose_run(std::size_t queued, std::uint32_t box, std::uint32_t begin,
                                           std::uint32_t end) {
    do {
        if (queued > queue_size - chunk) queued = test_candidates(queued);
        for (std::uint32_t k = 0; k < chunk; ++k) {
            queue_a_[queued + k] = box;
            queue_b_[queued + k] = begin + k;
        }
        queued += std::min(end - begin, chunk);
        begin += chunk;
    } while (begin < end);
    return queued;
}

// Keeps the candidates that overlap, again without a branch, and returns the empty queue.
std::size_t SparseGrid::test_candidates(std::size_t queued) {
    if (found_.size() < found_count_ + queued) found_.resize(2 * (found_count_ + queued));
    IndexPair* out = found_.data() + found_count_;
    for (std::size_t i = 0; i < queued; ++i) {
        const Aabbf &a = sorted_[queue_a_[i]], &b = sorted_[queue_b_[i]];
        *out = {queue_a_[i], queue_b_[i]};
        out += overlap(a, b);
    }
    found_count_ = out - found_.data();
    tested_ += queued;
    return 0;
}

inline std::size_t SparseGrid::propose_slots(std::size_t queued, std::uint32_t box, const Level& level,
                                             std::uint32_t slot, std::uint32_t slots) {
    const std::uint32_t* start = slot_start_.data() + level.first_slot;
    queued = propose_run(queued, box, start[slot], start[std::min(slot + slots, level.slots)]);
    return slot + slots > level.slots ? propose_run(queued, box, start[0], start[slot + slots - level.slots]) : queued;
}

// Each box meets the rest of its cell, the cell to the right and the three above; the other four meet it.
void SparseGrid::pair_within(const Level level) {
    const std::uint32_t* start = slot_start_.data() + level.first_slot;
    std::size_t queued = 0;
    for (std::uint32_t box = level.first; box < level.first + level.count; ++box) {
        const std::uint32_t slot = sorted_slot_[box] - level.first_slot;
        queued = propose_run(queued, box, box + 1, start[std::min(slot + 2, level.slots)]);
        if (slot + 1 == level.slots) queued = propose_slots(queued, box, level, 0, 1);
        queued = propose_slots(queued, box, level, (slot + level.stride - 1) & (level.slots - 1), 3);
    }
    test_candidates(queued);
}

std::size_t SparseGrid::propose_from_level(std::size_t queued, std::uint32_t box, const Level& level) {
    const Aabbf& area = sorted_[box];
    const std::int64_t left = level.cell_of(double{area.low.x} - level.cell);
    const std::int64_t bottom = level.cell_of(double{area.low.y} - level.cell);
    const std::int64_t columns = level.cell_of(area.high.x) - left + 1, top = level.cell_of(area.high.y);
    const std::int64_t rows = top - bottom + 1;
    if (rows * 4 > level.count || !level.keeps_apart(columns, rows))
        return propose_run(queued, box, level.first, level.first + level.count);
    for (std::int64_t row = bottom; row <= top; ++row) {
        queued = propose_slots(queued, box, level, level.slot(left, row), static_cast<std::uint32_t>(columns));
    }
    return queued;
}

// Either level can look the other up, so the one with less to do does.
void SparseGrid::pair_between(const Level& fine, const Level& coarse) {
    constexpr double cost_of_looking_up = 12;  // in box tests
    double cost_of_looking_down = 0;
    for (std::uint32_t box = coarse.first; box < coarse.first + coarse.count; ++box) {
        const Vec2d cells = sorted_[box].size().as<double>() * fine.per_cell + Vec2d{2, 2};
        cost_of_looking_down += fine.keeps_apart(cells.x, cells.y) ? (cells.x / 2 + 4) * cells.y : fine.count;
    }
    const bool down = cost_of_looking_down < cost_of_looking_up * fine.count;
    const Level &asking = down ? coarse : fine, &asked = down ? fine : coarse;
    std::size_t queued = 0;
    for (std::uint32_t box = asking.first; box < asking.first + asking.count; ++box) {
        queued = propose_from_level(queued, box, asked);
    }
    test_candidates(queued);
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
