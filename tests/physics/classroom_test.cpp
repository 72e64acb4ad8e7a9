#include "support.hpp"

// Ordinary scenes from a first course in mechanics, at default settings, against their known answers.
namespace wobble::physics::testing {
namespace {

BodyDef with(BodyDef body, Surface surface, Vec2d velocity = {}) {
    body.properties.material.surface = surface;
    body.velocity = velocity;
    return body;
}

void hang(World& world, Vec2d from, PointId point, const JointProperties& properties = {}) {
    world.add_joint({{world.add_body(hook(from)).first_point, point}, properties});
}

double spin(const State& state, int body) {
    const std::uint32_t first = state.topology->bodies[body].points.first;
    const Vec2f span = state.positions[first + 2] - state.positions[first];
    return cross(span, state.velocities[first + 2] - state.velocities[first]) / length_squared(span);
}

const Surface smooth{.friction = 0}, elastic{.friction = 0, .bounce = 1};

// It is 3 m long, and leans on a smooth wall at x = 0.
World ladder(double angle, double floor_friction) {
    World world({.walls = {.bottom = 0, .surface = {.friction = floor_friction}}});
    SolidDef wall = slab({1, 10}, {-0.5, 5});
    wall.surface = smooth;
    world.add_solid(wall);
    constexpr double thickness = 0.004;
    BodyDef body = box(
        {3, thickness},
        Vec2d{3 * std::cos(angle) + thickness * std::sin(angle), 3 * std::sin(angle) + thickness * std::cos(angle)} /
            2.0,
        12);
    body.angle = -angle;
    world.add_body(body);
    return world;
}

TEST(Classroom, ALadderSlipsBelowItsCriticalFriction) {
    const double critical = 1 / (2 * std::tan(55 * degree));
    for (const double share : {0.97, 1.03}) {
        World world = ladder(55 * degree, share * critical);
        EXPECT_EQ(run(world, 3).bodies[0].angle > -54 * degree, share < 1) << share;
    }
}

TEST(Classroom, ASmoothLadderLeavesTheWallAtTwoThirdsOfItsHeight) {
    World world = ladder(80 * degree, 0);
    // From then on its centre goes sideways at a third of  sqrt(g L sin³ θ).
    EXPECT_NEAR(velocity(run(world, 1.5), 0).x, std::sqrt(g * 3 * std::pow(std::sin(80 * degree), 3)) / 3, 0.005);
}

TEST(Classroom, AHingedPoleFallsAtRootThreeGOverL) {
    World world({.rate = 600});
    world.add_body({.shape = shapes::box({2, 0.002}), .properties = {.mass = 5, .pinned = {0}}});
    double fastest = 0;
    run(world, 1, [&](const State& state) { fastest = std::max(fastest, -spin(state, 0)); });
    EXPECT_NEAR(fastest, std::sqrt(3 * g / 2), 0.004);
}

TEST(Classroom, ABallisticPendulumTakesTheBulletsMomentum) {
    World world;
    hang(world, {0, 2}, world.add_body(ball({}, 2, 0.1)).first_point);
    BodyDef bullet = with(ball({-0.12, 0}, 0.01, 0.004), smooth, {300, 0});
    world.add_body(bullet);
    double highest = 0;
    run(world, 1, [&](const State& state) { highest = std::max(highest, centre(state, 0).y); });
    EXPECT_NEAR(highest, std::pow(300 * 0.01 / 2.01, 2) / (2 * g), 3e-4);
}

TEST(Classroom, ASmallBallOnALargeOneFliesNearlyNineTimesAsHigh) {
    World world(on_floor);
    world.add_body(with(ball({0, 1.12}, 0.6, 0.12), elastic));
    world.add_body(with(ball({0, 1.261}, 0.003, 0.02), elastic));
    double highest = 0;
    run(world, 2, [&](const State& state) { highest = std::max(highest, centre(state, 1).y - 0.26); });
    EXPECT_NEAR(highest, std::pow((3 * 0.6 - 0.003) / 0.603, 2), 0.01);
}

// Galperin (2003): each two impacts turn the vector (√M V, √m v) by twice the angle whose tangent is √(m / M).
TEST(Classroom, TwoBlocksAndAWallCountTheDigitsOfPi) {
    for (const auto& [mass, impacts] : {std::pair{100.0, 31}, {10'000.0, 314}}) {
        World world({.walls = {.left = 0, .bottom = 0}});
        world.add_body(with(box({0.4, 0.4}, {2, 0.2}, mass), elastic, {-1, 0}));
        world.add_body(with(box({0.4, 0.4}, {1, 0.2}, 1), elastic));
        const int between_blocks = (impacts + 1) / 2;
        const double turned = 2 * between_blocks * std::atan(1 / std::sqrt(mass));
        const State state = run(world, 4);
        EXPECT_NEAR(velocity(state, 0).x, -std::cos(turned), 1e-3) << mass;
        EXPECT_NEAR(std::abs(velocity(state, 1).x), std::sqrt(mass) * std::abs(std::sin(turned)), 0.01) << mass;
    }
}

TEST(Classroom, BooksOverhangByTheHarmonicSeriesAndNoMore) {
    for (const double share : {0.98, 1.02}) {
        World world;
        world.add_solid(slab({2, 1}, {-1, -0.5}));
        double edge = 0;
        for (int i = 0; i < 6; ++i) {
            edge += share * 0.24 / (2 * (6 - i));
            world.add_body(box({0.24, 0.03}, {edge - 0.12, 0.015 + 0.03 * i}, 0.5));
        }
        EXPECT_EQ(centre(run(world, 3), 5).y > 0.164, share < 1) << share;
    }
}

TEST(Classroom, AWeightDragsABlockAcrossATable) {
    World world(on_floor);
    const PointId puck = world.add_body(with(ball({-3, 0.05}, 4), {.friction = 0.2})).first_point;
    BodyDef weight = ball({0, -0.5}, 1.5);
    weight.properties.collides = Collides::nothing;
    world.add_joint({{puck, world.add_body(weight).first_point}, {.elasticity = {.slack = true}, .over = {{0, 0.05}}}});
    const State state = run(world, 1);
    const double acceleration = (1.5 - 0.2 * 4) * g / 5.5;
    EXPECT_NEAR(velocity(state, 0).x, acceleration, 1e-3);
    EXPECT_NEAR(state.joints[0].force, 1.5 * (g - acceleration), 1e-2);
}

TEST(Classroom, AWardrobeTipsOnceItsCentreIsPastItsEdge) {
    for (const double share : {0.98, 1.02}) {
        const double slope = share * std::atan(0.6 / 2);
        World world({.gravity = Vec2d{std::sin(slope), -std::cos(slope)} * g, .walls = {.bottom = 0}});
        world.add_body(box({0.6, 2}, {0, 1}, 60));
        EXPECT_EQ(run(world, 4).bodies[0].angle<-1, share> 1) << share;
    }
}

TEST(Classroom, ABlockPushesItsWedgeAway) {
    World world(on_floor);
    const std::array<Vec2d, 3> corners{{{0, 0}, {4, 0}, {0, 3}}};
    world.add_body(with({.shape = shapes::polygon(corners), .properties = {.mass = 5}}, smooth));
    BodyDef block = with(box({0.4, 0.2}, Vec2d{0.4, 2.7} + Vec2d{0.6, 0.8} * 0.1, 2), smooth);
    block.angle = -std::asin(0.6);
    world.add_body(block);
    EXPECT_NEAR(velocity(run(world, 0.5), 0).x, -0.5 * 2 * g * 0.6 * 0.8 / (5 + 2 * 0.36), 1e-3);
}

TEST(Classroom, ATrayThatIsPushedTooHardLeavesItsCupBehind) {
    for (const double force : {2.0, 9.0}) {
        World world({.walls = {.bottom = 0, .surface = smooth}});
        const BodyId tray = world.add_body(with(box({3, 0.02}, {0, 0.01}, 0.8), {.friction = 0.3})).id;
        world.add_body(with(box({0.1, 0.08}, {1, 0.06}, 0.2), {.friction = 0.3}));
        world.push(tray, {force, 0});
        EXPECT_NEAR(velocity(run(world, 0.5), 1).x, 0.5 * std::min(force, 0.3 * g), 1e-3) << force;
    }
}

TEST(Classroom, AChainHangsAsACatenary) {
    // With a = 1 m, ends 2 m apart hold 2 sinh 1 of chain, and its tension at the bottom is the weight of 1 m.
    const double whole = 2 * std::sinh(1.0);
    World world({.drag = 3});
    world.add_body(
        {.shape = shapes::rope({-1, 0}, {1, 0}, 40),
         .properties = {
             .mass = whole * 41 / 40, .material = {.joints = {.rest_length_ratio = whole / 2}}, .pinned = {0, 40}}});
    const State state = run(world, 8);
    EXPECT_NEAR(state.positions[20].y, 1 - std::cosh(1.0), 2e-3);
    EXPECT_NEAR(state.joints[20].force, g, 0.03);
}

TEST(Classroom, CoupledPendulumsTradeTheirSwing) {
    World world;
    const PointId left = world.add_body(with(ball({0, -1}), {}, {0.05, 0})).first_point;
    const PointId right = world.add_body(ball({1, -1})).first_point;
    hang(world, {0, 0}, left);
    hang(world, {1, 0}, right);
    world.add_joint({{left, right}, {.elasticity = {.stiffness = 0.5}}});
    const double slow = std::sqrt(g), fast = std::sqrt(g + 2 * 0.5);
    run(world, 20, [&](const State& state) {
        const double t = state.time;
        ASSERT_NEAR(centre(state, 0).x, 0.025 * (std::sin(slow * t) / slow + std::sin(fast * t) / fast), 2e-5);
    });
}

TEST(Classroom, ADoublePendulumHasItsSlowMode) {
    World world;
    const Vec2d upper{std::sin(0.01), -std::cos(0.01)};
    const double lower_angle = 0.01 * std::numbers::sqrt2;
    const PointId first = world.add_body(ball(upper)).first_point;
    world.add_joint(
        {{first, world.add_body(ball(upper + Vec2d{std::sin(lower_angle), -std::cos(lower_angle)})).first_point}});
    hang(world, {}, first);
    PeriodMeter meter;
    run(world, 30, [&](const State& state) { meter.add(state.time, centre(state, 1).x); });
    EXPECT_NEAR(meter.period(), 2 * pi / std::sqrt((2 - std::numbers::sqrt2) * g), 2e-4);
}

TEST(Classroom, ABallStopsDeadAtTheTipOfARodOfTheRightMass) {
    // The rod answers a blow at d from its centre as a mass of  M / (1 + 12 d² / L²).
    World world(weightless);
    const double ratio = 1 + 12 * 0.45 * 0.45 / (1 + 0.02 * 0.02);
    world.add_body(with(box({0.02, 1}, {}, 0.1 * ratio), elastic));
    world.add_body(with(ball({-0.5, 0.45}, 0.1, 0.02), elastic, {4, 0}));
    const State state = run(world, 0.2);
    EXPECT_NEAR(velocity(state, 1).x, 0, 1e-3);
    EXPECT_NEAR(velocity(state, 0).x, 4 / ratio, 1e-3);
}

// Housner (1963): as it rocks from one edge to the other, its spin is multiplied by  1 - 3/2 sin² α.
TEST(Classroom, ARockingBlockLosesHousnersShare) {
    const double slender = std::atan(0.2), reach = std::hypot(0.1, 0.5), tilt = 0.1;
    World world({.walls = {.bottom = 0, .surface = {.friction = 1}}});
    BodyDef block = box({0.2, 1}, Vec2d{std::sin(slender - tilt), std::cos(slender - tilt)} * reach);
    block.angle = tilt;
    world.add_body(block);
    double furthest = 0;
    run(world, 1, [&](const State& state) { furthest = std::max(furthest, -double{state.bodies[0].angle}); });
    const auto lifted = [&](double angle) { return std::cos(slender - angle) - std::cos(slender); };
    EXPECT_NEAR(lifted(furthest) / lifted(tilt), std::pow(1 - 1.5 * std::pow(std::sin(slender), 2), 2), 5e-3);
}

TEST(Classroom, AStringThatSnapsTautKeepsOnlyTheSpeedAcrossIt) {
    World world;
    hang(world, {}, world.add_body(ball({0.6, 0})).first_point, {.length = 1, .elasticity = {.slack = true}});
    // It falls 0.8 m, and keeps 0.6 of its speed.
    const Ledger ledger = run(world, 1).ledger;
    EXPECT_NEAR(ledger.dissipated, g * 0.8 * (1 - 0.36), 0.01);
    EXPECT_NEAR(ledger.drift(), 0, 0.01);
}

TEST(Classroom, ASkiddingBounceLosesFrictionTimesItsImpulse) {
    World world({.gravity = {}, .walls = {.bottom = 0}});
    world.add_body(with(ball({0, 0.3}), {.friction = 0.2, .bounce = 0.7}, {5, -2}));
    EXPECT_NEAR(distance(velocity(run(world, 0.5), 0), {5 - 0.2 * 1.7 * 2, 1.4}), 0, 1e-4);
}

TEST(Classroom, AConveyorMakesAsMuchHeatAsMotion) {
    World world;
    SolidDef belt = slab({40, 0.2}, {0, -0.1});
    belt.path = {{0, {}}, {5, {10, 0}}};
    world.add_solid(belt);
    world.add_body(with(box({0.5, 0.3}, {0, 0.15}, 20), {.friction = 0.25}));
    EXPECT_NEAR(velocity(run(world, 0.5), 0).x, 0.25 * g * 0.5, 1e-3);
    const Ledger ledger = run(world, 1).ledger;
    EXPECT_NEAR(ledger.dissipated, 40, 0.05);
    EXPECT_NEAR(ledger.work, 80, 0.05);
}

TEST(Classroom, TheFootOfADroppedSlinkyWaits) {
    World world({.drag = 4});
    BodyDef slinky{.shape = shapes::rope({}, {0, -1}, 20),
                   .properties = {.mass = 0.21, .material = {.joints = {.stiffness = 20}}, .pinned = {0}}};
    const BodyId id = world.add_body(slinky).id;
    const State hanging = run(world, 8);
    EXPECT_NEAR(hanging.positions[20].y, -1 - 210 * 0.01 * g / 20, 1e-4);
    world.set(WorldSettings{});
    slinky.properties.pinned.clear();
    world.set(id, slinky.properties);
    // News of the release takes 20 √(m / k) = 0.45 s to reach the foot.
    const State falling = run(world, 0.1);
    EXPECT_NEAR(falling.positions[20].y, hanging.positions[20].y, 1e-4);
    EXPECT_NEAR(velocity(falling, 0).y, -0.1 * g, 1e-3);
}

TEST(Classroom, ABungeeJumperStopsWhereTheCordHoldsTheFall) {
    World world;
    hang(world, {}, world.add_body(ball({0, -0.1}, 70, 0.3)).first_point,
         {.length = 20, .elasticity = {.stiffness = 80, .slack = true}});
    double lowest = 0;
    run(world, 6, [&](const State& state) { lowest = std::min(lowest, centre(state, 0).y); });
    const double sag = 70 * g / 80;
    EXPECT_NEAR(lowest, -20 - sag - std::sqrt(sag * sag + 2 * sag * 19.9), 2e-3);
}

TEST(Classroom, APendulumOnAFreeCartSwingsFaster) {
    World world(on_floor);
    const PointId cart = world.add_body(with(ball({0, 0.05}, 3), smooth)).first_point;
    BodyDef bob = ball(Vec2d{std::sin(0.01), 0.05 - std::cos(0.01)}, 1);
    bob.properties.collides = Collides::nothing;
    world.add_joint({{cart, world.add_body(bob).first_point}});
    PeriodMeter meter;
    run(world, 20, [&](const State& state) { meter.add(state.time, centre(state, 1).x - centre(state, 0).x); });
    EXPECT_NEAR(meter.period(), 2 * pi * std::sqrt(0.75 / g), 2e-4);
}

TEST(Classroom, ABouncingBallStopsInAFiniteTime) {
    World world({.walls = {.bottom = 0}, .rate = 600});
    world.add_body(with(ball({0, 1.05}), {.bounce = 0.8}));
    double last_moving = 0;
    run(world, 5, [&](const State& state) { last_moving = rms_speed(state) > 1e-4 ? state.time : last_moving; });
    EXPECT_NEAR(last_moving, std::sqrt(2 / g) * 1.8 / 0.2, 0.04);
}

TEST(Classroom, APlankSharesItsLoadBetweenTrestlesByMoments) {
    World world;
    const SolidId left = world.add_solid({.parts = {{SolidPart::Kind::circle, {{0, 0}}, 0.05}}, .at = {-1, -0.05}});
    world.add_solid({.parts = {{SolidPart::Kind::circle, {{0, 0}}, 0.05}}, .at = {1, -0.05}});
    world.add_body(box({3, 0.04}, {0, 0.02}, 8));
    world.add_body(box({0.3, 1}, {0.5, 0.54}, 80));
    const State state = run(world, 0.3);
    const auto touch = std::ranges::find(state.touches, left, &Touch::solid);
    ASSERT_NE(touch, state.touches.end());
    EXPECT_NEAR(touch->impulse * 60, (4 + 20) * g, 0.05);
}

}  // namespace
}  // namespace wobble::physics::testing
