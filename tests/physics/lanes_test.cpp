#include <set>

#include <wobble/geometry/random.hpp>
#include <wobble/physics/island/overlapping_boxes.hpp>
#include <wobble/physics/relaxation/colours.hpp>
#include <wobble/physics/relaxation/partners.hpp>

#include "support.hpp"
#include "wobble_workloads.hpp"

// How a relaxed island lists its pairs and packs its rows, and the hulls that meet in lanes.
namespace wobble::physics::testing {
namespace {

std::uint32_t below(Random& random, std::size_t count) {
    return static_cast<std::uint32_t>(random.range(0, static_cast<double>(count)));
}

TEST(Lanes, RowsOfACrowdedNodeShareBlocksButNeverANode) {
    constexpr Node nodes = 400;
    Random random;
    Colours<EdgeBlock> colours;
    colours.clear(nodes);
    std::vector<LaneId> taken;
    for (int i = 0; i < 15000; ++i) {
        const Node vertex = 1 + below(random, 199), edge = 200 + below(random, 199);
        taken.push_back(colours.add({vertex, edge, edge + 1}));
        if (i % 3 > 0) continue;
        std::swap(taken[below(random, taken.size())], taken.back());
        colours.remove(taken.back());
        taken.pop_back();
    }
    EXPECT_EQ(std::set(taken.begin(), taken.end()).size(), taken.size());
    std::size_t blocks = 0, places = 0;
    const auto check = [&](const EdgeBlock& block) {
        std::set<Node> seen;
        for (const Lanes<NodeIndex>& field : block.nodes) {
            for (const Node node : field.lane) {
                ASSERT_LT(node, nodes + colours.spares());
                ASSERT_TRUE(node >= nodes || seen.insert(node).second);
            }
        }
        ++blocks;
        places += seen.size();
    };
    colours.each_span(Workers(1), [&](std::span<EdgeBlock> run) { std::ranges::for_each(run, check); });
    EXPECT_EQ(places, 3 * taken.size());
    EXPECT_LT(blocks * lanes, 2 * taken.size());
}

TEST(Lanes, ARemovedRowTouchesNoNode) {
    constexpr Node nodes = 7;
    Colours<EdgePairBlock> colours;
    colours.clear(nodes);
    const LaneId id = colours.add({1, 4});
    const auto [block, lane] = colours[id];
    for (Node end = 0; end < 4; ++end) block.ends[end].lane[lane] = 2 + end;
    colours.remove(id);
    for (const Lanes<NodeIndex>& field : block.ends) EXPECT_GE(Node{field.lane[lane]}, nodes);
}

TEST(Lanes, PartnersAgreeWithAMap) {
    constexpr std::uint32_t members = 30;
    Random random;
    Partners partners(members);
    std::map<IndexPair, LaneId> expected;
    for (LaneId lane = 0; lane < 3000; ++lane) {
        const IndexPair pair = ordered(below(random, members), below(random, members));
        if (pair.a == pair.b) continue;
        ASSERT_EQ(partners.contains(pair), expected.contains(pair));
        if (expected.erase(pair) > 0) {
            partners.erase(pair);
        } else {
            partners.insert(pair, expected[pair] = lane);
        }
    }
    auto next = expected.begin();
    partners.each([&](IndexPair pair, LaneId lane) {
        ASSERT_TRUE(next != expected.end() && next->first == pair && next->second == lane);
        ++next;
    });
    EXPECT_TRUE(next == expected.end());
}

TEST(Lanes, StripsFindEachPairOfBoxesOnce) {
    for (const Vec2d field : {Vec2d{300, 40}, Vec2d{40, 300}}) {
        Random random;
        std::vector<Aabbd> boxes{{}, {{-5, 3}, {400, 4}}, {{3, -5}, {4, 400}}};
        // On a lattice, so that many start just where a strip does.
        for (int i = 0; i < 12500; ++i) {
            const Vec2d low{std::floor(random.range(0, field.x)), std::floor(random.range(0, field.y))};
            boxes.push_back({low, low + Vec2d{random.range(0.5, 1.5), 1}});
        }
        std::vector<IndexPair> found, expected;
        overlapping_boxes(boxes, found);
        for (std::uint32_t a = 0; a < boxes.size(); ++a) {
            for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
                if (boxes[a].overlaps(boxes[b])) expected.push_back({a, b});
            }
        }
        std::ranges::sort(found);
        EXPECT_TRUE(found == expected);
    }
}

TEST(Lanes, APlateIsPosedAtAnyAngleAndAtEveryWidth) {
    Random random(5);
    constexpr Node record_size = hull_corners + 1;
    const Vec2d arm{0.3, -0.4};
    const std::array<float, 1> risks{};
    for (int trial = 0; trial < 60; ++trial) {
        std::vector<NodeMotion> motion(lanes);
        std::vector<Quad> records(std::size_t{lanes} * record_size);
        HullBlock block{};
        HullCorner corner{};
        for (Node lane = 0; lane < lanes; ++lane) {
            motion[lane].moved.angle = static_cast<float>(random.range(-1, 1) * trial * trial / 10);
            block.nodes[0].lane[lane] = lane;
            block.record.lane[lane] = lane * record_size;
            block.turn.y.lane[lane] = 1;
            corner.rest.x.lane[lane] = static_cast<float>(arm.x);
            corner.rest.y.lane[lane] = static_cast<float>(arm.y);
        }
        const Kernels& kernels = *available_kernels()[trial % available_kernels().size()];
        kernels.pose(&block, &corner, lanes, {motion.data(), risks.data(), 0, 0, records.data(), HullForm::plate, 1});
        for (Node lane = 0; lane < lanes; ++lane) {
            const double angle = pi / 2 + motion[lane].moved.angle;
            const Quad found = records[lane * record_size + hull_corners];
            EXPECT_LT(distance(Vec2d{found.x, found.y}, rotated(arm, {std::cos(angle), std::sin(angle)})), 5e-7)
                << angle;
        }
    }
}

TEST(Piles, NoVertexGoesDeepOnTheWayDown) {
    for (const double bounce : {0.0, 0.3, 0.8}) {
        World world = bench::world_of(bench::triangles(750), {.surface = {.bounce = bounce}}, {}, false);
        double deepest = 0;
        run(world, 3,
            [&](const State& state) { deepest = std::max(deepest, bench::overlap_of(outlines(state)).deepest); });
        EXPECT_LT(deepest, 0.05) << bounce;
    }
}

TEST(Piles, EachOfAMixtureIsBorneByItsContacts) {
    const bench::Pile pile = bench::mixed(700);
    World world = bench::world_of(pile, {}, {}, true);
    const State state = run(world, 25);
    std::vector<Outline> shapes;
    double unmet = 0, weight = 0;
    for (int body = 0; body < 700; ++body) {
        const Range points = state.topology->bodies[body].points;
        const double own = g * bench::shape_of(pile, body, {}).area;
        const Vec2f force = state.bodies[body].normal_force + state.bodies[body].friction_force;
        unmet += distance(force.as<double>(), Vec2d{0, own});
        weight += own;
        shapes.emplace_back();
        for (std::uint32_t i = points.first; i < points.end(); ++i)
            shapes.back().push_back(state.positions[i].as<double>());
    }
    EXPECT_LT(unmet / weight, 0.02);
    EXPECT_LT(bench::overlap_of(shapes, [&](std::size_t body) { return pile.disc_radius(body); }).deepest, 1.5e-3);
}

TEST(Piles, DiscsThatStartInsideOthersSlideOutGently) {
    World world(weightless);
    for (int i = 0; i < 700; ++i)
        world.add_body({i % 2 == 0 ? shapes::disc(0.25) : shapes::box({0.5, 0.5}), {0.55 * i, 0}});
    for (const int inside : {300, 699}) world.add_body({shapes::disc(0.2), {0.55 * inside, 0.1}});
    const State state = run(world, 2);
    EXPECT_GT(distance(centre(state, 700), centre(state, 300)), 0.44);
    EXPECT_GT(distance(centre(state, 701), centre(state, 699)), 0.44);
    for (int body = 0; body < 702; ++body) EXPECT_LT(length(velocity(state, body)), 0.6);
}

// On a plank, which makes one large island of them. Some come before it in the island's order and some after.
TEST(Piles, DiscsComeToRollAndPointsToRestAsInTheTextbook) {
    constexpr int count = 640;
    constexpr double speed = 2;
    World world({.walls = {.bottom = 0, .surface = {.friction = 50}}});
    for (int i = 0; i <= count; ++i) {
        const Shape shape = i % 2 == 0 ? shapes::disc(0.25) : shapes::point(0.25);
        world.add_body(i == count / 2 ? box({2 * count + 10, 0.5}, {count, 0.25}, 30)
                                      : BodyDef{shape, {2.0 * i, 0.75}, 0, {speed, 0}});
    }
    const State state = run(world, 0.8);
    ASSERT_TRUE(state.bodies[0].approximate);
    for (const int disc : {100, 500}) {
        EXPECT_NEAR(velocity(state, disc).x, speed * 2 / 3, 0.01);
        EXPECT_NEAR(centre(state, disc + 1).x - 2 * (disc + 1), speed * speed / (2 * 0.5 * g), 0.02);
    }
}

}  // namespace
}  // namespace wobble::physics::testing
