#include <wobble/geometry/portable_math.hpp>

#include "support.hpp"

// The kinds of fault that the soak has found, each in the smallest scene that shows it.
namespace wobble::physics::testing {
namespace {

// The most that the energy ever stands above what it started with and what was put in.
double most_gained(World& world, double seconds, const std::function<void(const State&)>& watch = {}) {
    double most = 0;
    run(world, seconds, [&](const State& state) {
        most = std::max(most, state.ledger.energy() - state.ledger.initial - state.ledger.work);
        if (watch) watch(state);
    });
    return most;
}

// Moves each point of the world's only body, and leaves it still.
void reshape(World& world, BodyId id, const std::function<Vec2d(int, Vec2d)>& move) {
    std::vector<Vec2d> places;
    for (const Vec2f at : world.observe().positions)
        places.push_back(move(static_cast<int>(places.size()), at.as<double>()));
    world.place(id, places, std::vector<Vec2d>(places.size()));
}

TEST(SoakFinds, AnOverlappingPairWithNoRoomBesideItPartsUpward) {
    World world({.walls = {.left = -0.6, .right = 0.6, .bottom = 0}});
    BodyDef heavy = blob({0.05, 0.55});
    heavy.properties = {.mass = 4, .material = {.joints = {.stiffness = 2000}, .settle = 5, .bulk = 2000}};
    world.add_body(blob({-0.05, 0.5}));
    world.add_body(heavy);
    EXPECT_LT(bench::overlap_of(outlines(run(world, 10))).deepest, 0.005);
}

TEST(SoakFinds, AnOverlappingPairPartsUnderALoad) {
    World world({.walls = {.left = -0.14, .right = 0.14, .bottom = 0}});
    for (const double x : {-0.01, 0.01}) {
        BodyDef pea = blob({x, 0.12}, {}, 0.12, 8);
        pea.properties = {.mass = 0.1, .material = {.joints = {.stiffness = 350}, .settle = 5, .bulk = 350}};
        world.add_body(pea);
    }
    world.add_body(box({0.27, 1}, {0, 0.75}, 3));
    EXPECT_LT(bench::overlap_of(outlines(run(world, 15))).deepest, 0.005);
}

TEST(SoakFinds, ARagdollThatStartsInsideABoxSlidesOut) {
    World world(weightless);
    world.add_body(box({0.6, 0.6}, {0.1, 0}));
    world.add_body({.shape = shapes::ragdoll(1.2)});
    EXPECT_LT(most_gained(world, 4), 0.05);
    const State state = world.observe();
    for (std::size_t i = 4; i < state.positions.size(); ++i)
        EXPECT_LT(bench::depth_in(outlines(state)[0], state.positions[i].as<double>()), 0.005);
}

TEST(SoakFinds, UntanglingAStretchedBlobAddsNoEnergy) {
    World world(weightless);
    BodyDef limp = blob({});
    limp.properties.material = {.joints = {.stiffness = 1}, .bulk = 3000};
    const BodyId id = world.add_body(limp).id;
    // A sliver of the same area, whose upper side dips through its lower one.
    reshape(world, id, [](int i, Vec2d at) { return i == 4 ? Vec2d{0, -0.11} : Vec2d{6 * at.x, at.y / 5}; });
    EXPECT_LT(most_gained(world, 0.1, [](const State& state) { ASSERT_TRUE(is_whole(state)); }), 1);
}

TEST(SoakFinds, AnOutlineIsSimpleInTheFloatsThatItIsReportedIn) {
    World world(weightless);
    const std::vector<Vec2d> hook{{0, 0}, {2, 0}, {2, 1}, {1, 0.5}, {0, 1}};
    const BodyId id =
        world
            .add_body({.shape = shapes::blob(hook),
                       .at = {0, 100},
                       .properties = {.material = {.joints = {.stiffness = 1e-3}}, .collides = Collides::scenery}})
            .id;
    reshape(world, id, [](int i, Vec2d at) { return i == 3 ? Vec2d{1, 100 + 1e-7} : at; });
    run(world, 0.1, [](const State& state) { ASSERT_TRUE(is_whole(state)); });
}

TEST(SoakFinds, HeavyDampersDoNotWindUpTheirSprings) {
    for (const bool edited : {false, true}) {
        World world(weightless);
        BodyDef ring = blob({}, {}, 0.2, 11);
        ring.properties.material = {.joints = {.stiffness = 2e4, .damping = 3e4}};
        const BodyId id = world.add_body(ring).id;
        reshape(world, id, [](int, Vec2d at) { return Vec2d{2.5 * at.x, 0.7 * at.y}; });
        const auto edit = [&](const State&) {
            if (edited) world.kick(id, {});
        };
        EXPECT_LT(most_gained(world, 1, edit), 0.02 * world.observe().ledger.initial) << edited;
        // Each spring relaxes at k / c, and its energy at twice that.
        const Ledger ledger = world.observe().ledger;
        EXPECT_NEAR(ledger.elastic / ledger.initial, portable::exp(-2 * 2e4 / 3e4), 0.03) << edited;
    }
}

TEST(SoakFinds, TurningAStretchedRagdollRigidThrowsNothing) {
    World world(weightless);
    const BodyId id =
        world.add_body({.shape = shapes::ragdoll(1), .properties = {.material = {.joints = {.stiffness = 1e-3}}}}).id;
    reshape(world, id, [](int, Vec2d at) { return 3.0 * at; });
    run(world, 0.1);
    world.set(id, BodyProperties{});
    // Its limbs are reeled in by up to 0.6 m, and swing as they come.
    run(world, 1, [](const State& state) { ASSERT_LT(rms_speed(state), 1.2); });
}

TEST(SoakFinds, StiffeningALimpWheelLeavesNoSpokeFolded) {
    for (int eighth = 0; eighth < 8; ++eighth) {
        World world(weightless);
        BodyDef wheel{.shape = shapes::blob(0.5, 9, true), .properties = {.material = {.joints = {.stiffness = 1e-3}}}};
        const BodyId id = world.add_body(wheel).id;
        const Vec2d way = portable::direction(eighth * pi / 4);
        reshape(world, id, [&](int i, Vec2d at) { return i == 9 ? way * 0.9 : at * (i % 3 == 0 ? 0.5 : 1); });
        wheel.properties.material.joints.stiffness = 1e6;
        world.set(id, wheel.properties);
        const State state = run(world, 2);
        for (int i = 0; i < 9; ++i) EXPECT_NEAR(distance(state.positions[i], state.positions[9]), 0.5, 0.05) << eighth;
    }
}

TEST(SoakFinds, AStiffenedSpringCannotThrowItsPointsBehindAWall) {
    World world({.gravity = {}, .walls = {.left = -0.6}});
    BodyDef rope{.shape = shapes::rope({0, 0}, {0.8, 0}, 2),
                 .properties = {.material = {.joints = {.stiffness = 1e-3}}}};
    const BodyId id = world.add_body(rope).id;
    reshape(world, id, [](int, Vec2d at) { return 0.3 * at; });
    run(world, 0.1);
    rope.properties.material.joints.stiffness = 1e6;
    world.set(id, rope.properties);
    world.kick(id, {-1, 0});
    run(world, 1, [](const State& state) { ASSERT_GT(state.positions[0].x, -0.61); });
}

TEST(SoakFinds, ABlowThatIsPassedAlongStopsAtTheWall) {
    World world({.gravity = {}, .walls = {.right = 1}});
    for (const double x : {-1.0, 0.0, 0.201, 0.402, 0.603}) {
        BodyDef bead = ball({x, 0}, 1, 0.1);
        bead.properties.material.surface.bounce = 1;
        bead.velocity.x = x < 0 ? 47 : 0;
        world.add_body(bead);
    }
    run(world, 0.2, [](const State& state) { ASSERT_LT(state.positions[4].x, 0.905); });
}

TEST(SoakFinds, ABouncyBodyInAWedgeGainsNothing) {
    for (int angle = 0; angle < 90; angle += 10) {
        World world(on_floor);
        world.add_solid(slab({6, 0.5}, {0, 0.75}, -10 * degree));
        BodyDef die{shapes::box({0.3, 0.3}), {-2, 0.4}, angle * degree, {25, 0}};
        die.properties.material.surface = {.friction = 0.05, .bounce = 0.6};
        world.add_body(die);
        EXPECT_LT(most_gained(world, 1), 0.06 * world.observe().ledger.initial) << angle;
    }
}

TEST(SoakFinds, PressureStaysStableInABlobThatIsStretchedFar) {
    World world({.gravity = {}, .length_guard = false});
    BodyDef limp = blob({}, {}, 0.2, 20);
    limp.properties = {
        .mass = 1, .material = {.joints = {.stiffness = 1e-3}, .bulk = 5000}, .collides = Collides::scenery};
    const BodyId id = world.add_body(limp).id;
    reshape(world, id, [](int, Vec2d at) { return Vec2d{15 * at.x, at.y / 14.9}; });
    EXPECT_LT(most_gained(world, 0.2), 1);
}

TEST(SoakFinds, ATornWheelLosesItsPressureAndKeepsItsHubAboveTheFloor) {
    World world(on_floor);
    const Material limp{.joints = {.stiffness = 1e-3}, .bulk = 2000};
    world.add_body({.shape = shapes::blob(0.5, 8, true), .at = {0, 0.5}, .properties = {.material = limp}});
    world.start();
    for (const JointInfo& joint : std::vector(world.observe().topology->joints)) {
        if (joint.role == JointRole::edge && joint.ends[0] % 4 != 2) world.cut(joint.id);
    }
    EXPECT_LT(world.observe().ledger.elastic, 1e-6);
    for (const Vec2f at : run(world, 2).positions) EXPECT_GT(at.y, -0.01);
}

TEST(SoakFinds, AMeshTooStiffForTheStepTearsAtItsOwnLoad) {
    // Two sides hold the lowest corner at 30 degrees from the vertical, and each breaks at 100 N.
    const auto joints_left = [](double load) {
        World world({.gravity = {}, .drag = 3000});
        const Material brittle{.joints = {.stiffness = 1e9, .break_strain = 1e-7}};
        const PointId first =
            world.add_body({.shape = shapes::triangle(1), .properties = {.material = brittle, .pinned = {0, 1}}})
                .first_point;
        for (int step = 1; step <= 30; ++step) {
            world.push(first + 2, {0, load * step / 30});
            world.step();
        }
        return world.observe().joints.size();
    };
    const double breaking = 2 * 100 * std::sqrt(0.75);
    EXPECT_EQ(joints_left(0.9 * breaking), 3U);
    EXPECT_LT(joints_left(1.1 * breaking), 3U);
}

TEST(SoakFinds, AMeshTooStiffForTheStepKeepsItsEnergyWhenItsIslandSpeedsUp) {
    World world(weightless);
    const Material stiff{.joints = {.stiffness = 1e9, .yield_strain = 0.1}};
    const BodyId id = world.add_body({.shape = shapes::triangle(0.2), .properties = {.material = stiff}}).id;
    reshape(world, id, [](int, Vec2d at) { return 1.02 * at; });
    const double held = run(world, 0.1).ledger.energy();
    const int substeps = world.report().substeps;
    world.kick(world.add_body(ball({-1, 0}, 1e-3)).id, {200, 0});
    world.step();
    ASSERT_GT(world.report().substeps, substeps);
    EXPECT_LT(world.observe().ledger.energy(), 1.1 * (held + 20));  // the ball brings 20 J
}

TEST(SoakFinds, ARigidBodyThatASolidCrushesStaysWhole) {
    std::vector<Vec2d> star;
    for (int i = 0; i < 8; ++i) star.push_back(portable::direction(i * pi / 4) * (i % 2 == 0 ? 0.5 : 0.25));
    for (const double angle : {0.25, 0.5, 0.75, 1.0}) {
        World world({.walls = {.right = 0.55, .bottom = 0}});
        world.add_body({.shape = shapes::polygon(star), .at = {0, 0.5}, .angle = angle});
        SolidDef paddle = slab({3, 0.2}, {-0.9, 0.5}, pi / 2);
        paddle.spin = -1;
        world.add_solid(paddle);
        run(world, 3, [](const State& state) { ASSERT_TRUE(is_whole(state)); });
    }
}

}  // namespace
}  // namespace wobble::physics::testing
