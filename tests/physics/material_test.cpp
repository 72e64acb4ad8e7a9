#include <numeric>

#include "support.hpp"

// Denting, tearing, splitting and driving.
namespace wobble::physics::testing {
namespace {

double total_mass(const State& state) {
    return std::accumulate(state.topology->masses.begin(), state.topology->masses.end(), 0.0);
}

// A unit mass that leaves a pinned point at `speed`, on a spring of length 1: once as a link, and once within a body.
std::array<World, 2> snatched(double speed, const Elasticity& spring) {
    std::array<World, 2> worlds{World(weightless), World(weightless)};
    BodyDef bob = ball({1, 0});
    bob.velocity = {speed, 0};
    worlds[0].add_joint(
        {{worlds[0].add_body(hook({})).first_point, worlds[0].add_body(bob).first_point}, {.elasticity = spring}});
    worlds[1].add_body({shapes::rope({}, {1, 0}, 1),
                        {},
                        0,
                        {speed, 0},
                        0,
                        {.mass = 2, .material = {.joints = spring}, .pinned = {0}}});
    return worlds;
}

TEST(Materials, ADentIsTheEnergyPastYieldOverTheYieldForce) {
    for (World& world : snatched(4, {.stiffness = 1000, .yield_strain = 0.05})) {
        const State state = run(world, 1);
        EXPECT_NEAR(state.joints[0].rest_length, 1 + (8 - 1.25) / 50, 1e-3);
        EXPECT_NEAR(state.ledger.dissipated, 8 - 1.25, 0.02);
    }
}

TEST(Materials, ASpringTearsOnlyPastItsStrainAndKeepsWhatItHeld) {
    for (World& world : snatched(3, {.stiffness = 1000, .break_strain = 0.1}))
        EXPECT_EQ(run(world, 1).joints.size(), 1U);
    for (World& world : snatched(5, {.stiffness = 1000, .break_strain = 0.1})) {
        const State state = run(world, 1);
        EXPECT_TRUE(state.joints.empty());
        EXPECT_NEAR(state.velocities[1].x, std::sqrt(25.0 - 10), 0.05);
        EXPECT_NEAR(state.ledger.drift(), 0, 0.15);
    }
}

TEST(Materials, TheHalvesOfACutRopeAreAsThickAsItWas) {
    World world(weightless);
    world.add_body({.shape = shapes::rope({0, 0}, {4, 0}, 4)});
    const State whole = world.observe();
    world.cut(whole.topology->joints[1].id);
    const State cut = run(world, 0.1);
    ASSERT_EQ(cut.bodies.size(), 2U);
    for (const BodyInfo& half : cut.topology->bodies) EXPECT_EQ(half.radius, whole.topology->bodies[0].radius);
}

TEST(Materials, LengthLimitsAndSlackHold) {
    for (World& world : snatched(5, {.stiffness = 1, .max_length_ratio = 1.2})) {
        run(world, 0.5, [](const State& state) { ASSERT_LT(state.positions[1].x, 1.201); });
    }
    for (World& world : snatched(-5, {.stiffness = 1, .min_length_ratio = 0.7})) {
        run(world, 0.5, [](const State& state) { ASSERT_GT(state.positions[1].x, 0.699); });
    }
    for (World& world : snatched(-1, {.slack = true})) EXPECT_NEAR(run(world, 0.5).positions[1].x, 0.5, 1e-4);
}

TEST(Materials, ACutBeamMakesPiecesThatCollideAndKeepMassAndMomentum) {
    World world(weightless);
    const BodyId id =
        world.add_body({shapes::box({3, 0.5}, 0.25), {}, 0, {1, 0}, 0, {2, {.joints = {.stiffness = 2000}}}}).id;
    const State whole = world.observe();
    for (const JointInfo& joint : whole.topology->joints) {
        if ((whole.positions[joint.ends[0]].x < 0.6F) != (whole.positions[joint.ends[1]].x < 0.6F)) world.cut(joint.id);
    }
    world.kick(id, {2, 0});
    const State cut = world.observe(), later = run(world, 1, [](const State&state) { ASSERT_TRUE(is_whole(state)); });
    ASSERT_EQ(later.bodies.size(), 2U);
    EXPECT_EQ(later.topology->bodies[0].id, id);
    EXPECT_GT(later.topology->bodies[0].points.count, later.topology->bodies[1].points.count);
    EXPECT_GT(later.topology->bodies[1].outline.count, 3U);
    EXPECT_NEAR(total_mass(later), 2, 1e-5);
    EXPECT_NEAR(velocity(later, -1).x, velocity(cut, -1).x, 1e-4);
    EXPECT_GT(velocity(later, 1).x, 2);
}

TEST(Materials, ABurstBlobDeflates) {
    World world(on_floor);
    world.add_body(blob({0, 0.5}));
    EXPECT_GT(centre(run(world, 1), 0).y, 0.3);
    world.cut(world.observe().topology->joints[3].id);
    const State state = run(world, 4);
    EXPECT_TRUE(outlines(state)[0].empty());
    EXPECT_LT(centre(state, 0).y, 0.15);
}

TEST(Materials, SplittingAndMergingKeepMassMomentumAndArea) {
    World world(weightless);
    const BodyId id = world.add_body(blob({}, {1, 2})).id;
    const double area = signed_area<double>(outlines(world.observe())[0]);
    const BodyId half = world.split(id).id;
    const State halves = world.observe();
    ASSERT_EQ(halves.bodies.size(), 2U);
    EXPECT_NEAR(signed_area<double>(outlines(halves)[1]), area / 2, 1e-5);
    EXPECT_EQ(bench::overlap_of(outlines(halves)).deepest, 0);
    world.kick(half, {2, 0});
    run(world, 0.1);
    ASSERT_TRUE(world.merge(id, half));
    const State merged = world.observe();
    EXPECT_NEAR(signed_area<double>(outlines(merged)[0]), area, 1e-5);
    EXPECT_NEAR(total_mass(merged), 1, 1e-5);
    EXPECT_NEAR(distance(velocity(merged, 0), {2, 2}), 0, 1e-4);
    EXPECT_EQ(world.split(world.add_body(box({1, 1}, {9, 0})).id).id, BodyId::none);
}

double angular_momentum_of(const State& state) {
    double total = 0;
    for (std::size_t i = 0; i < state.positions.size(); ++i)
        total += state.topology->masses[i] * cross(state.positions[i], state.velocities[i]);
    return total;
}

TEST(Materials, SplittingAndMergingKeepAngularMomentum) {
    World world(weightless);
    BodyDef top = blob({});
    top.spin = 2;
    const BodyId id = world.add_body(top).id, half = world.split(id).id;
    EXPECT_NEAR(angular_momentum_of(world.observe()), 2 * 0.5 * 0.5, 1e-5);
    ASSERT_TRUE(world.merge(id, half));
    EXPECT_NEAR(angular_momentum_of(world.observe()), 2 * 0.5 * 0.5, 1e-5);
}

// One alone is solved exactly, and a crowd goes through the vector kernels.
TEST(Materials, SoftBodiesWobbleAlikeAloneAndInACrowd) {
    const std::vector<Vec2d> clockwise{{0, 0}, {0, 0.6}, {0.5, 0.7}, {0.9, 0.3}, {0.6, 0}};
    for (const Shape& shape : {shapes::triangle(0.5), shapes::blob(0.4, 12), shapes::blob(clockwise)}) {
        const Material material{.joints = {.stiffness = 200, .damping = 0.2, .rest_length_ratio = 1.1},
                                .settle = 2,
                                .bulk = shape.points.size() > 3 ? 300.0 : 0,
                                .shape_stiffness = 30};
        World alone(weightless), crowd(weightless);
        const PointId first = crowd.add_body({shape, {}, 0.3, {}, 2, {.material = material}}).first_point;
        alone.add_body({shape, {}, 0.3, {}, 2, {.material = material}});
        for (int i = 1; i < 700; ++i) {
            const PointId other = crowd.add_body({shape, {3.0 * i, 0}, 0.3, {}, 2, {.material = material}}).first_point;
            crowd.add_joint({{first, other}, {.elasticity = {.stiffness = 1, .rest_length_ratio = 2, .slack = true}}});
        }
        const State one = run(alone, 0.1), many = run(crowd, 0.1);
        for (std::size_t i = 0; i < one.positions.size(); ++i)
            EXPECT_LT(distance(one.positions[i], many.positions[i]), 2e-3) << shape.points.size();
    }
}

TEST(Materials, ASplitBlobKeepsItsLinksAndSharesItsTorque) {
    World world(weightless);
    BodyDef wheel = blob({}, {}, 0.5, 24);
    wheel.properties.torque = 0.01;
    const AddedBody added = world.add_body(wheel);
    world.add_joint(
        {{added.first_point + 20, world.add_body(hook({0, -3})).first_point}, {.elasticity = {.stiffness = 1e-6}}});
    world.split(added.id);
    const State state = run(world, 1);
    EXPECT_EQ(state.topology->links.count, 1U);
    EXPECT_NEAR(angular_momentum_of(state), 0.01, 1e-3);
}

TEST(Materials, ASlackRopeTellsItsTensionAndAStiffOneBreaksAtItsLoad) {
    const auto hanging = [](const Elasticity& joints) {
        World world({.drag = 5});
        world.add_body({.shape = shapes::rope({}, {0, -1}, 4),
                        .properties = {.mass = 5, .material = {.joints = joints}, .pinned = {0}}});
        return run(world, 2);
    };
    EXPECT_NEAR(hanging({.slack = true}).joints[0].force, 4 * g, 0.2);
    EXPECT_EQ(hanging({.stiffness = 1e9, .break_strain = 4e-7}).bodies.size(), 1U);  // at 100 N
    EXPECT_GT(hanging({.stiffness = 1e9, .break_strain = 1e-7}).bodies.size(), 1U);
}

TEST(Materials, ShapeStiffnessRingsAtItsOwnFrequency) {
    World world(weightless);
    BodyDef ring = blob({});
    ring.properties.material = {.joints = {.stiffness = 1e-3}, .shape_stiffness = 400};
    const BodyId id = world.add_body(ring).id;
    std::vector<Vec2d> squashed = ring.shape.points;
    for (Vec2d& p : squashed) p.x *= 1.1;
    world.place(id, squashed, std::vector<Vec2d>(squashed.size()));
    PeriodMeter meter;
    run(world, 5, [&](const State& state) { meter.add(state.time, state.positions[0].x - 0.5); });
    EXPECT_NEAR(meter.period(), 2 * pi / 20, 1e-3);
}

TEST(Materials, ADrivenEndSendsAWaveAtRootTensionOverDensity) {
    World world(weightless);
    BodyDef string{.shape = shapes::rope({}, {4, 0}, 80)};
    string.properties = {.mass = 0.81,
                         .material = {.joints = {.stiffness = 400}},
                         .pinned = {0, 80},
                         .tension = 3.2,
                         .drive = {{0, 0.01}, 1},
                         .driven = {0}};
    world.add_body(string);
    // At 4 m/s, the middle does what the end did half a second before.
    const State state = run(world, 0.75);
    EXPECT_NEAR(state.positions[40].y, 0.01, 3e-4);
    EXPECT_NEAR(state.joints[60].force, 3.2, 0.01);
    EXPECT_NEAR(state.ledger.drift(), 0, 0.03 * state.ledger.work);
}

TEST(Materials, ARagdollsJointsStayWithinTheirLimits) {
    World world(on_floor);
    const Shape shape = shapes::ragdoll(1.8);
    world.add_body({shape, {0, 3}, 2, {3, 0}, 4, {.mass = 70}});
    run(world, 4, [&](const State& state) {
        for (const ShapeJoint& joint : shape.joints) {
            const double ratio = distance(state.positions[joint.a], state.positions[joint.b]) /
                                 distance(shape.points[joint.a], shape.points[joint.b]);
            ASSERT_GT(ratio, (joint.role == JointRole::limit ? joint.shortest : 1) - 0.05);
        }
    });
}

}  // namespace
}  // namespace wobble::physics::testing
