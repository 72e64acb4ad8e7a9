#include <gmock/gmock.h>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/random.hpp>

#include "support.hpp"

// What a game asks of a World.
namespace wobble::physics::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Queries, AgreeWithBruteForce) {
    Random random;
    World world(weightless);
    std::vector<std::pair<BodyId, Vec2d>> discs;
    for (int i = 0; i < 40; ++i) {
        const Vec2d at{random.range(-8, 8), random.range(-8, 8)};
        discs.emplace_back(world.add_body({.shape = shapes::disc(0.5), .at = at}).id, at);
    }
    for (int i = 0; i < 300; ++i) {
        const Vec2d from{random.range(-8, 8), random.range(-8, 8)}, along = portable::direction(random.range(0, 7));
        const Aabbd box{from, from + Vec2d{2, 1}};
        std::vector<BodyId> under, within;
        double nearest = never;
        for (const auto& [id, at] : discs) {
            const Vec2d closest{std::clamp(at.x, box.low.x, box.high.x), std::clamp(at.y, box.low.y, box.high.y)};
            if (distance(at, closest) < 0.5) within.push_back(id);
            if (distance(at, from) < 0.5) under.push_back(id);
            const double aside = cross(along, at - from),
                         reach = dot(along, at - from) - std::sqrt(0.25 - aside * aside);
            if (reach > 0) nearest = std::min(nearest, reach);
        }
        EXPECT_EQ(world.bodies_at(from), under);
        EXPECT_EQ(world.bodies_in(box), within);
        const std::optional<RayHit> hit = world.cast_ray(from, from + along * 30.0);
        ASSERT_EQ(hit.has_value(), nearest != never);
        if (hit) {
            EXPECT_NEAR(hit->fraction * 30, nearest, 1e-4);
        }
    }
}

TEST(Queries, ARayMeetsOutlinesSolidsAndWalls) {
    World world(on_floor);
    const BodyId body = world.add_body(blob({0, 3})).id;
    const SolidId solid = world.add_solid(slab({2, 1}, {5, 1}));
    EXPECT_EQ(world.cast_ray({0, 9}, {0, -9})->body, body);
    EXPECT_EQ(world.cast_ray({5, 9}, {5, -9})->solid, solid);
    EXPECT_NEAR(world.cast_ray({5, 9}, {5, -9})->at.y, 1.5, 1e-5);
    EXPECT_EQ(world.cast_ray({0, 3}, {0, -9})->normal, (Vec2d{0, 1}));
    EXPECT_NEAR(world.cast_ray({0, 3}, {0, -9})->fraction, 0.25, 1e-6);
    EXPECT_FALSE(world.cast_ray({2, 9}, {2, 1}));
}

TEST(Impulses, OneAtTheCentreOfPercussionLeavesTheEndStill) {
    World world(weightless);
    const BodyId rod = world.add_body(box({3, 0.001}, {}, 2)).id;
    world.start();
    world.apply_impulse(rod, {0.5, 0}, {0, 4});
    const BodyMotion motion = *world.body(rod);
    EXPECT_NEAR(motion.velocity.y, 2, 1e-5);
    EXPECT_NEAR(motion.velocity.y - 1.5 * motion.spin, 0, 1e-4);
    EXPECT_NEAR(run(world, 1).ledger.drift(), 0, 1e-4);
    world.remove(rod);
    EXPECT_FALSE(world.body(rod));
}

TEST(Events, TellTheStoryOfAFall) {
    World world(on_floor);
    world.report_contacts(true);
    const AddedBody weight = world.add_body(ball({0, 2}));
    const JointId thread = world.add_joint({.ends = {PointId::none, weight.first_point},
                                            .properties = {.break_force = 5},
                                            .anchors = {Vec2d{0, 3}, std::nullopt}});
    world.add_sensor({{-1, 1}, {1, 1.2}});
    std::vector<std::string> story;
    const auto listen = [&](const State&) {
        const Events& events = world.events();
        for (const TearEvent& tear : events.tears) story.emplace_back(tear.joint == thread ? "snaps" : "?");
        for (const SensorEvent& event : events.sensors) story.emplace_back(event.entered ? "enters" : "leaves");
        for (const ContactEvent& event : events.began) story.emplace_back(event.body == weight.id ? "lands" : "?");
        story.insert(story.end(), events.ended.size(), "lifts");
    };
    run(world, 5, listen);  // it sleeps meanwhile
    world.kick(weight.id, {0, 2});
    run(world, 0.2, listen);
    EXPECT_THAT(story, ElementsAre("snaps", "enters", "leaves", "lands", "lifts"));
}

TEST(Errors, SayWhy) {
    World world;
    EXPECT_EQ(world.add_body(ball({}, -1)).id, BodyId::none);
    EXPECT_THAT(world.error(), HasSubstr("mass"));
    const AddedBody body = world.add_body(ball({}));
    EXPECT_EQ(world.error(), "");
    EXPECT_EQ(world.add_joint({{body.first_point, body.first_point + 7}}), JointId::none);
    EXPECT_THAT(world.error(), HasSubstr("not in the world"));
    EXPECT_EQ(world.add_force({.bodies = {body.id}, .on_each = {law("k * x")}}), ForceId::none);
    EXPECT_THAT(world.error(), HasSubstr("'k'"));
}

}  // namespace
}  // namespace wobble::physics::testing
