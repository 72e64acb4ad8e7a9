#include <wobble/physics/shapes/tiles.hpp>

#include "support.hpp"

// Friction, bounce and scenery.
namespace wobble::physics::testing {
namespace {

World block_on_a_slope(double angle, Surface surface) {
    World world({.gravity = Vec2d{std::sin(angle), -std::cos(angle)} * g, .walls = {.bottom = 0}});
    BodyDef block = box({1, 0.2}, {0, 0.1});
    block.properties.material.surface = surface;
    world.add_body(block);
    return world;
}

TEST(Contacts, ABlockHoldsBelowTheStaticAngleAndSlidesAboveIt) {
    const Surface surface{.friction = 0.3, .static_friction = 0.6};
    World holds = block_on_a_slope(26 * degree, surface), slides = block_on_a_slope(35 * degree, surface);
    EXPECT_NEAR(centre(run(holds, 3), 0).x, 0, 1e-4);
    const State early = run(slides, 1), state = run(slides, 1);
    EXPECT_NEAR(velocity(state, 0).x - velocity(early, 0).x, g * (std::sin(35 * degree) - 0.3 * std::cos(35 * degree)),
                0.01);
    EXPECT_NEAR(state.bodies[0].friction_force.x, -0.3 * g * std::cos(35 * degree), 0.01);
}

TEST(Contacts, ABlockThatIsSetDownHoldsRightUpToTheStaticAngle) {
    for (const double angle : {24.5, 26.3, 26.9}) {
        World world = block_on_a_slope(angle * degree, {.friction = 0.45, .static_friction = 0.5});
        EXPECT_EQ(centre(run(world, 2), 0).x > 0.005, std::tan(angle * degree) > 0.5) << angle;
    }
}

TEST(Contacts, ATipThatHasPokedThroughARopeGoesBack) {
    World world(weightless);
    world.add_body({.shape = shapes::rope({-1, 0}, {1, 0}, 5), .properties = {.pinned = {0, 1, 2, 3, 4, 5}}});
    const BodyId dart =
        world.add_body({.shape = shapes::triangle(0.5), .at = {0, 0.03 - 0.5 / std::numbers::sqrt3}}).id;
    world.push(dart, {0, 5});
    EXPECT_LT(run(world, 0.4).positions[8].y, 0);
}

TEST(Contacts, AWholeBodyReboundsByTheSquareOfItsBounce) {
    for (const double bounce : {0.0, 0.3, 0.8, 1.0}) {
        for (BodyDef body : {box({0.5, 0.5}, {0, 2.25}), ball({0, 2.25}, 1, 0.25)}) {
            World world(on_floor);
            body.properties.material.surface.bounce = bounce;
            world.add_body(body);
            run(world, 0.67);
            double highest = 0;
            run(world, 0.8, [&](const State& state) { highest = std::max(highest, centre(state, 0).y - 0.25); });
            EXPECT_NEAR(highest, 2 * bounce * bounce, 0.001 + 0.015 * bounce);
        }
    }
}

TEST(Contacts, AnEdgesEndsShareABlowByWhereItLands) {
    World world(weightless);
    const std::array<Vec2d, 3> corners{{{0, 0}, {1, 0}, {0.5, -1}}};
    world.add_body(
        {.shape = shapes::polygon(corners), .properties = {.mass = 3, .material = {.joints = {.stiffness = 1e-3}}}});
    BodyDef dart = ball({0.3, 0.1}, 1, 0.01);
    dart.velocity = {0, -1};
    world.add_body(dart);
    const State state = run(world, 0.1);
    EXPECT_NEAR(state.velocities[0].y / (state.velocities[0].y + state.velocities[1].y), 0.7, 0.01);
    EXPECT_NEAR(velocity(state, -1).y, -0.25, 1e-5);
}

TEST(Contacts, EqualBallsPartAtRightAngles) {
    World world(weightless);
    BodyDef cue = ball({-1, 0.1}, 1, 0.1), target = ball({}, 1, 0.1);
    cue.velocity = {5, 0};
    cue.properties.material.surface = {.friction = 0, .bounce = 1};
    world.add_body(cue);
    world.add_body(target);
    const State state = run(world, 0.5);
    EXPECT_NEAR(std::atan2(-velocity(state, 1).y, velocity(state, 1).x), 30 * degree, degree);
    EXPECT_NEAR(dot(velocity(state, 0), velocity(state, 1)), 0, 0.01);
}

TEST(Contacts, ARowOfBallsPassesABlowAlong) {
    World world(weightless);
    for (int i = 0; i < 5; ++i) {
        BodyDef body = ball({i == 0 ? -0.5 : 0.2 * i, 0}, 1, 0.1);
        body.velocity = {i == 0 ? 2.0 : 0.0, 0};
        body.properties.material.surface.bounce = 1;
        world.add_body(body);
    }
    const State state = run(world, 1);
    for (int i = 0; i < 5; ++i) EXPECT_NEAR(velocity(state, i).x, i == 4 ? 2 : 0, 0.01);
}

TEST(Contacts, TipsMeetAndNearMissesDoNot) {
    for (const double offset : {0.2, 0.01, 0.0, 0.83}) {
        World world(weightless);
        const std::array<Vec2d, 3> target{{{0, 0}, {1, -0.5}, {1, 0.5}}}, dart{{{0, 0}, {-1, 0.3}, {-1, -0.3}}};
        world.add_body({.shape = shapes::polygon(target)});
        world.add_body({.shape = shapes::polygon(dart), .at = {-0.5, offset}, .velocity = {20, 0}});
        const State last =
            run(world, 0.5, [](const State& state) { ASSERT_LT(bench::overlap_of(outlines(state)).deepest, 0.015); });
        EXPECT_EQ(velocity(last, 0).x > 0.01, offset < 0.8) << offset;
        EXPECT_NEAR(distance(velocity(last, -1), {10, 0}), 0, 1e-3);
    }
}

TEST(Contacts, NothingCatchesOnASeam) {
    for (BodyDef body : {box({0.5, 0.3}, {0.5, 0.15}), ball({0.5, 0.2}, 1, 0.2), blob({0.5, 0.3}, {}, 0.3)}) {
        World world;
        for (int i = 0; i < 12; ++i) world.add_solid(slab({1, 1}, {0.5 + i, -0.5}));
        body.velocity = {4, 0};
        body.properties.material.surface.friction = 0;
        world.add_body(body);
        EXPECT_NEAR(velocity(run(world, 2), 0).x, 4, 0.02) << body.shape.points.size() << " points";
    }
}

// It lies on the line of one face, past its end, and so is behind the other.
TEST(Contacts, ATipThatIsInANotchComesOut) {
    World world(weightless);
    world.add_solid({.parts = {{.points = {{-2, -2}, {2, -2}, {2, 0}, {0, 0}, {0, 2}, {-2, 2}}}}});
    world.add_body({shapes::polygon(std::vector<Vec2d>{{0, 0}, {1, 0.3}, {0.8, 0.8}}), {-1e-3, -1e-6}});
    EXPECT_GT(run(world, 1).positions[0].x, -2e-5);
}

TEST(Contacts, AHalfPipeOfTilesKeepsABallsEnergy) {
    using Tile = shapes::Tile;
    const Tile full{TileKind::full};
    const std::array grid{Tile{TileKind::concave, Tile::Corner::bottom_left},
                          Tile{},
                          Tile{TileKind::concave, Tile::Corner::bottom_right},
                          full,
                          full,
                          full};
    World world;
    world.add_solid({.parts = shapes::tiles(grid, 3, 2), .at = {0, -2}, .surface = {.friction = 0}});
    world.add_body(ball(Vec2d{2, 2} - Vec2d{std::cos(0.3), std::sin(0.3)} * 1.9, 1, 0.1));
    double furthest = 0;
    const State last = run(world, 6, [&](const State& state) { furthest = std::max(furthest, centre(state, 0).x); });
    EXPECT_NEAR(furthest, 4 + 1.9 * std::cos(0.3), 0.01);
    EXPECT_NEAR(last.ledger.energy(), last.ledger.initial, 0.01 * last.ledger.initial);
}

TEST(Contacts, ABallKeepsItsEnergyAcrossTheEndsOfArcs) {
    using Tile = shapes::Tile;
    const Tile full{TileKind::full}, left{TileKind::concave, Tile::Corner::bottom_left},
        right{TileKind::concave, Tile::Corner::bottom_right};
    const std::array grid{full, Tile{}, Tile{}, full, full, left, right, full};
    // One swings gently over the seam, and the other flies up the walls.
    for (const Vec2d start : {Vec2d{2, 1} + Vec2d{-std::sin(0.01), -std::cos(0.01)} * 0.95, Vec2d{1.05, 1.5}}) {
        World world;
        world.add_solid({.parts = shapes::tiles(grid, 4, 1), .surface = {.friction = 0}});
        world.add_body(ball(start));
        const Ledger ledger = run(world, 10).ledger;
        EXPECT_NEAR(ledger.energy(), ledger.initial, 0.03 * g * (start.y - 0.05));
    }
}

TEST(Contacts, ABallLeavesADomeAtTwoThirdsOfItsHeight) {
    World world;
    const std::array grid{shapes::Tile{TileKind::convex, shapes::Tile::Corner::bottom_left}};
    world.add_solid({.parts = shapes::tiles(grid, 1, 1.9), .surface = {.friction = 0}});
    world.add_body(ball(Vec2d{std::sin(0.05), std::cos(0.05)} * 2.0, 1, 0.1));
    double left_at = 0;
    run(world, 2.5, [&](const State& state) { left_at = state.touches.empty() ? left_at : centre(state, 0).y; });
    EXPECT_NEAR(left_at, 2 * std::cos(0.05) * 2 / 3, 0.05);
}

TEST(Contacts, ALiftDoesTheWorkOfRaisingItsLoad) {
    World world;
    SolidDef lift = slab({2, 0.2}, {0, -0.1});
    lift.path = {{0, {}}, {0.5, {}}, {4.5, {0.4, 1}}};
    world.add_solid(lift);
    world.add_body(box({0.5, 0.5}, {0, 0.25}, 2));
    const State state = run(world, 5.5);
    EXPECT_NEAR(distance(centre(state, 0), {0.4, 1.25}), 0, 0.01);
    EXPECT_NEAR(state.ledger.work, 2 * g, 0.2);
    EXPECT_NEAR(state.ledger.drift(), 0, 0.05);
}

TEST(Contacts, RopesAndSheetsCatchThings) {
    for (const Shape& shape : {shapes::rope({-1, 0}, {1, 0}, 20), shapes::sheet({2, 0.2}, 21, 3, false)}) {
        for (const BodyDef& dropped : {ball({0.03, 2}, 1, 0.03), box({0.3, 0.3}, {0, 2}), blob({0, 2}, {}, 0.3)}) {
            World world({.drag = 0.5});
            world.add_body(
                {.shape = shape,
                 .properties = {.material = {.joints = {.stiffness = 2000, .damping = 5}}, .pinned = {0, 20}}});
            world.add_body(dropped);
            EXPECT_GT(centre(run(world, 3), 1).y, -0.6);
        }
    }
}

TEST(Contacts, GroupsLinksAndCollidesChooseWhatMeets) {
    const auto lands_on_it = [](const BodyProperties& properties, bool linked) {
        World world(on_floor);
        const PointId below =
            world.add_body({.shape = shapes::box({1, 1}), .at = {0, 0.5}, .properties = properties}).first_point;
        const PointId above =
            world.add_body({.shape = shapes::box({0.5, 0.5}), .at = {0, 1.5}, .properties = properties}).first_point;
        if (linked) world.add_joint({{below, above}, {.elasticity = {.stiffness = 1e-3}}});
        return centre(run(world, 1), 1).y;
    };
    EXPECT_NEAR(lands_on_it({}, false), 1.25, 1e-3);
    EXPECT_NEAR(lands_on_it({}, true), 0.25, 1e-3);
    EXPECT_NEAR(lands_on_it({.group = 3}, false), 0.25, 1e-3);
    EXPECT_NEAR(lands_on_it({.collides = Collides::scenery}, false), 0.25, 1e-3);
    EXPECT_LT(lands_on_it({.collides = Collides::nothing}, false), -3);
}

}  // namespace
}  // namespace wobble::physics::testing
