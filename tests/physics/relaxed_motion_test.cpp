#include <wobble/geometry/portable_math.hpp>

#include "support.hpp"

// Closed forms for bodies in an island that is only relaxed. Each scene is a row of copies, near enough to be one.
namespace wobble::physics::testing {
namespace {

constexpr int copies = 640;

// The most that a body's angle reaches, and how often it changes sign.
struct Swing {
    double most = 0;
    int crossings = 0;
};

Swing swing_of(World& world, int body, double seconds) {
    Swing swing;
    double last = 0;
    const State end = run(world, seconds, [&](const State& state) {
        const double angle = state.bodies[body].angle;
        swing.most = std::max(swing.most, std::abs(angle));
        swing.crossings += angle * std::exchange(last, angle) < 0;
    });
    EXPECT_TRUE(end.bodies[body].approximate);
    return swing;
}

TEST(Relaxed, ElasticBallsKeepTheirEnergyFromAnyHeightAndOnAMovingFloor) {
    for (int trial = 0; trial < 40; ++trial) {
        World world(trial % 4 == 0 ? WorldSettings{} : on_floor);
        SolidDef floor = slab({80, 1}, {35, -0.5});
        floor.spin = 1e-9;
        if (trial % 4 == 0) world.add_solid(floor);
        for (int i = 0; i < copies; ++i) {
            BodyDef ball{shapes::disc(0.05), {0.105 * i, 1 + 0.0125 * trial}};
            ball.properties.material.surface.bounce = 1;
            world.add_body(ball);
        }
        const double energy = run(world, 0.1).ledger.energy();
        for (int frame = 0; frame < 160; ++frame) world.step();
        const State end = world.observe();
        EXPECT_EQ(world.report().batches, 1);
        EXPECT_NEAR(end.ledger.energy() / energy, 1, 0.001) << trial;
    }
}

TEST(Relaxed, TallStacksSideBySideStayStanding) {
    for (const auto& [size, height] : {std::pair{Vec2d{0.2, 0.2}, 20}, {{0.5, 1}, 16}, {{0.3, 0.15}, 32}}) {
        World world({.walls = {.bottom = 0}, .sleep = false});
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < copies / height; ++column)
                world.add_body(box(size, {size.x * column, size.y * (row + 0.5)}, 0.1));
        }
        const State start = run(world, 0), end = run(world, 8);
        double furthest = 0;
        for (std::size_t i = 0; i < end.positions.size(); ++i)
            furthest = std::max(furthest, double{distance(start.positions[i], end.positions[i])});
        EXPECT_TRUE(end.bodies[0].approximate);
        EXPECT_LT(furthest, 0.1 * size.x) << height;
    }
}

TEST(Relaxed, ASpinningBarMeetsNothingBeyondItsTips) {
    const std::array<Shape, 4> beside{shapes::box({0.2, 0.2}), shapes::disc(0.1), shapes::box({0.2, 0.2}, 0.1),
                                      shapes::box({3, 0.2})};
    for (const double spin : {60.0, 150.0, 400.0}) {
        for (std::size_t kind = 0; kind < beside.size(); ++kind) {
            World world({.gravity = {}, .walls = {.top = 1.15}});
            const double pitch = kind == 3 ? 3.02 : 0.22;
            for (int i = 0; i < copies; ++i) world.add_body({beside[kind], {pitch * i, -0.1}});
            world.add_solid(slab({0.2, 0.4}, {5.65, 0.6}));
            world.add_body({shapes::box({1, 0.1}), {5, 0.57}, 0, {}, spin});
            const double energy = run(world, 0).ledger.kinetic;
            const State end = run(world, 0.5);
            EXPECT_EQ(world.report().batches, 1);
            EXPECT_NEAR(end.ledger.kinetic / energy, 1, 1e-5) << spin << " " << kind;
            EXPECT_LT(length(velocity(end, copies)), 1e-6) << spin << " " << kind;
        }
    }
}

// The weight on the lowest is more than their `bulk` could bear at any area.
TEST(Relaxed, ADeepHeapOfJellyKeepsItsBlobsWholeAndApart) {
    World world({.walls = {.left = 0, .right = 1.8, .bottom = 0}, .sleep = false});
    const Material jelly{.joints = {.stiffness = 25}, .settle = 3, .bulk = 80, .shape_stiffness = 20};
    for (int row = 0; row < 22; ++row) {
        for (int column = 0; column < 6; ++column) {
            const Vec2d at{0.14 + 0.3 * column + 0.02 * (row % 2), 0.2 + 0.3 * row};
            world.add_body({shapes::blob(0.12, 16), at, 1.0 * (column + 3 * row), {}, 0, {0.1, jelly}});
        }
    }
    const State end = run(world, 4);
    EXPECT_TRUE(is_whole(end));
    EXPECT_LT(bench::overlap_of(outlines(end)).share, 1e-3);
    EXPECT_LT(end.penetration, 0.01);
    EXPECT_LT(end.ledger.drift(), 0.01 * end.ledger.initial);
}

// ω² = g (R - t / 2) / (L² / 12 + t² / 3)
TEST(Relaxed, APlankRocksOnALogWithoutGainingEnergy) {
    constexpr double radius = 0.4, length = 1, thickness = 0.2, tilt = 0.2, pitch = 1.06;
    World world({.walls = {.bottom = 0}, .sleep = false});
    for (int i = 0; i < copies / 2; ++i) {
        const Vec2d log{pitch * i, radius}, way = portable::direction(tilt);
        for (const double side : {-1.0, 1.0})
            world.add_solid(slab({0.04, 0.45}, {log.x + side * (radius + 0.02), 0.225}));
        world.add_body({shapes::disc(radius), log, 0, {}, 0, {.mass = 10}});
        world.add_body(
            {shapes::box({length, thickness}), log + rotated({radius * tilt, radius + thickness / 2}, way), tilt});
    }
    const double omega = std::sqrt(g * (radius - thickness / 2) / (length * length / 12 + thickness * thickness / 3));
    EXPECT_NEAR(swing_of(world, 101, 8).crossings, 8 * omega / pi, 1);
    EXPECT_NEAR(swing_of(world, 101, 2).most / tilt, 0.8, 0.22);
}

TEST(Relaxed, ARoofSwingsOnItsRidgeWithoutGainingEnergy) {
    const std::vector<Vec2d> roof{{0, 0}, {0.4, -0.4}, {0.5, -0.3}, {0, 0.2}, {-0.5, -0.3}, {-0.4, -0.4}};
    for (const double tilt : {0.05, 0.3}) {
        World world({.sleep = false});
        for (int i = 0; i < copies; ++i) {
            const Vec2d ridge{1.06 * i, 0};
            world.add_solid({.parts = {{.points = {ridge, ridge + Vec2d{-0.1, -1}, ridge + Vec2d{0.1, -1}}}}});
            world.add_body({shapes::polygon(roof), ridge, tilt});
        }
        swing_of(world, 100, 8);
        EXPECT_NEAR(swing_of(world, 100, 2).most / tilt, 0.8, 0.22) << tilt;
    }
}

TEST(Relaxed, AHeavyBallNeitherSpringsOffGrainsNorSwallowsThem) {
    constexpr double radius = 0.4;
    const auto grain = [](int i) { return 0.04 + 0.001 * (i * 7 % 11); };
    for (const double mass : {30.0, 100.0, 300.0}) {
        World world({.walls = {.left = -1.5, .right = 1.5, .bottom = 0}});
        world.add_body({shapes::disc(radius), {0, 6}, 0, {}, 0, {.mass = mass}});
        for (int i = 1; i <= copies; ++i) {
            const int column = i % 25, row = i / 25;
            world.add_body({shapes::disc(grain(i)),
                            {0.115 * (column - 12) + 0.01 * (row % 3), 0.1 + 0.115 * row},
                            0,
                            {},
                            0,
                            {.mass = 0.005}});
        }
        double rising = 0;
        const State end = run(world, 6, [&](const State& state) { rising = std::max(rising, velocity(state, 0).y); });
        EXPECT_LT(rising, 1) << mass;
        for (int i = 1; i <= copies; ++i)
            EXPECT_GT(distance(centre(end, 0), centre(end, i)), radius + grain(i) - 0.006) << mass;
    }
}

TEST(Relaxed, AHeapOfRagdollsComesToRestAtItsLengths) {
    World world({.walls = {.left = 0, .right = 3, .bottom = 0}, .sleep = false});
    for (int i = 0; i < 40; ++i) {
        const int column = i % 5, row = i / 5;
        world.add_body({shapes::ragdoll(0.5), {0.4 + 0.55 * column, 0.4 + 0.55 * row}, 0.1 * i});
    }
    const State start = run(world, 0.02), end = run(world, 14);
    double squares = 0, rods = 0;
    for (const JointInfo& joint : end.topology->joints) {
        if (joint.role == JointRole::limit) continue;
        const auto length_in = [&](const State& state) {
            return distance(state.positions[joint.ends[0]], state.positions[joint.ends[1]]);
        };
        squares += std::pow(length_in(end) / length_in(start) - 1, 2);
        ++rods;
    }
    EXPECT_LT(std::sqrt(squares / rods), 0.003);
    EXPECT_LT(rms_speed(end), 0.03);
}

}  // namespace
}  // namespace wobble::physics::testing
