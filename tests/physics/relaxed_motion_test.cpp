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

TEST(Relaxed, ElasticBallsKeepTheirHeight) {
    World world({.walls = {.bottom = 0}});
    for (int i = 0; i < copies; ++i) {
        BodyDef ball{shapes::disc(0.05), {0.105 * i, 1 + 1e-4 * i}};
        ball.properties.material.surface.bounce = 1;
        world.add_body(ball);
    }
    const double energy = run(world, 0.1).ledger.energy();
    bool was_relaxed = false;
    const State end = run(world, 10, [&](const State& state) { was_relaxed |= state.bodies[0].approximate; });
    EXPECT_TRUE(was_relaxed);
    EXPECT_NEAR(end.ledger.energy() / energy, 1, 0.005);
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

}  // namespace
}  // namespace wobble::physics::testing
