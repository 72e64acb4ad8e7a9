#include <limits>

#include <wobble/geometry/broad_phase/brute_force.hpp>
#include <wobble/geometry/broad_phase/bvh.hpp>
#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/broad_phase/quadtree.hpp>
#include <wobble/geometry/broad_phase/sweep_and_prune.hpp>

#include "geometry/random_shapes.hpp"

namespace wobble::testing {
namespace {

using Boxes = std::vector<Aabbf>;

Aabbf box_at(Vec2d low, Vec2d size) { return {low.as<float>(), (low + size).as<float>()}; }

template <class Phase>
class EveryBroadPhase : public ::testing::Test {
protected:
    void expect_every_pair(const Boxes& boxes) {
        std::vector<IndexPair> expected, found{{1, 2}}, fresh;
        for (std::uint32_t a = 0; a < boxes.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
                if (boxes[a].overlaps(boxes[b]) && !boxes[a].empty() && !boxes[b].empty()) expected.push_back({a, b});
            }
        }
        used_.find_pairs(boxes, found);
        Phase().find_pairs(boxes, fresh);
        EXPECT_TRUE(found == fresh) << "the order depends on earlier calls";
        std::sort(found.begin(), found.end());
        EXPECT_TRUE(found == expected) << found.size() << " pairs, not " << expected.size();
    }

    Phase used_;
};
using Phases = ::testing::Types<BruteForce, SparseGrid, Quadtree, SweepAndPrune, Bvh>;
TYPED_TEST_SUITE(EveryBroadPhase, Phases);

TYPED_TEST(EveryBroadPhase, FindsThePairsAmongMixedSizes) {
    for_seeds(80, [&](Random& random) {
        const double reach = portable::pow(10, random.range(-1, 2)), spread = random.range(0, 2.5);
        const Vec2d centre = any_point(random, random.integer(0, 1) ? 0 : 3e4);
        Boxes boxes(random.integer(0, 250));
        for (Aabbf& box : boxes) {
            const Vec2d size{portable::exp(random.normal(-1, spread)), portable::exp(random.normal(-1, spread))};
            box = box_at(centre + any_point(random, reach), size);
        }
        this->expect_every_pair(boxes);
    });
}

TYPED_TEST(EveryBroadPhase, CountsTouchingBoxesAndPoints) {
    for_seeds(30, [&](Random& random) {
        Boxes boxes;
        for (const Vec2d p : grid_points(random, 120, 9))
            boxes.push_back(box_at(p - Vec2d{4, 4}, grid_points(random, 1, 1)[0]));
        this->expect_every_pair(boxes);
    });
    this->expect_every_pair(Boxes(40, box_at({1, 1}, {})));
}

TYPED_TEST(EveryBroadPhase, CopesWithEmptyEndlessAndDistantBoxes) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Random random;
    Boxes boxes{{},
                {{-infinity, -infinity}, {infinity, infinity}},
                {{-infinity, 0}, {infinity, 0}},
                {{NAN, 0}, {1, 1}},
                box_at({1e30, 1e30}, {}),
                box_at({1e30, 1e30}, {1e25, 1}),
                {{-3e38f, -3e38f}, {3e38f, 0}},
                {{2, 0}, {1, 5}}};
    for (const Vec2d p : cloud(random, 100, {}, 5)) boxes.push_back(box_at(p, {1, 1}));
    this->expect_every_pair(boxes);
}

TEST(SparseGrid, StaysLinearWithWallsGiantsAndAStray) {
    for (const int side : {30, 100}) {
        Boxes boxes{box_at({3e4, -3e4}, {1, 1}), box_at({-1e3, -1}, {2e3, 1}), box_at({0, 0}, {50, 50})};
        for (int i = 0; i < side * side; ++i)
            boxes.push_back(box_at(Vec2<int>{i % side, i / side}.as<double>(), {1.1, 1.1}));
        SparseGrid grid;
        std::vector<IndexPair> pairs;
        grid.find_pairs(boxes, pairs);
        EXPECT_LT(grid.pairs_tested(), 12 * boxes.size());
        EXPECT_NEAR(grid.cell_size(), 1.1, 0.01);
    }
}

}  // namespace
}  // namespace wobble::testing
