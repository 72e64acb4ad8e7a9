#include <wobble/geometry/broad_phase/quadtree.hpp>

#include <algorithm>

namespace wobble {
namespace {

constexpr int deepest = 32;  // boxes in one place never come apart

}  // namespace

void Quadtree::find_pairs(std::span<const Aabbf> boxes, std::vector<IndexPair>& pairs) {
    begin(boxes, entries_, pairs);
    visitors_.clear();
    cells_.clear();
    descend(bounds_of_centres(entries_), entries_, 0, 0, pairs);
}

void Quadtree::descend(const Aabbf& cell, std::span<Entry> inside, std::size_t first_visitor, int depth,
                       std::vector<IndexPair>& pairs) {
    const Vec2f middle = cell.centre();
    const auto straddles = [&](const Entry& entry) {
        const Aabbf& box = entry.box;
        return (box.low.x < middle.x) != (box.high.x < middle.x) || (box.low.y < middle.y) != (box.high.y < middle.y);
    };
    const bool is_leaf = inside.size() <= leaf_size_ || depth == deepest;
    auto rest = is_leaf ? inside.end() : std::partition(inside.begin(), inside.end(), straddles);
    const std::span<const Entry> staying(inside.begin(), rest);
    test_among(staying, pairs);
    for (const Entry& entry : staying) test_against(entry, std::span(visitors_).subspan(first_visitor), pairs);
    if (is_leaf) return;

    cells_.push_back(cell);
    visitors_.insert(visitors_.end(), staying.begin(), staying.end());
    const std::size_t end_of_visitors = visitors_.size();
    for (int quarter = 0; quarter < 4; ++quarter) {
        const bool right = quarter & 1, top = quarter & 2;
        const auto touches = [&](const Entry& entry) {
            return (right ? entry.box.high.x >= middle.x : entry.box.low.x < middle.x) &&
                   (top ? entry.box.high.y >= middle.y : entry.box.low.y < middle.y);
        };
        const auto first = rest;
        rest = std::partition(first, inside.end(), touches);
        if (first == rest) continue;
        for (std::size_t i = first_visitor; i < end_of_visitors; ++i) {
            if (touches(visitors_[i])) visitors_.push_back(visitors_[i]);
        }
        const Vec2f corner{right ? cell.high.x : cell.low.x, top ? cell.high.y : cell.low.y};
        descend({min_each(middle, corner), max_each(middle, corner)}, {first, rest}, end_of_visitors, depth + 1, pairs);
        visitors_.resize(end_of_visitors);
    }
}

}  // namespace wobble
