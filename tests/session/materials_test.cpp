#include <fmt/format.h>
#include <gtest/gtest.h>

#include <session/runs.hpp>
#include <wobble/geometry/aabb.hpp>

namespace wobble::session {
namespace {

// Of a body 1 m high that falls 1.5 m. Heights are in metres.
struct Drop {
    double least_height = 1, last_height = 1, rebound = 0;
};

Drop drop(const std::string& material, const std::string& shape, double mass = 1) {
    Session session(scene_from(
        fmt::format("world.walls.bottom = 0\n[[body]]\nshape = '{}'\nmaterial = '{}'\nmass = {}\nat = [0, 2]", shape,
                    material, mass)));
    constexpr int landing = 36, frames = 150;
    Drop drop;
    for (int frame = 0; frame < frames; ++frame) {
        advance(session, 1);
        Aabbf box;
        for (const Vec2f point : session.frame().positions) box.include(point);
        drop.last_height = box.size().y;
        drop.least_height = std::min(drop.least_height, drop.last_height);
        if (frame > landing) drop.rebound = std::max(drop.rebound, double{box.low.y});
    }
    return drop;
}

TEST(Predefined, FeelTheSameAtAnyMass) {
    for (const char* material : {"jelly", "rubber", "balloon", "clay", "wood"})
        for (const char* shape : {"box", "blob"})
            EXPECT_NEAR(drop(material, shape, 0.01).least_height, drop(material, shape, 100).least_height, 0.02)
                << material << " " << shape;
}

TEST(Predefined, FeelLikeTheirNames) {
    for (const char* shape : {"box", "blob"}) {
        SCOPED_TRACE(shape);
        const Drop jelly = drop("jelly", shape), rubber = drop("rubber", shape), clay = drop("clay", shape),
                   wood = drop("wood", shape);
        EXPECT_LT(jelly.least_height, 0.92);
        EXPECT_GT(jelly.last_height, jelly.least_height + 0.05);
        EXPECT_GT(rubber.rebound, 0.4);
        EXPECT_GT(rubber.least_height, jelly.least_height);
        EXPECT_LT(clay.last_height, 0.98);
        EXPECT_LT(clay.rebound, 0.1);
        EXPECT_GT(wood.least_height, 0.93);
        EXPECT_LT(wood.rebound, rubber.rebound / 2);
    }
}

TEST(Predefined, IceSlidesWhereWoodStops) {
    const auto speed_left = [](const std::string& material) {
        Session session(scene_from(
            "world.walls.bottom = 0\n[[body]]\nshape = 'box'\nat = [0, 0.5]\nvelocity = [2, 0]\nmaterial = " +
            material));
        advance(session, 60);
        return measure(session, "body1.vx");
    };
    EXPECT_GT(speed_left("'ice'"), 1.9);
    EXPECT_LT(speed_left("'wood'"), 0.01);
}

}  // namespace
}  // namespace wobble::session
