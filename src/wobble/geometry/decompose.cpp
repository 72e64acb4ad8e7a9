#include <wobble/geometry/decompose.hpp>

#include <algorithm>
#include <map>

#include <wobble/geometry/triangulate.hpp>

namespace wobble {

// Triangulates, then removes each diagonal that leaves both of its ends convex, longest first.
std::vector<std::vector<int>> convex_parts(std::span<const Vec2d> outline) {
    struct HalfEdge {
        int start, next, previous;
        bool gone = false;
    };
    std::vector<HalfEdge> edges;
    std::map<std::pair<int, int>, int> edge_between;
    std::vector<std::pair<int, int>> diagonals;
    for (const auto& triangle : triangulate(outline)) {
        const int first = static_cast<int>(edges.size());
        for (int k = 0; k < 3; ++k) {
            edges.push_back({triangle[k], first + (k + 1) % 3, first + (k + 2) % 3});
            const auto [twin, is_new] =
                edge_between.emplace(std::minmax(triangle[k], triangle[(k + 1) % 3]), first + k);
            if (!is_new) diagonals.emplace_back(twin->second, first + k);
        }
    }
    const auto start = [&](int edge) { return outline[edges[edge].start]; };
    const auto span = [&](std::pair<int, int> d) { return length_squared(start(d.first) - start(d.second)); };
    std::stable_sort(diagonals.begin(), diagonals.end(), [&](auto a, auto b) { return span(a) > span(b); });

    const auto stays_convex = [&](int edge, int twin) {
        const Vec2d in = start(edge) - start(edges[edge].previous);
        const Vec2d out = start(edges[edges[twin].next].next) - start(edge);
        return cross(in, out) >= -1e-12 * dot(in, out);  // straight, to within rounding, will do
    };
    const auto bypass = [&](int edge, int twin) {
        edges[edges[edge].previous].next = edges[twin].next;
        edges[edges[twin].next].previous = edges[edge].previous;
        edges[edge].gone = true;
    };
    for (const auto& [edge, twin] : diagonals) {
        if (!stays_convex(edge, twin) || !stays_convex(twin, edge)) continue;
        bypass(edge, twin);
        bypass(twin, edge);
    }

    std::vector<std::vector<int>> parts;
    for (std::size_t first = 0; first < edges.size(); ++first) {
        if (edges[first].gone) continue;
        std::vector<int>& part = parts.emplace_back();
        for (std::size_t edge = first; !edges[edge].gone; edge = edges[edge].next) {
            part.push_back(edges[edge].start);
            edges[edge].gone = true;
        }
    }
    return parts;
}

}  // namespace wobble
