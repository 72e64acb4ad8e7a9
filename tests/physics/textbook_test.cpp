#include "support.hpp"

// Points, springs and rods against closed forms.
namespace wobble::physics::testing {
namespace {

// A bob that hangs from the origin, `stretch` below its joint's length of 1.
struct Oscillator {
    World world;
    AddedBody bob;
    JointId joint;

    Oscillator(const WorldSettings& settings, double mass, JointProperties properties, double stretch)
        : world(settings) {
        const PointId top = world.add_body(hook({})).first_point;
        bob = world.add_body(ball({0, -1 - stretch}, mass));
        properties.length = 1;
        joint = world.add_joint({{top, bob.first_point}, properties});
    }
};

TEST(Textbook, FreeFallIsTheSameFarFromTheOrigin) {
    for (const Vec2d at : {Vec2d{0, 0}, Vec2d{2000, 300}}) {
        World world;
        world.add_body(ball(at));
        const State state = run(world, 2);
        EXPECT_NEAR(at.y - centre(state, 0).y, g * 2, 1e-3);
        EXPECT_NEAR(velocity(state, 0).y, -g * 2, 1e-3);
    }
}

TEST(Textbook, AccelerationAndTensionAreKnownAtTimeZero) {
    Oscillator rod({}, 2, {}, 0);
    rod.world.add_body(ball({5, 0}));
    const State state = run(rod.world, 0);
    EXPECT_NEAR(state.joints[0].force, 2 * g, 1e-3);
    EXPECT_NEAR(state.accelerations[1].y, 0, 1e-3);
    EXPECT_NEAR(state.accelerations[2].y, -g, 1e-3);
}

TEST(Textbook, ASpringKeepsItsPeriodAndEnergy) {
    for (const auto& [mass, stiffness, rate] :
         {std::array{1.0, 100.0, 60.0}, {0.1, 1000.0, 500.0}, {3.0, 20.0, 25.0}}) {
        Oscillator spring({.gravity = {}, .rate = rate}, mass, {.elasticity = {.stiffness = stiffness}}, 0.2);
        const double period = 2 * pi * std::sqrt(mass / stiffness), energy = stiffness * 0.02;
        PeriodMeter meter;
        run(spring.world, 50 * period, [&](const State& state) {
            meter.add(state.time, state.positions[1].y + 1);
            ASSERT_NEAR(state.ledger.energy(), energy, 1e-3 * energy);
            ASSERT_EQ(state.ledger.dissipated, 0);
        });
        EXPECT_NEAR(meter.period(), period, 1e-4 * period);
    }
}

TEST(Textbook, ADampedSpringFollowsItsEquation) {
    Oscillator spring(weightless, 1, {.elasticity = {.stiffness = 100, .damping = 4}}, 0.2);
    const double omega = std::sqrt(96.0);
    run(spring.world, 2, [&](const State& state) {
        const double t = state.time,
                     exact = 0.2 * std::exp(-2 * t) * (std::cos(omega * t) + 2 / omega * std::sin(omega * t));
        ASSERT_NEAR(-1 - state.positions[1].y, exact, 2e-5);
        ASSERT_NEAR(state.ledger.drift(), 0, 1e-3);
    });
}

TEST(Textbook, AHeavyDamperSinksAtWeightOverDamping) {
    Oscillator dashpot({}, 0.1, {.elasticity = {.stiffness = 1e-3, .damping = 1e5}}, 0);
    dashpot.world.add_joint({{dashpot.bob.first_point, dashpot.world.add_body(ball({0, -2}, 10)).first_point}});
    EXPECT_NEAR(velocity(run(dashpot.world, 2), 2).y, -10.1 * g / 1e5, 1e-5);
}

TEST(Textbook, DryFrictionTakesTheSameAmplitudeEachHalfSwing) {
    Oscillator spring(weightless, 1, {.elasticity = {.stiffness = 100, .dry_friction = 1}}, 0.205);
    // Each takes 2 F / k = 0.02 m, and it stops within F / k of its rest.
    EXPECT_NEAR(centre(run(spring.world, 5), 1).y, -1.005, 5e-4);
}

TEST(Textbook, ADrivenSpringResonates) {
    Oscillator spring(weightless, 1, {.elasticity = {.stiffness = 100, .damping = 2}, .drive = {0.01, 10 / (2 * pi)}},
                      0);
    run(spring.world, 10);
    double amplitude = 0;
    const State last =
        run(spring.world, 4, [&](const State& state) { amplitude = std::max(amplitude, centre(state, 1).y + 1); });
    EXPECT_NEAR(amplitude, 100 * 0.01 / (2 * 10), 2e-4);
    EXPECT_NEAR(last.ledger.drift(), 0, 1e-3 * last.ledger.work);
}

TEST(Textbook, APendulumFromTheHorizontalHasItsEllipticPeriod) {
    World world;
    world.add_joint({{world.add_body(hook({})).first_point, world.add_body(ball({1, 0})).first_point}});
    PeriodMeter meter;
    const State last = run(world, 60, [&](const State& state) { meter.add(state.time, state.positions[1].x); });
    EXPECT_NEAR(meter.period(), 4 * std::comp_ellint_1(std::sqrt(0.5)) / std::sqrt(g), 1e-4);
    EXPECT_NEAR(last.ledger.energy(), 0, 1e-3);
}

TEST(Textbook, APlateOnAPinSwingsAsAPhysicalPendulum) {
    World world;
    // A square that hangs by a corner has I = 2/3 m a^2 there, and its centre a / sqrt 2 below.
    world.add_body({.shape = shapes::with_solid_inertia(shapes::box({1, 1})),
                    .angle = 46 * degree,
                    .properties = {.pinned = {2}}});
    PeriodMeter meter;
    run(world, 20, [&](const State& state) { meter.add(state.time, state.bodies[0].angle - 45 * degree); });
    EXPECT_NEAR(meter.period(), 2 * pi * std::sqrt(2.0 / 3 * std::numbers::sqrt2 / g), 1e-3);
}

TEST(Textbook, AtwoodsMachine) {
    World world;
    const std::array ends{world.add_body(ball({-0.2, -2}, 3)).first_point,
                          world.add_body(ball({0.2, -2}, 2)).first_point};
    world.add_joint({ends, {.elasticity = {.slack = true}, .over = {{-0.2, 0}, {0.2, 0}}}});
    const State state = run(world, 1);
    EXPECT_NEAR(velocity(state, 1).y, g / 5, 1e-3);
    EXPECT_NEAR(state.joints[0].force, 12 * g / 5, 1e-2);
}

TEST(Textbook, DragGivesTheTerminalSpeed) {
    World linear({.drag = 2}), quadratic({.quadratic_drag = 0.5});
    linear.add_body(ball({}));
    quadratic.add_body(ball({}));
    EXPECT_NEAR(velocity(run(linear, 1), 0).y, -g / 2 * (1 - std::exp(-2.0)), 1e-3);
    EXPECT_NEAR(velocity(run(quadratic, 1), 0).y, -std::sqrt(g / 0.5) * std::tanh(std::sqrt(g * 0.5)), 1e-3);
}

TEST(Textbook, AnOrbitObeysKepler) {
    World world({.gravity = {}, .central = {.strength = 4 * pi * pi}});
    BodyDef planet = ball({1, 0});
    planet.velocity = {0, 2 * pi};
    world.add_body(planet);
    const State state = run(world, 3);
    EXPECT_NEAR(distance(centre(state, 0), {1, 0}), 0, 1e-3);
    EXPECT_NEAR(state.ledger.energy(), -2 * pi * pi, 1e-3);
}

TEST(Textbook, APushThatChangesEachFrameGivesItsImpulse) {
    World world(weightless);
    const BodyId id = world.add_body(box({1, 1}, {}, 2)).id;
    world.start();
    for (int frame = 0; frame < 60; ++frame) {
        world.push(id, {frame % 2 == 0 ? 6.0 : 2.0, 0});
        world.step();
    }
    const State state = world.observe();
    EXPECT_NEAR(velocity(state, 0).x, 2, 1e-4);
    EXPECT_NEAR(state.ledger.work, 4, 1e-3);
}

TEST(Textbook, AMotorSpinsUpToItsLimitAndTheAngleUnwraps) {
    World world(weightless);
    BodyDef wheel = box({1, 1}, {}, 6);  // I = 1
    wheel.properties.torque = 10;
    wheel.properties.max_spin = 20;
    world.add_body(wheel);
    EXPECT_NEAR(run(world, 1).bodies[0].angle, 5, 1e-2);
    EXPECT_NEAR(run(world, 2).bodies[0].angle, 40, 2e-2);
}

TEST(Textbook, SettleDampsTheWobbleAndNothingElse) {
    const auto after_a_second = [](double settle) {
        World world({.gravity = {}, .substeps = 24});
        BodyDef ring{.shape = shapes::triangle(1), .velocity = {1, 0}, .spin = 0.1};
        ring.properties.material = {.joints = {.stiffness = 1000, .rest_length_ratio = 0.95}, .settle = settle};
        world.add_body(ring);
        return run(world, 1);
    };
    const State free = after_a_second(0), settled = after_a_second(2);
    EXPECT_NEAR((settled.ledger.energy() - 0.5) / (free.ledger.energy() - 0.5), std::exp(-2.0), 3e-3);
    EXPECT_NEAR(velocity(settled, 0).x, 1, 1e-5);
    EXPECT_NEAR(settled.bodies[0].angle, free.bodies[0].angle, 1e-3);
}

TEST(Textbook, ASpringyTriangleRestsWhereItsForcesBalance) {
    World world({.walls = {.bottom = 0, .surface = {.friction = 0}}, .sleep = false});
    BodyDef triangle{.shape = shapes::triangle(1), .at = {0, 0.5 / std::numbers::sqrt3}};
    triangle.properties = {.mass = 6, .material = {.joints = {.stiffness = 200}, .settle = 40}};
    world.add_body(triangle);
    const State state = run(world, 8);
    const Vec2f side = state.positions[2] - state.positions[0];
    EXPECT_NEAR(2 * 200 * (1 - length(side)) * side.y / length(side), 2 * g, 0.02);
    EXPECT_NEAR(state.bodies[0].normal_force.y, 6 * g, 0.02);
}

}  // namespace
}  // namespace wobble::physics::testing
