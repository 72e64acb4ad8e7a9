#include <bit>
#include <functional>

#include <wobble/physics/engine/engine.hpp>
#include <wobble/physics/model/edits.hpp>

#include "support.hpp"
#include "wobble_workloads.hpp"

// Many bodies: quality, sleep, islands and determinism.
namespace wobble::physics::testing {
namespace {

std::uint64_t hash_of(const State& state) {
    std::uint64_t hash = 0;
    for (const std::vector<Vec2f>* list : {&state.positions, &state.velocities}) {
        for (const Vec2f v : *list)
            hash = (std::rotl(hash, 5) ^ std::bit_cast<std::uint64_t>(v)) * 0x517C'C1B7'2722'0A95U;
    }
    return hash ^ std::bit_cast<std::uint64_t>(state.ledger.dissipated);
}

bool all_asleep(const State& state) {
    return std::all_of(state.bodies.begin(), state.bodies.end(), [](const BodyState& body) { return body.asleep; });
}

const WorldSettings trough{.drag = 0.01, .walls = {.left = 0, .right = 40, .bottom = 0}};

// Enough to be relaxed, with some of every kind of constraint.
std::vector<BodyDef> mixed_bodies() {
    std::vector<BodyDef> bodies;
    const Shape hexagon = bench::shape_of(bench::stacked({{0.3, 6}}, 1, 1, {}, 0, 0, 0), 0, {});
    const std::array shapes{
        shapes::triangle(0.5), shapes::blob(0.3, 9), shapes::box({0.5, 0.4}, 0.25), shapes::point(0.2),
        shapes::ragdoll(0.6),  shapes::disc(0.3),    shapes::box({0.5, 0.5}),       hexagon};
    const std::array materials{
        Material{},
        Material{.joints = {.stiffness = 800, .damping = 1}, .surface = {.bounce = 0.4}, .settle = 5, .bulk = 300},
        Material{.joints = {.stiffness = 500, .yield_strain = 0.05}, .shape_stiffness = 50}};
    for (int i = 0; i < 650; ++i) {
        const int column = i % 50, row = i / 50;
        bodies.push_back(
            {shapes[i % 11 % 8], {0.5 + 0.79 * column, 0.5 + 0.8 * row}, 1.0 * i, {0, -3}, 0, {0.2, materials[i % 3]}});
    }
    return bodies;
}

World mixture(Execution execution) {
    World world(trough, execution);
    for (const BodyDef& body : mixed_bodies()) world.add_body(body);
    return world;
}

TEST(Determinism, VectorWidthChangesNoBit) {
    for (const Kernels* kernels : available_kernels()) {
        Engine engine(trough, {});
        engine.kernels = kernels;
        engine.note_change();
        for (const BodyDef& body : mixed_bodies()) add_body(engine.model, body);
        for (int frame = 0; frame < 30; ++frame) engine.step();
        State state;
        engine.observe(state, false);
        // When this changes, solver_version must rise, so that stored runs are known to come from another solver.
        EXPECT_EQ(std::pair(solver_version, hash_of(state)), std::pair(4, std::uint64_t{46029072167199752U}))
            << kernels->name;
    }
}

void expect_same_bits_on_two_threads(const std::function<State(Execution)>& experiment) {
    if (World({}, {true, 2}).threads() < 2) GTEST_SKIP() << "there is only one core";
    EXPECT_EQ(hash_of(experiment({true, 1})), hash_of(experiment({true, 2})));
}

TEST(Determinism, ThreadsChangeNoBit) {
    expect_same_bits_on_two_threads([](Execution execution) {
        const bench::Pile dense = bench::stacked({{0.3, 3}}, 8400, 80, {0.3, 0.3}, 0.6, 0.05, 2.4);
        World world = bench::world_of(dense, bench::springy, execution, false);
        return run(world, 0.6);
    });
}

TEST(Determinism, NorDoThreadsAmongEditsAndMovingSolids) {
    expect_same_bits_on_two_threads([](Execution execution) {
        World world = mixture(execution);
        run(world, 0.2);
        world.kick(BodyId{75}, {60, 0});
        run(world, 0.2);
        world.add_solid(
            {.parts = {{.points = {{-2, -0.1}, {2, -0.1}, {2, 0.1}, {-2, 0.1}}}}, .at = {20, 1}, .spin = 3});
        return run(world, 0.3);
    });
}

TEST(Determinism, ACopyStepsAlikeAndObservingChangesNothing) {
    World world = bench::world_of(bench::triangles(100), bench::springy, {}, true);
    run(world, 1.5);
    World copy = world;
    const State watched = run(world, 1, [&](const State&) { world.observe(true); });
    EXPECT_EQ(hash_of(watched), hash_of(run(copy, 1)));
}

TEST(Determinism, WhatIsRefusedChangesNothing) {
    World world = bench::world_of(bench::triangles(100), bench::springy, {}, true);
    run(world, 1.5);
    World copy = world;
    std::array<Shape, 5> malformed;
    std::fill(malformed.begin() + 1, malformed.end(), shapes::triangle(1));
    malformed[1].mass_shares = {1, 1};
    malformed[2].joints[0].b = 3;
    malformed[3].outline[2] = -1;
    malformed[4].triangles = {{0, 1, 7}};
    for (const Shape& shape : malformed) EXPECT_EQ(world.add_body({shape}).id, BodyId::none);
    EXPECT_EQ(world.split(BodyId{1}).id, BodyId::none);
    EXPECT_FALSE(world.merge(BodyId{1}, BodyId{2}));
    EXPECT_EQ(hash_of(run(world, 0.5)), hash_of(run(copy, 0.5)));
}

TEST(Piles, ComeToRestWithoutOverlap) {
    const std::vector<std::pair<bench::Pile, Material>> piles{{bench::triangles(300), Material{}},
                                                              {bench::triangles(300), bench::springy},
                                                              {bench::blobs(100), bench::blob_skin}};
    for (const auto& [pile, material] : piles) {
        World world = bench::world_of(pile, material, {}, true);
        const State state = run(world, 20);
        const bench::Overlap overlap = bench::overlap_of(outlines(state));
        EXPECT_TRUE(all_asleep(state));
        EXPECT_LT(overlap.share, 1e-4);
        EXPECT_LT(overlap.deepest, 1.5e-3);
        EXPECT_NEAR(state.ledger.drift(), 0, 0.01 * state.ledger.initial);
    }
}

TEST(Meshes, AHangingNetComesToRestAtItsLength) {
    World world = bench::net_of(100, {});
    const float lowest = run(world, 0).positions.back().y;
    const State state = run(world, 10);
    EXPECT_NEAR(state.positions.back().y, lowest, 0.005);
    EXPECT_LT(length(state.velocities.back()), 0.005);
}

TEST(Meshes, EachRowOfANetsRodsBearsAllThatHangsBelowItEvenThroughEdits) {
    constexpr std::uint32_t side = 40;
    World world = bench::net_of(side, {});
    const auto expect_weights = [](const State& state) {
        std::vector<double> tensions(side - 1);
        for (std::size_t i = 0; i < state.joints.size(); ++i) {
            const auto [a, b] = state.topology->joints[i].ends;
            if (a / side != b / side) tensions[std::min(a, b) / side] += state.joints[i].force;
        }
        for (std::uint32_t row = 0; row + 1 < side; ++row)
            EXPECT_NEAR(tensions[row] / ((side - 1 - row) * side * bench::net_point_mass * g), 1, 0.01) << row;
    };
    const State hung = run(world, 2);
    EXPECT_NEAR(hung.bodies[0].pin_force.y / ((side * side) * bench::net_point_mass * g), 1, 0.01);
    expect_weights(hung);
    // As when a slider is dragged.
    for (int frame = 1; frame <= 30; ++frame) {
        WorldSettings settings = world.settings();
        settings.drag = 1e-4 * frame;
        world.set(settings);
        expect_weights(world.observe());
        world.step();
    }
}

TEST(Meshes, ANetThatIsTooCostlyToSolveExactlyIsHandedOverWithoutAJump) {
    World world(WorldSettings{});
    world.add_body({.shape = shapes::sheet({2, 2}, 15, 15, false), .properties = {.pinned = {0, 14}}});
    const State state = run(world, 3, [](const State& now) { ASSERT_LT(now.ledger.energy(), 0.05); });
    EXPECT_NEAR(centre(state, 0).y, 0, 0.1);
}

TEST(Piles, AnElasticGasKeepsItsEnergyThoughItIsRelaxed) {
    for (const double pace : {1.0, 0.05}) {
        World world({.gravity = {}, .walls = {.left = 0, .right = 4, .bottom = 0, .top = 4}});
        for (int row = 0; row < 26; ++row) {
            for (int column = 0; column < 26; ++column) {
                BodyDef atom = ball({0.2 + 0.14 * column + 0.001 * row, 0.2 + 0.141 * row}, 1, 0.05);
                atom.velocity = Vec2d{3, 2} * pace;
                atom.properties.material.surface = {.friction = 0, .bounce = 1};
                world.add_body(atom);
            }
        }
        const State state = run(world, std::min(2 / pace, 8.0));
        EXPECT_TRUE(state.bodies[0].approximate);
        EXPECT_NEAR(state.ledger.kinetic / state.ledger.initial, 1, 0.02) << pace;
    }
}

TEST(Piles, TakeNoMoreSubstepsForOneSpeckAmongThem) {
    for (int trial = 0; trial < 4; ++trial) {
        World world({.walls = {.left = 0, .right = 120.4, .bottom = 0}, .sleep = false});
        for (int row = 0; row < 10; ++row) {
            for (int column = 0; column < 100; ++column)
                world.add_body(
                    {shapes::triangle(1), {0.72 + 1.2 * column, 0.72 + 1.2 * row}, (17 + 0.01 * trial) * degree});
        }
        world.add_body(box({0.002, 0.002}, {60, 13}, 4e-6));
        int most = 0;
        for (int frame = 0; frame < 180; ++frame) world.step(), most = std::max(most, world.report().substeps);
        EXPECT_EQ(most, 8) << trial;
    }
}

TEST(Piles, BearASlabOfTenThousandTimesTheirMass) {
    World world({.walls = {.left = -2, .right = 2, .bottom = 0}});
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 19; ++column)
            world.add_body(box({0.18, 0.18}, {0.2 * column - 1.8, 0.2 * row + 0.1}, 0.1));
    }
    world.add_body(box({2, 0.5}, {0, 2.25}, 1000));
    const State state = run(world, 10);
    EXPECT_NEAR(centre(state, 190).y, 10 * 0.18 + 0.25, 0.003);
    EXPECT_LT(state.ledger.kinetic, 1e-3);
}

TEST(Sleep, SparesWhatHasOnlyBegunToMove) {
    World world({.walls = {.bottom = 0}});
    world.add_body({shapes::box({1, 1}), {0, std::sqrt(0.5)}, 45.001 * degree});
    EXPECT_NEAR(run(world, 10).bodies[0].angle, 90 * degree, 1e-3);

    World icy({.walls = {.bottom = 0, .surface = {.friction = 0}}});
    const PointId corner = icy.add_body(box({1, 1}, {0, 0.5}, 100)).first_point;
    icy.add_joint({{icy.add_body(hook({-1.5, 0})).first_point, corner},
                   {.elasticity = {.stiffness = 1, .rest_length_ratio = 0.95}}});
    EXPECT_NEAR(centre(run(icy, 20 * pi), 0).x, 0, 1e-4);
    EXPECT_NEAR(centre(run(icy, 10 * pi), 0).x, -0.1, 1e-4);
}

TEST(Sleep, EndsWithATouchAnEditOrTheLossOfSupport) {
    World resting(on_floor);
    const BodyId base = resting.add_body(box({1, 1}, {0, 0.5})).id;
    resting.add_body(box({0.5, 0.5}, {0, 1.25}));
    const State asleep = run(resting, 3);
    ASSERT_TRUE(all_asleep(asleep));
    EXPECT_NEAR(asleep.bodies[1].normal_force.y, g, 0.01);

    World touched = resting, edited = resting, dropped = resting, ghosted = resting;
    ghosted.set(base, {.collides = Collides::scenery});
    EXPECT_NEAR(centre(run(ghosted, 1), 1).y, 0.25, 1e-3);
    touched.add_body({shapes::point(0.1), {-2, 1.4}, 0, {10, 0}});
    EXPECT_GT(centre(run(touched, 0.5), 1).x, 0.1);
    edited.set(WorldSettings{.gravity = {0, 1}, .walls = on_floor.walls});
    EXPECT_GT(centre(run(edited, 0.5), 1).y, 1.35);
    dropped.remove(base);
    EXPECT_NEAR(centre(run(dropped, 1), 0).y, 0.25, 1e-3);
}

TEST(Sleep, SparesASmallSwingAndASlowSlide) {
    World world({.walls = {.bottom = 0, .surface = {.friction = 0}}});
    world.add_body({shapes::box({0.5, 0.5}), {0, 0.25}, 0, {1e-3, 0}});
    world.add_joint({{world.add_body(hook({5, 2})).first_point, world.add_body(ball({5 + 1e-5, 1})).first_point}});
    const State state = run(world, 10);
    EXPECT_NEAR(centre(state, 0).x, 0.01, 1e-4);
    EXPECT_FALSE(state.bodies[2].asleep);
}

TEST(Islands, AStiffSpringLeavesOthersTheirOwnStep) {
    World alone = bench::world_of(bench::triangles(50), {}, {}, false), beside = alone;
    const std::array ends{beside.add_body(hook({0.5, 100})).first_point, beside.add_body(ball({0.5, 99})).first_point};
    beside.add_joint({ends, {.elasticity = {.stiffness = 1e6}}});
    EXPECT_EQ(run(alone, 1).positions[0], run(beside, 1).positions[0]);
    EXPECT_EQ(beside.report().batches, 2);
    EXPECT_GT(beside.report().substeps, alone.report().substeps);
}

TEST(Islands, AnEditWakesOnlyWhatItTouches) {
    World world = bench::world_of(bench::triangles(50), {}, {}, true);
    const BodyId far = world.add_body(box({0.2, 0.2}, {0.4, 60})).id, kicked = world.add_body(ball({0.4, 70})).id;
    for (const double y : {59.8, 69.85}) world.add_solid(slab({0.5, 0.2}, {0.4, y}));
    const State before = run(world, 15);
    ASSERT_TRUE(all_asleep(before));
    world.remove(far);
    world.kick(kicked, {0, 1});
    const State after = run(world, 0.1);
    EXPECT_EQ(std::ranges::count(after.bodies, false, &BodyState::asleep), 1);
    EXPECT_EQ(after.positions[0], before.positions[0]);
}

TEST(Islands, ARestingPileFollowsAnEditToItsFloor) {
    World world = bench::world_of(bench::triangles(700), {}, {}, true);
    const SolidId floor = world.add_solid(slab({12, 1}, {5, -0.3}));
    const double before = centre(run(world, 10), 0).y;
    world.set(floor, slab({12, 1}, {5, -0.4}));
    EXPECT_NEAR(centre(run(world, 0.5), 0).y, before - 0.1, 0.03);
}

TEST(Islands, APileIsDeafToDistantScenery) {
    World alone = bench::world_of(bench::triangles(700), {}, {}, false);
    run(alone, 8);
    World beside = alone;
    SolidDef spinner = slab({2, 0.2}, {5, 1000});
    spinner.spin = 1;
    beside.add_solid(spinner);
    EXPECT_EQ(hash_of(run(alone, 1)), hash_of(run(beside, 1)));
}

TEST(Islands, APileThatLosesAHeavyLoadFiresNothing) {
    World world = bench::world_of(bench::triangles(700), {}, {}, false);
    run(world, 4);
    const BodyId load = world.add_body(box({4, 1}, {5, 12}, 500)).id;
    run(world, 5);
    world.remove(load);
    float fastest = 0;
    // Any later, and what the load had wedged begins to fall.
    run(world, 0.1, [&](const State& state) {
        for (const Vec2f velocity : state.velocities) fastest = std::max(fastest, length(velocity));
    });
    EXPECT_LT(fastest, 2);
}

TEST(Islands, AMachineKeepsItsLengthsInAPileThatIsOnlyRelaxed) {
    World world = bench::world_of(bench::triangles(700), {}, {}, false);
    run(world, 3);
    const Vec2d pin{5, 14};
    const PointId rope =
        world.add_body({.shape = shapes::rope(pin, pin + Vec2d{4, 0}, 10), .properties = {.mass = 0.2, .pinned = {0}}})
            .first_point;
    world.add_joint({{rope + 10, world.add_body(ball(pin + Vec2d{4, 0}, 50, 0.4)).first_point}});
    bool met = false;
    run(world, 2, [&](const State& state) {
        ASSERT_LT(distance(centre(state, 701), pin), 4.004);
        met |= state.bodies[701].normal_force != Vec2f{} && state.bodies[701].approximate;
    });
    EXPECT_TRUE(met);
}

}  // namespace
}  // namespace wobble::physics::testing
