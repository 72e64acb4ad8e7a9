#include "support.hpp"

// What a solver that only relaxes gets wrong: unequal masses, long chains of load, small effects and its own ledger.
namespace wobble::physics::testing {
namespace {

BodyDef bouncy(BodyDef body, double bounce, Vec2d velocity = {}) {
    body.properties.material.surface = {.friction = 0, .bounce = bounce};
    body.velocity = velocity;
    return body;
}

TEST(Impacts, AnAnvilStopsDeadOnAMat) {
    for (const double mass : {5.0, 500.0, 50'000.0}) {
        World world(on_floor);
        world.add_body(box({1.5, 0.05}, {0, 0.025}, 0.5));
        world.add_body(box({0.5, 0.3}, {0.1, 1.5}, mass));
        run(world, 0.55);
        run(world, 1, [&](const State& state) { ASSERT_LT(distance(centre(state, 1), {0.1, 0.2}), 1e-4) << mass; });
    }
}

TEST(Impacts, BounceHoldsAtAnySpeed) {
    for (const double speed : {0.004, 0.2, 80.0}) {
        for (const double bounce : {0.0, 0.35, 1.0}) {
            World world(on_floor);
            world.add_body(bouncy(box({0.2, 0.1}, {0, 0.05}, 3), bounce, {speed, 0}));
            world.add_body(bouncy(box({0.2, 0.1}, {0.2 + speed / 7, 0.05}), bounce));
            const State state = run(world, 0.3);
            EXPECT_NEAR((velocity(state, 1).x - velocity(state, 0).x) / speed, bounce, 2e-3) << speed;
        }
    }
}

TEST(Impacts, TumblingDiceKeepTheirEnergy) {
    World world({.walls = {.left = 0, .right = 2, .bottom = 0}});
    for (int i = 0; i < 4; ++i) {
        BodyDef die = bouncy(box({0.3, 0.2}, {0.3 + 0.45 * i, 0.5 + 0.2 * i}, 1 + i), 1, {1.0 - i, 0});
        die.spin = 3 + i;
        world.add_body(die);
    }
    const Ledger ledger = run(world, 15).ledger;
    EXPECT_NEAR(ledger.energy(), ledger.initial, 2e-3 * ledger.initial);
}

TEST(Impacts, ALevelLandingTurnsNothing) {
    World world(on_floor);
    world.add_body(
        {.shape = shapes::box({0.05, 0.8}), .at = {0, 2}, .properties = {.material = {.surface = {.bounce = 0.5}}}});
    run(world, 3, [](const State& state) { ASSERT_NEAR(state.bodies[0].angle, 0, 1e-5); });
}

TEST(Impacts, ASoftBallHasItsBounceToo) {
    for (const double bounce : {0.5, 0.9}) {
        World world(on_floor);
        BodyDef body = blob({0, 1.65}, {}, 0.15);
        body.properties.material = {
            .joints = {.stiffness = 2e4}, .surface = {.bounce = bounce}, .settle = 20, .bulk = 2e4};
        world.add_body(body);
        run(world, 0.6);
        double highest = 0;
        run(world, 0.7, [&](const State& state) { highest = std::max(highest, centre(state, 0).y - 0.15); });
        EXPECT_NEAR(std::sqrt(highest / 1.5), bounce, 0.05);
    }
}

TEST(Impacts, AHammerCannotDriveABoxThroughAWall) {
    for (const double bounce : {0.0, 0.7}) {
        World world(weightless);
        world.add_solid(slab({0.05, 500}, {0.3, 0}));
        world.add_body(bouncy(box({0.3, 0.3}, {-1.07, 0}, 40), bounce, {35, 0}));
        world.add_body(bouncy(box({0.1, 0.1}, {}, 0.2), bounce));
        run(world, 0.3, [](const State& state) { ASSERT_LT(centre(state, 1).x, 0.226); });
    }
}

TEST(Ropes, AThreadHoldsATonne) {
    World world;
    const PointId thread =
        world.add_body({.shape = shapes::rope({}, {0, -5}, 25), .properties = {.mass = 0.05, .pinned = {0}}})
            .first_point;
    world.add_joint({{thread + 25, world.add_body(ball({0, -5}, 1000)).first_point}});
    const State state = run(world, 2);
    EXPECT_NEAR(centre(state, 1).y, -5, 1e-3);
    EXPECT_NEAR(state.joints[24].force, 1000 * g, 10);
}

TEST(Ropes, AWhipNeverPassesThroughItself) {
    World world;
    world.add_body({.shape = shapes::rope({}, {1, 0.5}, 24), .properties = {.pinned = {0}}});
    run(world, 5, [](const State& state) {
        const std::vector<Vec2f>& at = state.positions;
        const auto straddles = [&](std::size_t i, std::size_t j) {
            return side_of_edge(at[i], at[i + 1], at[j]) * side_of_edge(at[i], at[i + 1], at[j + 1]) < 0;
        };
        for (std::size_t i = 0; i < 24; ++i) {
            for (std::size_t j = i + 2; j < 24; ++j) ASSERT_FALSE(straddles(i, j) && straddles(j, i)) << state.time;
        }
    });
}

TEST(Ropes, AChangeOfLengthKeepsAngularMomentumAndCountsAsWork) {
    for (const double length : {1.0, 2.6}) {
        World world(weightless);
        const PointId hub = world.add_body(hook({})).first_point;
        const JointId rod = world.add_joint({{hub, world.add_body(bouncy(ball({2, 0}, 3), 0, {0, 1})).first_point}});
        run(world, 0.5);
        world.set(rod, {.length = length});
        const State state = run(world, 4);
        EXPECT_NEAR(wobble::length(velocity(state, 1)), 2 / length, 2e-3);
        EXPECT_NEAR(state.ledger.work, 1.5 * (4 / (length * length) - 1), 0.02);
    }
}

TEST(Ropes, OneThatIsTooLongForItsPinsSagsAndGainsNothing) {
    World world(WorldSettings{});
    world.add_body({.shape = shapes::rope({-2, 0}, {2, 0}, 16),
                    .properties = {.material = {.joints = {.rest_length_ratio = 1.05}}, .pinned = {0, 16}}});
    run(world, 3, [](const State& state) { ASSERT_LT(state.ledger.energy(), 0.3); });
}

TEST(Statics, ASpringOfAnyStiffnessHoldsItsWeightAtItsStretch) {
    for (const double stiffness : {1e2, 1e5, 1e8, 1e11}) {
        World world({.drag = 10});
        const std::array ends{world.add_body(hook({0, 1})).first_point, world.add_body(ball({}, 2)).first_point};
        world.add_joint({ends, {.elasticity = {.stiffness = stiffness}}});
        const State state = run(world, 4);
        EXPECT_NEAR(state.joints[0].force, 2 * g, 1e-3) << stiffness;
        EXPECT_NEAR(-state.positions[1].y * stiffness, 2 * g, 0.05) << stiffness;
    }
}

TEST(Statics, ALightCantileverTrussCarriesItsLoadByMoments) {
    constexpr int bays = 12;
    World world;
    std::array<PointId, 2> last{world.add_body(hook({0, 0})).first_point, world.add_body(hook({0, 1})).first_point};
    for (int bay = 1; bay <= bays; ++bay) {
        const std::array next{world.add_body(ball({1.0 * bay, 0}, bay == bays ? 500 : 1e-3)).first_point,
                              world.add_body(ball({1.0 * bay, 1}, 1e-3)).first_point};
        for (const std::array<PointId, 2> ends :
             {std::array{last[0], next[0]}, {last[1], next[1]}, {last[1], next[0]}, next})
            world.add_joint({ends});
        last = next;
    }
    const State state = run(world, 1);
    EXPECT_NEAR(state.joints[0].force, -500 * g * bays, 10);
    EXPECT_NEAR(state.joints[2].force, 500 * g * std::numbers::sqrt2, 2);
    EXPECT_NEAR(state.positions[2 * bays].y, 0, 1e-4);
}

TEST(Statics, ATowerOfFortyStands) {
    World world({.walls = {.bottom = 0}, .sleep = false});
    for (int i = 0; i < 40; ++i) world.add_body(box({0.4, 0.3}, {0.01 * (i % 3), 0.15 + 0.3 * i}));
    const State state = run(world, 5);
    EXPECT_LT(distance(centre(state, 39), {0, 11.85}), 1e-3);
    EXPECT_FALSE(state.bodies[0].approximate);
}

// Its contacts are redundant, so their errors of rounding contradict each other.
TEST(Statics, APyramidStaysExactForAsLongAsItStands) {
    for (const int base : {7, 10}) {
        World world({.walls = {.bottom = 0}, .sleep = false});
        for (int row = 0; row < base; ++row) {
            for (int column = 0; column < base - row; ++column)
                world.add_body(box({0.5, 0.5}, {0.52 * (column + row / 2.0), 0.25 + 0.5 * row}));
        }
        const State end = run(world, 10, [](const State& now) { ASSERT_FALSE(now.bodies[0].approximate) << now.time; });
        for (const BodyState& body : end.bodies) EXPECT_NEAR(body.normal_force.y + body.friction_force.y, g, 1e-3);
        EXPECT_LT(rms_speed(end), 1e-6);
    }
}

TEST(Statics, ARigidBracketReportsTheForcesInItsRods) {
    const std::array<Vec2d, 3> points{{{0, 0}, {0, 3}, {4, 0}}};
    const std::array<std::array<int, 2>, 3> rods{{{0, 1}, {1, 2}, {0, 2}}};
    World world;
    world.add_body({.shape = shapes::mesh(points, rods, std::array{1.0, 1.0, 6.0}, {}),
                    .properties = {.mass = 8, .pinned = {0, 1}}});
    const State state = run(world, 0.5);
    EXPECT_NEAR(state.joints[1].force, 10 * g, 0.01);
    EXPECT_NEAR(state.joints[2].force, -8 * g, 0.01);
}

TEST(Statics, AFreeTriangleReportsItsForcesStandingAndSpinning) {
    const std::array<Vec2d, 3> points{{{-4, 0}, {4, 0}, {0, 3}}};
    const std::array<std::array<int, 2>, 3> rods{{{0, 1}, {1, 2}, {0, 2}}};
    const std::array masses{1.0, 2.0, 6.0};
    BodyDef frame{.shape = shapes::mesh(points, rods, masses, {}), .properties = {.mass = 9}};
    World floor({.walls = {.bottom = 0, .surface = {.friction = 0}}, .sleep = false});
    floor.add_body(frame);
    const State standing = run(floor, 0.5);
    EXPECT_NEAR(standing.joints[0].force, 4 * g, 0.01);
    for (const int rafter : {1, 2}) EXPECT_NEAR(standing.joints[rafter].force, -5 * g, 0.01);

    // T = m1 m2 / M ω² L
    frame.spin = 2;
    World space(weightless);
    space.add_body(frame);
    const State spinning = run(space, 0.5);
    for (std::size_t i = 0; i < rods.size(); ++i) {
        const auto [a, b] = rods[i];
        EXPECT_NEAR(spinning.joints[i].force, masses[a] * masses[b] / 9 * 4 * distance(points[a], points[b]), 0.01)
            << i;
    }
}

TEST(Statics, ARigidTrussOfAThousandPointsReportsItsBendingMoments) {
    constexpr int bays = 500;
    std::vector<Vec2d> points;
    std::vector<std::array<int, 2>> rods{{0, 1}};
    for (int i = 0; i <= bays; ++i) points.insert(points.end(), {{0.1 * i, 0}, {0.1 * i, 1}});
    for (int i = 0; i < 2 * bays; i += 2)
        rods.insert(rods.end(), {{i + 1, i + 3}, {i, i + 2}, {i, i + 3}, {i + 2, i + 3}});
    World world;
    world.add_body(
        {.shape = shapes::mesh(points, rods, {}, {}), .properties = {.mass = 2 * (bays + 1), .pinned = {0, 1}}});
    const State state = run(world, 0.1);
    // A top chord, 1 m above the bottom one, bears the moment of all the 2 kg stations beyond its bay's start.
    for (const int bay : {0, 250, 499}) {
        const double beyond = bays - bay, moment = g * 0.1 * beyond * (beyond + 1);
        EXPECT_NEAR(state.joints[1 + 4 * bay].force / moment, 1, 1e-3) << bay;
    }
}

TEST(Statics, PlatesInACrowdReportTheirForcesAsOneAloneDoes) {
    const auto tensions = [](int count) {
        World world({.walls = {.bottom = 0}, .sleep = false});
        for (int i = 0; i < count; ++i) world.add_body(box({1, 1}, {1.01 * i, 0.5}));
        const State state = run(world, 3);
        const Range joints = state.topology->bodies[count / 2].joints;
        return std::vector(state.joints.begin() + joints.first, state.joints.begin() + joints.end());
    };
    const auto alone = tensions(1);
    EXPECT_LT(std::ranges::min(alone, {}, &JointState::force).force, -0.1 * g);
    for (const int count : {40, 700}) {
        const auto crowded = tensions(count);
        for (std::size_t i = 0; i < alone.size(); ++i) EXPECT_NEAR(crowded[i].force, alone[i].force, 0.02 * g) << count;
    }
}

TEST(Mass, APlateHasItsCentroidAndItsInertia) {
    const std::array<Vec2d, 4> trapezium{{{0, 0}, {3, 0}, {1, 1}, {0, 1}}};
    for (const double spacing : {0.0, 0.2}) {
        World world(weightless);
        world.add_body({.shape = shapes::polygon(trapezium, spacing)});
        EXPECT_LT(distance(centre(world.observe(), 0), {13.0 / 12, 5.0 / 12}), 1e-5) << spacing;
    }
    const auto twice_kinetic = [](const Shape& shape) {
        World world(weightless);
        world.add_body({.shape = shape, .spin = 1, .properties = {.mass = 12}});
        return 2 * run(world, 0.1).ledger.kinetic;
    };
    EXPECT_NEAR(twice_kinetic(shapes::box({3, 4})), 25, 1e-6);
    EXPECT_NEAR(twice_kinetic(shapes::with_solid_inertia(shapes::box({3, 4}))), 25, 1e-6);
    EXPECT_NEAR(twice_kinetic(shapes::with_corner_inertia(shapes::box({3, 4}))), 75, 1e-6);
}

TEST(SmallEffects, SurviveAtAnyStep) {
    for (const int substeps : {0, 200}) {
        World space({.gravity = {}, .substeps = substeps}), rink({.walls = {.bottom = 0}, .substeps = substeps});
        space.add_body({.shape = shapes::triangle(0.01), .at = {300, 0}, .spin = 2});
        EXPECT_NEAR(run(space, 30).bodies[0].angle, 60, 1e-4);
        rink.add_body(
            {shapes::box({0.3, 0.1}), {0, 0.05}, 0, {25, 0}, 0, {.material = {.surface = {.friction = 1e-3}}}});
        EXPECT_NEAR(25 - velocity(run(rink, 5), 0).x, 5e-3 * g, 1e-5);
    }
}

TEST(ImposedMotion, APressOnARigidBlockFiresNothingAndSaysSo) {
    World world(on_floor);
    SolidDef press = slab({2, 0.5}, {0, 0.8});
    press.path = {{0, {}}, {1, {0, -0.3}}, {1.5, {0, -0.3}}, {2, {}}};
    world.add_solid(press);
    world.add_body(box({0.5, 0.5}, {0, 0.25}));
    bool approximate = false;
    const State last = run(world, 3, [&](const State& state) {
        ASSERT_LT(rms_speed(state), 2);
        approximate |= state.bodies[0].approximate;
    });
    EXPECT_TRUE(approximate);
    EXPECT_LT(distance(centre(last, 0), {0, 0.25}), 0.01);
}

TEST(ImposedMotion, LiftingABodyOutOfTheGroundIsWork) {
    World world(WorldSettings{});
    world.add_solid(slab({4, 2}, {0, -1}));
    world.add_body(blob({0, 0.2}));
    const State state = run(world, 0.3);
    EXPECT_TRUE(state.bodies[0].approximate);
    EXPECT_NEAR(state.ledger.work, g * (centre(state, 0).y - 0.2), 0.1);
    EXPECT_NEAR(state.ledger.drift(), 0, 0.03 * state.ledger.work);
}

TEST(ImposedMotion, APinThatShakesARodEndwaysLeavesNoDrift) {
    World world(WorldSettings{});
    BodyDef shaker = hook({0, 1});
    shaker.properties.drive = {.amplitude = {0, 0.02}, .frequency = 5};
    world.add_joint({{world.add_body(shaker).first_point, world.add_body(ball({})).first_point}});
    EXPECT_NEAR(run(world, 5).ledger.drift(), 0, 1e-5);
}

TEST(ImposedMotion, AShakersWorkPaysForTheHeat) {
    World world;
    BodyDef tray = box({2, 0.1}, {});
    tray.properties.pinned = {0, 1, 2, 3};
    tray.properties.drive = {{0.03, 0.05}, 4};
    world.add_body(tray);
    world.add_body(
        {.shape = shapes::triangle(0.3), .at = {0, 0.2}, .properties = {.material = {.surface = {.bounce = 0.3}}}});
    double heat = 0;
    const Ledger ledger = run(world, 2, [&](const State& state) {
                              ASSERT_GE(state.ledger.dissipated, heat);
                              heat = state.ledger.dissipated;
                          }).ledger;
    EXPECT_GT(heat, 1);
    EXPECT_NEAR(ledger.drift(), 0, 0.01 * heat);
}

}  // namespace
}  // namespace wobble::physics::testing
