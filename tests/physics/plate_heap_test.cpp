#include "support.hpp"

// Stiff plates in a heap, which are stepped as rigid bodies while nothing could bend or break them.
namespace wobble::physics::testing {
namespace {

constexpr double depth = 0.5;

World heap_of_pine(int count, double spacing = 0) {
    World world({.walls = {.left = 0, .right = 2.6, .bottom = 0}});
    for (int i = 0; i < count; ++i) {
        const int column = i % 2, row = i / 2;
        world.add_body(
            {.shape = shapes::elastic_plate(shapes::box({1, depth}).points, spacing),
             .at = {0.7 + 1.2 * column, 0.5 + 0.8 * row},
             .angle = 10 * degree,
             .properties = {.mass = 2, .material = {.joints = {.break_strain = 0.007}, .elastic = {.young = 8.5e9}}}});
    }
    return world;
}

TEST(PlateHeap, ComesToRestAtItsHeightWithItsLedgerInBalance) {
    World world = heap_of_pine(8);
    const State state = run(world, 3);
    for (int i = 0; i < 8; ++i) {
        const int row = i / 2;
        EXPECT_NEAR(centre(state, i).y, depth * (row + 0.5), 1e-3);
        EXPECT_TRUE(state.bodies[i].asleep && state.bodies[i].approximate);
        EXPECT_FALSE(state.topology->bodies[i].rigid);
    }
    EXPECT_NEAR(state.ledger.work, 0, 1e-3);
    EXPECT_NEAR(state.ledger.drift(), 0, 0.002 * state.ledger.initial);
}

TEST(PlateHeap, StillBreaksUnderAHammer) {
    World world = heap_of_pine(6, 0.2);
    const State rested = run(world, 2);
    ASSERT_TRUE(rested.bodies[4].approximate);
    world.add_body(
        {shapes::box({0.2, 0.2}), centre(rested, 4) + Vec2d{0, 0.8}, 45 * degree, {0, -20}, 0, {.mass = 500}});
    for (int frame = 0; frame < 6 && world.observe().bodies.size() == 7; ++frame) world.step();
    EXPECT_GT(world.observe().bodies.size(), 7U);
}

TEST(PlateHeap, AndUnderARam) {
    World world = heap_of_pine(6, 0.2);
    const State rested = run(world, 2);
    ASSERT_TRUE(rested.bodies[4].approximate);
    SolidDef ram = slab({0.2, 0.2}, centre(rested, 4) + Vec2d{0, 1.35});
    ram.path = {{0, {}}, {2, {}}, {2.035, {0, -1.05}}};
    world.add_solid(ram);
    for (int frame = 0; frame < 4 && world.observe().bodies.size() == 6; ++frame) world.step();
    EXPECT_GT(world.observe().bodies.size(), 6U);
}

TEST(PlateHeap, APlateThatIsLeftAloneIsElasticAgain) {
    World world = heap_of_pine(6);
    run(world, 2);
    for (std::uint32_t id = 2; id <= 6; ++id) world.remove(BodyId{id});
    const State state = run(world, 1);
    EXPECT_FALSE(state.bodies[0].approximate);
    // Its own weight, on its base.
    EXPECT_NEAR(std::ranges::min(state.stresses), -2 * g / 0.01, 0.5 * 2 * g / 0.01);
}

}  // namespace
}  // namespace wobble::physics::testing
