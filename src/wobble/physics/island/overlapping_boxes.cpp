#include <wobble/physics/island/overlapping_boxes.hpp>

#include <wobble/geometry/broad_phase/grid.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t fewest_for_a_grid = 24;
constexpr std::size_t boxes_per_strip = 4096, most_strips = 8;

Aabbf rounded(const Aabbd& box) { return box.empty() ? Aabbf{} : Aabbf{box.low.as<float>(), box.high.as<float>()}; }

void search_grid(std::span<const Aabbf> boxes, std::vector<IndexPair>& found) {
    thread_local SparseGrid grid;
    grid.find_pairs(boxes, found);
}

// Strips that hold about as many boxes each, side by side along the axis on which a sample spreads furthest.
struct Strips {
    float Vec2f::*axis = &Vec2f::x;
    std::vector<float> edges;

    Strips(std::span<const Aabbf> boxes, std::size_t count) {
        constexpr std::uint32_t samples = 256;
        std::vector<float> xs, ys;
        for (std::uint32_t i = 0; i < samples; ++i) {
            const std::uint64_t fraction = std::uint32_t{i * 0x9e3779b9};
            const Vec2f low = boxes[fraction * boxes.size() >> 32].low;
            xs.push_back(std::isnan(low.x) ? 0 : low.x);
            ys.push_back(std::isnan(low.y) ? 0 : low.y);
        }
        const auto spread = [](std::vector<float>& sample) {
            std::ranges::sort(sample);
            return sample[samples * 3 / 4] - sample[samples / 4];
        };
        if (spread(ys) > spread(xs)) axis = &Vec2f::y, xs.swap(ys);
        edges.push_back(-std::numeric_limits<float>::infinity());
        for (std::size_t i = 1; i < count; ++i) edges.push_back(xs[samples * i / count]);
        edges.push_back(std::numeric_limits<float>::infinity());
    }

    // A pair belongs to the strip in which the later of its boxes starts.
    void search(std::size_t strip, std::span<const Aabbf> boxes, std::vector<IndexPair>& found) const {
        thread_local std::vector<Aabbf> own;
        thread_local std::vector<std::uint32_t> all_indices;
        const float from = edges[strip], until = edges[strip + 1];
        all_indices.resize(boxes.size() + 1);
        std::uint32_t* const indices = all_indices.data();
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const bool ends_after = boxes[i].high.*axis >= from, starts_before = boxes[i].low.*axis < until;
            indices[count] = i;
            count += ends_after & starts_before;
        }
        own.resize(count);
        std::transform(indices, indices + count, own.begin(), [&](std::uint32_t i) { return boxes[i]; });
        search_grid(own, found);
        count = 0;
        for (const auto [a, b] : found) {
            const bool belongs = std::max(boxes[indices[a]].low.*axis, boxes[indices[b]].low.*axis) >= from;
            found[count] = {indices[a], indices[b]};
            count += belongs;
        }
        found.resize(count);
    }
};

}  // namespace

void nearly_overlapping_boxes(std::span<const Aabbd> boxes, const Workers& workers, std::vector<IndexPair>& found) {
    found.clear();
    if (boxes.size() < fewest_for_a_grid) {
        for (std::uint32_t a = 0; a < boxes.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
                if (boxes[a].overlaps(boxes[b])) found.push_back({a, b});
            }
        }
        return;
    }
    thread_local std::vector<Aabbf> all_floats;
    thread_local std::array<std::vector<IndexPair>, most_strips> all_parts;
    std::vector<Aabbf>& floats = all_floats;
    auto& parts = all_parts;
    floats.resize(boxes.size());
    workers.for_runs(boxes.size(), boxes_per_strip, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) floats[i] = rounded(boxes[i]);
    });
    const std::size_t count = std::min(boxes.size() / boxes_per_strip, most_strips);
    if (count < 2) return search_grid(floats, found);
    const Strips strips(floats, count);
    workers.for_each(count, [&](std::size_t strip) { strips.search(strip, floats, parts[strip]); });
    for (const std::vector<IndexPair>& part : std::span(parts).first(count))
        found.insert(found.end(), part.begin(), part.end());
}

// Rounding never parts two boxes. Any that it joins are parted again, so the result is the exact one.
void overlapping_boxes(std::span<const Aabbd> boxes, std::vector<IndexPair>& found) {
    nearly_overlapping_boxes(boxes, Workers(1), found);
    std::erase_if(found, [&](IndexPair pair) { return !boxes[pair.a].overlaps(boxes[pair.b]); });
}

}  // namespace wobble::physics
