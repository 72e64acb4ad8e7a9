#include <wobble/physics/engine/engine.hpp>
#include <wobble/physics/model/edits.hpp>

#include "support.hpp"

// Kernels that restate plainer code.
namespace wobble::physics::testing {
namespace {

TEST(Kernels, SumUpMotionAsTheModelDoes) {
    Engine engine(on_floor, {});
    const std::array shapes{shapes::triangle(0.5), shapes::blob(0.3, 9), shapes::point(0.2), shapes::ragdoll(0.6)};
    const std::array materials{Material{}, Material{.joints = {.stiffness = 800}, .settle = 5}};
    // Each kind fills a pack, and has some left over.
    for (int i = 0; i < 8 * (lanes + 2); ++i) {
        add_body(engine.model, {shapes[i % 4], {2.0 * i, 0.6}, 1.0 * i, {1, -3}, 5, {0.2, materials[i / 4 % 2]}});
    }
    for (int frame = 0; frame < 12; ++frame) engine.step();
    for (Body& body : engine.model.bodies) {
        const Motion stepped = body.motion;
        update_motion(body);
        EXPECT_LT(distance(stepped.box.low, body.motion.box.low), 1e-6);
        EXPECT_LT(distance(stepped.box.high, body.motion.box.high), 1e-6);
        EXPECT_LT(distance(stepped.pivot, body.motion.pivot), 1e-6);
        EXPECT_LT(distance(stepped.velocity, body.motion.velocity), 1e-5);
        EXPECT_LT(distance(stepped.turn, body.motion.turn), 1e-5);
        EXPECT_NEAR(stepped.spread, body.motion.spread, 1e-5);
    }
}

TEST(Kernels, RingsInAPackMoveAsOneAloneDoes) {
    const Material material{.joints = {.stiffness = 40}, .settle = 4, .bulk = 30};
    for (const Shape& shape : {shapes::polygon({{Vec2d{0, 0}, {0.7, 0.1}, {0.2, 0.4}}}), shapes::blob(0.3, 9)}) {
        World world(weightless);
        // The last is left over from the pack. Spinning stretches them all, and sets them ringing.
        for (int i = 0; i <= lanes; ++i) world.add_body({shape, {2.0 * i, 0}, 0, {0, 1}, 6, {0.5, material}});
        const State start = world.observe(), end = run(world, 0.7);
        const std::size_t points = shape.points.size(), alone = lanes * points;
        const auto edge = [](const State& state) { return distance(state.positions[0], state.positions[1]); };
        EXPECT_GT(edge(end), 1.005F * edge(start));
        for (std::size_t k = 0; k < points; ++k)
            EXPECT_LT(distance(end.velocities[k], end.velocities[alone + k]), 1e-3);
        EXPECT_NEAR(end.ledger.drift(), 0, 0.02 * end.ledger.dissipated);
    }
}

}  // namespace
}  // namespace wobble::physics::testing
