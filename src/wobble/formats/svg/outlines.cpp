#include <wobble/formats/svg/outlines.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/geometry/simplify.hpp>

namespace wobble::formats::svg {
namespace {

constexpr double tolerance = 0.004;  // of a loop's size
constexpr std::size_t most_corners = 400;

double size_of(const Loop& loop) {
    const Vec2d size = bounds<double>(loop).size();
    return std::max(size.x, size.y);
}

Vec2d whole(Vec2d p) { return {std::round(p.x), std::round(p.y)}; }

struct Leftmost {
    bool operator()(Vec2d a, Vec2d b) const { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

// The loop's edges, cut wherever they meet, as each point's neighbours.
std::map<Vec2d, std::set<Vec2d, Leftmost>, Leftmost> cut_at_crossings(const Loop& loop) {
    std::map<Vec2d, std::set<Vec2d, Leftmost>, Leftmost> neighbours;
    const std::size_t count = loop.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2d a = loop[i], b = loop[(i + 1) % count];
        Loop cuts{a, b};
        for (std::size_t j = 0; j < count; ++j) {
            const auto [first, second] = std::minmax(i, j);  // so that both edges get the very same point
            const Ray<double> edge{loop[first], loop[(first + 1) % count] - loop[first]};
            if (const auto hit = cast(edge, loop[second], loop[(second + 1) % count]))
                cuts.push_back(whole(edge.at(hit->time)));
            if (side_of_edge(a, b, loop[j]) == 0 && dot(loop[j] - a, loop[j] - b) < 0) cuts.push_back(loop[j]);
        }
        std::stable_sort(cuts.begin(), cuts.end(), [&](Vec2d p, Vec2d q) { return dot(p - q, b - a) < 0; });
        for (std::size_t k = 1; k < cuts.size(); ++k) {
            if (cuts[k - 1] == cuts[k]) continue;
            neighbours[cuts[k - 1]].insert(cuts[k]);
            neighbours[cuts[k]].insert(cuts[k - 1]);
        }
    }
    return neighbours;
}

// Walks round the outside of a loop that crosses itself, always turning as far right as it can. Each time the walk
// comes back to a point, it has been round one lobe.
std::vector<Loop> outer_lobes(const Loop& loop) {
    const auto neighbours = cut_at_crossings(loop);
    std::vector<Loop> lobes;
    if (neighbours.empty()) return lobes;
    Loop walk{neighbours.begin()->first};
    std::set<std::tuple<double, double, double, double>> walked;
    for (Vec2d back{-1, 0};;) {
        const Vec2d at = walk.back();
        const auto& ways = neighbours.at(at);
        const auto sweep = [&](Vec2d to) {  // counter-clockwise from the way back, which comes last
            const double angle = portable::atan2(cross(back, to - at), dot(back, to - at));
            return angle > 0 ? angle : angle + 8;
        };
        const Vec2d next = *std::ranges::min_element(ways, [&](Vec2d p, Vec2d q) { return sweep(p) < sweep(q); });
        if (!walked.emplace(at.x, at.y, next.x, next.y).second) break;
        back = at - next;
        const auto seen = std::ranges::find(walk, next);
        if (seen != walk.end()) lobes.emplace_back(seen, walk.end());
        walk.erase(seen, walk.end());
        walk.push_back(next);
    }
    return lobes;
}

Loop thinned(const Loop& loop, double within) {
    Loop fewer = simplified(loop, within);
    while (fewer.size() > most_corners) fewer = simplified(fewer, within *= 1.5);
    return fewer;
}

// A loop as simple outlines. The work is done in whole multiples of a power of ten, in which sides are told exactly.
void add_outlines(const Loop& loop, int line, std::vector<Loop>& outlines, Warnings& warnings) {
    const double size = size_of(loop);
    const auto is_near = [](Vec2d p) { return std::abs(p.x) < 1e6 && std::abs(p.y) < 1e6; };
    if (!std::ranges::all_of(loop, is_near)) return warnings.add("a shape more than 1,000 km out is skipped", line);
    if (size < 1e-4) return warnings.add("a shape under 0.1 mm across is skipped", line);
    double scale = 1;
    while (size * scale < 3000) scale *= 10;

    // A thin shape needs a finer tolerance than its length would give it.
    const double thickness = signed_area<double>(convex_hull<double>(loop)) / size;
    const double within = std::max(std::min(tolerance * size, 0.1 * thickness) * scale, 1.0);
    Loop corners = loop;
    for (Vec2d& p : corners) p = whole(p * scale);
    const Loop fewer = thinned(corners, within);
    corners =
        fewer.size() >= 3 ? fewer : thinned(convex_hull<double>(corners), within);  // nothing was left of a scribble
    std::vector<Loop> parts{corners};
    if (corners.size() >= 3 && crosses_itself<double>(corners)) {
        warnings.add("an outline that crosses itself is traced round its outside", line);
        parts = outer_lobes(corners);
    }
    const std::size_t before = outlines.size();
    for (Loop& part : parts) {
        part = thinned(part, 1);
        if (part.size() >= 3 && crosses_itself<double>(part)) part = convex_hull<double>(part);
        const double area = signed_area<double>(part);
        if (std::abs(area) < std::max(size_of(part), within * within)) continue;
        if (area < 0) std::ranges::reverse(part);
        for (Vec2d& p : part) p = p / scale;
        outlines.push_back(std::move(part));
    }
    if (outlines.size() == before) warnings.add("a shape with no area is skipped", line);
}

// A little smaller, so that outlines which only touch do not count as overlapping.
Loop inset(const Loop& outline) {
    const double by = 2 * tolerance * std::sqrt(signed_area<double>(outline));
    Loop smaller;
    for (std::size_t i = 0, n = outline.size(); i < n; ++i) {
        const Vec2d in = normalized(outline[i] - outline[(i + n - 1) % n]),
                    out = normalized(outline[(i + 1) % n] - outline[i]);
        smaller.push_back(outline[i] + normalized(perp(in + out)) * by);
    }
    return smaller;
}

bool overlap(const Loop& a, const Loop& b, const Aabbd& round_b) {
    if (contains<double>(a, b[0])) return true;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Ray<double> edge{a[i], a[(i + 1) % a.size()] - a[i]};
        if (Aabbd{a[i], a[i]}.swept(edge.travel).overlaps(round_b) && cast<double>(edge, b)) return true;
    }
    return false;
}

}  // namespace

std::vector<Loop> outlines_of(const FilledShape& shape, Warnings& warnings) {
    std::vector<Loop> all, outer;
    for (const Loop& loop : shape.region.loops) add_outlines(loop, shape.line, all, warnings);
    std::stable_sort(all.begin(), all.end(),
                     [](const Loop& a, const Loop& b) { return signed_area<double>(a) > signed_area<double>(b); });
    std::vector<Aabbd> boxes;
    for (Loop& outline : all) {
        const Loop core = inset(outline);
        const Aabbd box = bounds<double>(core);
        bool is_hole = false;
        for (std::size_t i = 0; i < outer.size() && !is_hole; ++i)
            is_hole = boxes[i].contains(box) &&
                      std::ranges::all_of(core, [&](Vec2d p) { return contains<double>(outer[i], p); });
        if (is_hole) {
            warnings.add("a hole is filled", shape.line);
        } else {
            boxes.push_back(bounds<double>(outline));
            outer.push_back(std::move(outline));
        }
    }
    return outer;
}

double thickness_of(const Loop& outline) {
    double perimeter = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        perimeter += distance(outline[i], outline[(i + 1) % outline.size()]);
    return 2 * signed_area<double>(outline) / perimeter;
}

Loop without_short_edges(Loop outline, double shortest) {
    for (int halvings = 0; halvings < 4; ++halvings, shortest /= 2) {
        Loop fewer = outline;
        while (fewer.size() > 4) {
            const auto edge = [&](std::size_t i) { return distance(fewer[i], fewer[(i + 1) % fewer.size()]); };
            std::size_t least = 0;
            for (std::size_t i = 1; i < fewer.size(); ++i) least = edge(i) < edge(least) ? i : least;
            if (edge(least) >= shortest) break;
            Vec2d& next = fewer[(least + 1) % fewer.size()];
            next = whole((next + fewer[least]) * 5e6) / 1e7;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(least));
        }
        if (fewer.size() == outline.size() || (!crosses_itself<double>(fewer) && signed_area<double>(fewer) > 0))
            return fewer;
    }
    return outline;
}

std::vector<int> overlap_groups(const std::vector<Loop>& outlines) {
    std::vector<Loop> cores;
    std::vector<Aabbd> boxes;
    std::vector<int> groups(outlines.size());
    int made = 0;
    for (std::size_t i = 0; i < outlines.size(); ++i) {
        boxes.push_back(bounds<double>(cores.emplace_back(inset(outlines[i]))));
        for (std::size_t j = 0; j < i; ++j) {
            if (groups[i] != 0 && groups[i] == groups[j]) continue;
            if (!boxes[i].overlaps(boxes[j]) || !overlap(cores[i], cores[j], boxes[j])) continue;
            if (groups[j] == 0) groups[j] = ++made;
            if (groups[i] != 0) std::ranges::replace(groups, int{groups[i]}, int{groups[j]});
            groups[i] = groups[j];
        }
    }
    return groups;
}

}  // namespace wobble::formats::svg
