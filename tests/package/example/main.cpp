// Drops a jelly box on the floor, then asks how deep a spike goes into it.
#include <cstdio>

#include <wobble/geometry/sat.hpp>
#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/physics/world.hpp>

int main() {
    using namespace wobble;

    physics::WorldSettings settings;
    settings.walls.bottom = 0;
    physics::World world(settings);

    physics::BodyDef box{.shape = physics::shapes::box({1, 1}), .at = {0, 2}};
    box.properties.material.joints.stiffness = 2000;
    box.properties.material.settle = 10;
    world.add_body(box);
    world.start();
    for (int frame = 0; frame < 180; ++frame) world.step();

    SatShape<Vec2d> landed;
    for (const Vec2f point : world.observe().positions) landed.positions.push_back(point.as<double>());
    const SatShape<Vec2d> spike{{{0, 0.8}, {0.5, 2}, {-0.5, 2}}};
    const SatAnswer<Vec2d> answer = sat(spike, landed);
    std::printf("The spike is %.1f m deep in the box.\n", answer.depth);
}
