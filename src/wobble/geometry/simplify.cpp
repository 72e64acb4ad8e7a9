#include <wobble/geometry/simplify.hpp>

#include <algorithm>

#include <wobble/geometry/polygon.hpp>

namespace wobble {

std::vector<Vec2d> simplified(std::span<const Vec2d> outline, double tolerance) {
    if (outline.empty()) return {};
    const std::size_t count = outline.size();
    // The point furthest from another is a true corner, so starting there keeps none that could go.
    const auto nearer = [&](Vec2d a, Vec2d b) {
        return length_squared(a - outline[0]) < length_squared(b - outline[0]);
    };
    const std::size_t first = std::max_element(outline.begin(), outline.end(), nearer) - outline.begin();

    struct Run {
        std::size_t from, to;
        int depth;
    };
    constexpr int lopsided = 48;  // from this depth on, runs are halved, which bounds the time on a zigzag
    std::vector<bool> kept(count);
    for (std::vector<Run> runs{{first, first + count, 0}}; !runs.empty();) {
        const Run run = runs.back();
        runs.pop_back();
        kept[run.from % count] = true;
        const Vec2d a = outline[run.from % count], b = outline[run.to % count];
        double worst = tolerance * tolerance;
        std::size_t split = run.from;
        for (std::size_t i = run.from + 1; i < run.to; ++i) {
            const Vec2d p = outline[i % count];
            const double error = length_squared(p - lerp(a, b, closest_on_segment(a, b, p)));
            if (error <= worst) continue;
            worst = error;
            split = i;
        }
        if (split == run.from) continue;
        if (run.depth >= lopsided) split = (run.from + run.to) / 2;
        runs.push_back({run.from, split, run.depth + 1});
        runs.push_back({split, run.to, run.depth + 1});
    }

    std::vector<Vec2d> result;
    for (std::size_t i = 0; i < count; ++i) {
        if (kept[i]) result.push_back(outline[i]);
    }
    return result;
}

}  // namespace wobble
