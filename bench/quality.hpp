#pragma once

#include <numbers>
#include <vector>

#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/polygon.hpp>

// How good a pile is, from its outlines alone, so that it owes nothing to any engine's own counters.
namespace wobble::bench {

using Outline = std::vector<Vec2d>;  // counter-clockwise

inline double distance_to(const Outline& outline, Vec2d p) {
    double nearest = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2d a = outline[i], b = outline[(i + 1) % outline.size()];
        nearest = std::min(nearest, distance(p, lerp(a, b, closest_on_segment(a, b, p))));
    }
    return nearest;
}

// 0 for a point outside.
inline double depth_in(const Outline& outline, Vec2d p) {
    return contains<double>(outline, p) ? distance_to(outline, p) : 0;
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

// `radius_of(index)`: of a disc, whose outline starts with its centre, or else 0.
template <class Radii>
Overlap overlap_of(const std::vector<Outline>& outlines, Radii radius_of) {
    std::vector<Aabbf> boxes;
    double total = 0;
    for (const Outline& outline : outlines) {
        const double radius = radius_of(boxes.size());
        const Aabbd box = radius > 0 ? Aabbd{outline[0], outline[0]}.grown(radius) : bounds<double>(outline);
        boxes.push_back(outline.empty() ? Aabbf{} : Aabbf{box.low.as<float>(), box.high.as<float>()});
        total += radius > 0 ? std::numbers::pi * radius * radius : signed_area<double>(outline);
    }
    std::vector<IndexPair> pairs;
    SparseGrid().find_pairs(boxes, pairs);
    Overlap overlap;
    for (auto [i, j] : pairs) {
        if (radius_of(j) > 0) std::swap(i, j);
        const Outline &a = outlines[i], &b = outlines[j];
        if (const double own = radius_of(i), other = radius_of(j); own > 0) {
            const double apart =
                other > 0 ? distance(a[0], b[0]) - other : distance_to(b, a[0]) - 2 * depth_in(b, a[0]);
            const double depth = std::max(own - apart, 0.0), curve = other > 0 ? own * other / (own + other) : own;
            // A shallow lens. Against a corner that is a little too much.
            overlap.share += 4 * depth * std::sqrt(2 * curve * depth) / 3 / total;
            overlap.deepest = std::max(overlap.deepest, depth);
            continue;
        }
        overlap.share += std::abs(area_swept_inside(a, b, a[0]) + area_swept_inside(b, a, a[0])) / total;
        for (const Vec2d p : a) overlap.deepest = std::max(overlap.deepest, depth_in(b, p));
        for (const Vec2d p : b) overlap.deepest = std::max(overlap.deepest, depth_in(a, p));
    }
    return overlap;
}

inline Overlap overlap_of(const std::vector<Outline>& outlines) {
    return overlap_of(outlines, [](std::size_t) { return 0.0; });
}

}  // namespace wobble::bench
