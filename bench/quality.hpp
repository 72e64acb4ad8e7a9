#pragma once

#include <vector>

#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/polygon.hpp>

// How good a pile is, from its outlines alone, so that it owes nothing to any engine's own counters.
namespace wobble::bench {

using Outline = std::vector<Vec2d>;  // counter-clockwise

// 0 for a point outside.
inline double depth_in(const Outline& outline, Vec2d p) {
    if (!contains<double>(outline, p)) return 0;
    double nearest = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2d a = outline[i], b = outline[(i + 1) % outline.size()];
        nearest = std::min(nearest, distance(p, lerp(a, b, closest_on_segment(a, b, p))));
    }
    return nearest;
}

// Green's theorem over the stretches of `edges` that lie inside `other`. Both ways round, it is their shared area.
inline double area_swept_inside(const Outline& edges, const Outline& other, Vec2d origin) {
    double twice = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Vec2d a = edges[i], b = edges[(i + 1) % edges.size()];
        std::vector<double> cuts{0, 1};
        for (std::size_t j = 0; j < other.size(); ++j) {
            const Vec2d c = other[j], d = other[(j + 1) % other.size()];
            const double from = side_of_edge(c, d, a), to = side_of_edge(c, d, b);
            if (from * to < 0) cuts.push_back(from / (from - to));
        }
        std::sort(cuts.begin(), cuts.end());
        for (std::size_t k = 1; k < cuts.size(); ++k) {
            const Vec2d p = lerp(a, b, cuts[k - 1]), q = lerp(a, b, cuts[k]);
            if (contains<double>(other, lerp(p, q, 0.5))) twice += side_of_edge(origin, p, q);
        }
    }
    return twice / 2;
}

struct Overlap {
    double share = 0;    // of the total area
    double deepest = 0;  // m
};

inline Overlap overlap_of(const std::vector<Outline>& outlines) {
    std::vector<Aabbf> boxes;
    double total = 0;
    for (const Outline& outline : outlines) {
        const Aabbd box = bounds<double>(outline);
        boxes.push_back(outline.empty() ? Aabbf{} : Aabbf{box.low.as<float>(), box.high.as<float>()});
        total += signed_area<double>(outline);
    }
    std::vector<IndexPair> pairs;
    SparseGrid().find_pairs(boxes, pairs);
    Overlap overlap;
    for (const auto [i, j] : pairs) {
        const Outline &a = outlines[i], &b = outlines[j];
        overlap.share += std::abs(area_swept_inside(a, b, a[0]) + area_swept_inside(b, a, a[0])) / total;
        for (const Vec2d p : a) overlap.deepest = std::max(overlap.deepest, depth_in(b, p));
        for (const Vec2d p : b) overlap.deepest = std::max(overlap.deepest, depth_in(a, p));
    }
    return overlap;
}

}  // namespace wobble::bench
