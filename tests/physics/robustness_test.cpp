#include "support.hpp"

// What soft-body engines are known to get wrong.
namespace wobble::physics::testing {
namespace {

void stays_whole_and_apart(const State& state) {
    ASSERT_TRUE(is_whole(state)) << "at " << state.time;
    ASSERT_LT(bench::overlap_of(outlines(state)).deepest, 0.02) << "at " << state.time;
}

TEST(Robustness, BlobsSurviveMeetingHeadOn) {
    for (const double speed : {10, 25, 40}) {
        for (const double offset : {0.0, 0.07, 0.31, 0.6}) {
            World world(weightless);
            world.add_body(blob({-1, 0}, {speed, 0}));
            world.add_body(blob({1, offset}, {-speed, 0}));
            EXPECT_LT(velocity(run(world, 1, stays_whole_and_apart), 0).x, 0.8 * speed);
        }
    }
}

TEST(Robustness, ThinPlanksStopBullets) {
    for (const double speed : {30, 300}) {
        for (int angle = 0; angle < 120; angle += 13) {
            const BodyDef dart{shapes::triangle(0.2), {-2.03, 0.01 * angle}, angle * degree, {speed, 0}, 0,
                               {.mass = 0.02}};
            World fixed(weightless), loose(weightless);
            fixed.add_body(dart);
            fixed.add_solid(slab({0.02, 400}, {}));
            EXPECT_LT(centre(run(fixed, 0.3), 0).x, 0);
            loose.add_body(dart);
            loose.add_body(box({0.02, 4}, {}));
            EXPECT_GT(velocity(run(loose, 0.15), 1).x, 0.9 * 0.02 * speed);
        }
    }
}

TEST(Robustness, GuardsKeepSlammedTrianglesRightWayOut) {
    const auto flips = [](bool guarded) {
        World world({.gravity = {}, .walls = {.right = 0}, .area_guard = guarded, .length_guard = guarded});
        for (int i = 0; i < 20; ++i) {
            world.add_body({shapes::triangle(0.5),
                            {-2, 5.0 * i},
                            17 * degree * i,
                            {100, 0},
                            0,
                            {0.1, {.joints = {.stiffness = 50}}}});
        }
        int count = 0;
        run(world, 0.5, [&](const State& state) {
            for (const BodyState& body : state.bodies) count += body.inverted;
        });
        return count;
    };
    EXPECT_EQ(flips(true), 0);
    EXPECT_GT(flips(false), 0);
}

TEST(Robustness, AnInvertedTriangleStillCollides) {
    World world({.walls = {.bottom = 0}, .area_guard = false});
    const BodyId id = world
                          .add_body({.shape = shapes::triangle(1),
                                     .properties = {.material = {.joints = {.stiffness = 1e4}, .settle = 50}}})
                          .id;
    world.place(id, std::array<Vec2d, 3>{{{0.5, 0}, {-0.5, 0}, {0, 0.866}}}, std::array<Vec2d, 3>{});
    world.add_body(box({2, 0.1}, {0, 1.2}));
    double lowest = 2;
    const State last = run(world, 0.5, [&](const State& state) { lowest = std::min(lowest, centre(state, 1).y); });
    EXPECT_TRUE(last.bodies[0].inverted);
    EXPECT_NEAR(lowest, 0.9, 0.03);
}

TEST(Robustness, APressedBlobRecovers) {
    World world(on_floor);
    SolidDef plate = slab({8, 0.4}, {0, 1.3});
    plate.path = {{0, {}}, {1, {0, -0.9}}, {3, {0, -0.9}}, {4, {0, 1}}};
    world.add_solid(plate);
    world.add_body(blob({0, 0.5}));
    const double area = signed_area<double>(outlines(world.observe())[0]);
    EXPECT_LT(bounds<double>(outlines(run(world, 3, stays_whole_and_apart))[0]).high.y, 0.205);
    EXPECT_GT(signed_area<double>(outlines(run(world, 4, stays_whole_and_apart))[0]), 0.95 * area);
}

TEST(Robustness, ASmallBlobIsNotImpaledOnACorner) {
    for (const double offset : {0.0, 0.01, 0.05}) {
        World world({.walls = {.bottom = -1}});
        world.add_solid(slab({1, 1}, {}, 45 * degree));
        world.add_body(blob({offset, 4.87}, {}, 0.16, 32));
        run(world, 2, [](const State& state) {
            ASSERT_TRUE(is_whole(state));
            ASSERT_LT(bench::depth_in(outlines(state)[0], {0, std::sqrt(0.5)}), 0.01);
        });
    }
}

TEST(Robustness, TheHandCannotPullABlobThroughAWall) {
    World world(weightless);
    world.add_solid(slab({0.02, 100}, {}));
    world.grab(world.add_body(blob({-1, 0})).first_point, {50, 0});
    run(world, 2, [](const State& state) {
        stays_whole_and_apart(state);
        ASSERT_LT(bounds<double>(outlines(state)[0]).high.x, 0);
    });
}

TEST(Robustness, AConcaveBodyMeetsItself) {
    World world(on_floor);
    const std::array<Vec2d, 8> jaws{{{0, 0}, {2, 0}, {2, 0.3}, {0.3, 0.3}, {0.3, 0.6}, {2, 0.6}, {2, 0.9}, {0, 0.9}}};
    world.add_body(
        {.shape = shapes::polygon(jaws, 0.3), .properties = {.material = {.joints = {.stiffness = 40}, .settle = 3}}});
    const State state = run(world, 3, stays_whole_and_apart);
    EXPECT_LT(state.positions[5].y, 0.45);
    EXPECT_GT(state.positions[5].y, 0.2);
    EXPECT_NEAR(state.ledger.drift(), 0, 0.01 * state.ledger.initial);
}

TEST(Robustness, BodiesThatStartOverlappingPartGently) {
    for (const BodyDef& body : {blob({0, 0.5}), box({1, 1}, {0, 0.5}), ball({0, 0.5}, 1, 0.5)}) {
        for (const Vec2d offset : {Vec2d{0, 0}, Vec2d{0.3, 0}, Vec2d{0.9, 0}}) {
            World world(on_floor);
            world.add_body(body);
            BodyDef other = body;
            other.at += offset;
            world.add_body(other);
            const State last = run(world, 4, [](const State& state) { ASSERT_LT(std::abs(velocity(state, 1).x), 1); });
            EXPECT_GT(distance(centre(last, 0), centre(last, 1)), 0.95);
        }
    }
}

TEST(Robustness, CoincidentPointsSpringApart) {
    World world(weightless);
    const std::array<Vec2d, 2> points{};
    const std::array ends{world.add_body(ball({})).first_point, world.add_body(ball({})).first_point};
    world.add_joint({ends, {.length = 0.5, .elasticity = {.stiffness = 100, .damping = 10}}});
    world.add_body({.shape = shapes::mesh(points, std::array<std::array<int, 2>, 1>{{{0, 1}}}, {}, {}), .at = {5, 0}});
    const State state = run(world, 3);
    EXPECT_NEAR(distance(centre(state, 0), centre(state, 1)), 0.5, 1e-3);
    EXPECT_EQ(centre(state, 2), (Vec2d{5, 0}));
}

// Hubs and meshes are where relaxing joints one by one can feed a flutter.
TEST(Robustness, NoStiffnessOrDampingMakesEnergy) {
    for (const Shape& shape :
         {shapes::blob(0.5, 21, true), shapes::box({1, 0.5}, 0.25), shapes::sheet({1, 1}, 6, 6, true)}) {
        for (const double stiffness : {1e-3, 3e2, 1e5, 1e9}) {
            for (const double damping : {0.0, 10.0, 1e3, 1e6}) {
                World world(on_floor);
                world.add_body({shape,
                                {0, 0.8},
                                0.3,
                                {1, -5},
                                5,
                                {.material = {.joints = {.stiffness = stiffness, .damping = damping}}}});
                run(world, 0.7, [&](const State& state) {
                    ASSERT_LT(state.ledger.energy(), 1.03 * state.ledger.initial)
                        << stiffness << " N/m, " << damping << " N s/m";
                });
            }
        }
    }
}

TEST(Robustness, AJumpInStiffnessAddsOnlyWhatTheSpringHolds) {
    for (const double stiffness : {1e4, 1e6, 1e8, 1e9, rigid}) {
        World world(weightless);
        const std::array ends{world.add_body(hook({})).first_point, world.add_body(ball({1.1, 0})).first_point};
        const JointId spring = world.add_joint({ends, {.length = 1, .elasticity = {.stiffness = 1e-3}}});
        run(world, 0.1);
        world.set(spring, {.length = 1, .elasticity = {.stiffness = stiffness, .damping = 10}});
        const State last = run(world, 3, [](const State& state) { ASSERT_NEAR(centre(state, 1).x, 1, 0.101); });
        EXPECT_NEAR(centre(last, 1).x, 1, 1e-3);
        EXPECT_EQ(world.report().softened != BodyId::none, stiffness >= 1e8 && stiffness != rigid);
    }
}

TEST(Robustness, TurningASquashedBodyRigidThrowsNothing) {
    for (const Shape& shape : {shapes::triangle(1), shapes::box({1, 1})}) {
        World world({.walls = {.bottom = 0}, .sleep = false});
        const BodyId id =
            world.add_body({shape, {0, 0.5}, 0, {}, 0, {.material = {.joints = {.stiffness = 500}, .settle = 20}}}).id;
        run(world, 2);
        world.set(id, BodyProperties{});
        run(world, 0.5, [](const State& state) { ASSERT_LT(rms_speed(state), 0.3); });
    }
}

TEST(Robustness, AStackStandsAtAnyPlaceAndScale) {
    for (const auto& [x, size] : {std::pair{0.0, 1.0}, {2000.0, 1.0}, {0.0, 0.02}}) {
        World world({.walls = {.bottom = 0}, .sleep = false});
        for (int i = 0; i < 8; ++i)
            world.add_body(
                box(Vec2d{1, 0.5} * size, Vec2d{0.02 * (i % 2), 0.25 + 0.5 * i} * size + Vec2d{x, 0}, size * size));
        const Vec2d top = centre(run(world, 3), 7);
        const State later = run(world, 10);
        EXPECT_NEAR(top.y, 3.75 * size, 0.03 * size);
        EXPECT_LT(distance(centre(later, 7), top), 1e-3);
        EXPECT_LT(rms_speed(later), 1e-3);
    }
}

TEST(Robustness, LightThingsBearHeavyOnes) {
    World stack(on_floor), swing;
    stack.add_body(box({1, 0.5}, {0, 0.25}));
    stack.add_body(box({0.8, 0.5}, {0, 0.77}, 1000));
    EXPECT_NEAR(centre(run(stack, 3), 1).y, 0.75, 2e-3);

    const PointId rope =
        swing.add_body({.shape = shapes::rope({}, {2, 0}, 20), .properties = {.mass = 0.2, .pinned = {0}}}).first_point;
    swing.add_joint({{rope + 20, swing.add_body(ball({2, 0}, 10)).first_point}});
    double leftmost = 0;
    run(swing, 3, [&](const State& state) {
        ASSERT_LT(length(centre(state, 1)), 2.005);
        leftmost = std::min(leftmost, centre(state, 1).x);
    });
    EXPECT_LT(leftmost, -1.9);
}

TEST(Robustness, ARunThatStopsBeingFiniteNamesTheBody) {
    World world;
    world.add_body(ball({}));
    const BodyId id = world.add_body(box({1, 1}, {5, 0})).id;
    world.push(id, {1e300, 0});
    run(world, 0.1);
    EXPECT_EQ(world.report().not_finite, id);
}

}  // namespace
}  // namespace wobble::physics::testing
