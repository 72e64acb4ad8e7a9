// Times each broad phase on three kinds of scene, and prints a Markdown table. Fails if any two disagree.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <string_view>

#include <wobble/geometry/broad_phase/brute_force.hpp>
#include <wobble/geometry/broad_phase/bvh.hpp>
#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/broad_phase/quadtree.hpp>
#include <wobble/geometry/broad_phase/sweep_and_prune.hpp>
#include <wobble/geometry/random.hpp>

using namespace wobble;

namespace {

// Boxes of about one unit, with the same crowding at every count.
std::vector<Aabbf> scatter(std::string_view layout, int count) {
    Random random;
    const double side = std::sqrt(count) * (layout == "even" ? 1.4 : layout == "mixed" ? 3 : 10);
    Vec2d centre;
    std::vector<Aabbf> boxes;
    for (int i = 0; i < count; ++i) {
        if (layout != "clustered" || i % 500 == 0) centre = {random.range(0, side), random.range(0, side)};
        const Vec2d at = layout == "clustered" ? centre + Vec2d{random.normal(0, 7), random.normal(0, 7)} : centre;
        const double size = layout == "mixed" ? portable::exp(random.normal()) : random.range(0.9, 1.1);
        boxes.push_back(Aabbf{at.as<float>(), at.as<float>()}.grown(static_cast<float>(size / 2)));
    }
    return boxes;
}

// The fastest of several runs, which is the one that other programs disturbed least.
double milliseconds(BroadPhase& phase, const std::vector<Aabbf>& boxes, std::vector<IndexPair>& pairs) {
    using Clock = std::chrono::steady_clock;
    double best = HUGE_VAL, spent = 0;
    for (int run = 0; run < 3 || spent < 200; ++run) {
        const Clock::time_point start = Clock::now();
        phase.find_pairs(boxes, pairs);
        const double took = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
        best = std::min(best, took);
        spent += took;
    }
    return best;
}

}  // namespace

int main() {
    SparseGrid grid;
    Quadtree quadtree;
    SweepAndPrune sweep_and_prune;
    Bvh bvh;
    BruteForce brute_force;
    std::puts("| layout | boxes | pairs | grid (ms) | quadtree | sweep and prune | BVH | brute force |");
    std::puts("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (const char* layout : {"even", "clustered", "mixed"}) {
        for (const int count : {1'000, 10'000, 100'000}) {
            const std::vector<Aabbf> boxes = scatter(layout, count);
            std::vector<IndexPair> expected, pairs;
            const double grid_ms = milliseconds(grid, boxes, expected);
            std::sort(expected.begin(), expected.end());
            std::printf("| %s | %d | %zu | %.3g |", layout, count, expected.size(), grid_ms);
            for (BroadPhase* other :
                 std::initializer_list<BroadPhase*>{&quadtree, &sweep_and_prune, &bvh, &brute_force}) {
                if (other == &brute_force && count > 10'000) {
                    std::printf(" |");
                    continue;
                }
                std::printf(" %.1f× |", milliseconds(*other, boxes, pairs) / grid_ms);
                std::sort(pairs.begin(), pairs.end());
                if (pairs == expected) continue;
                std::fputs("\nThe broad phases disagree.\n", stderr);
                return 1;
            }
            std::puts("");
        }
    }
}
