// Box2D 2.4, with its usual 8 velocity and 3 position iterations.
#if __has_include(<box2d/b2_world.h>)
#include <box2d/box2d.h>

#include "runner.hpp"

using namespace wobble::bench;

namespace {

b2Vec2 converted(wobble::Vec2d v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

b2Body* add(b2World& world, b2BodyType type, wobble::Vec2d at, const b2PolygonShape& shape) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = converted(at);
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&shape, 1)->SetFriction(friction);
    return body;
}

}  // namespace

int main(int argc, char** argv) {
    const Pile pile = triangles(Request(argc, argv).count);
    b2World world(converted({0, -gravity}));
    world.SetAllowSleeping(false);
    b2PolygonShape shape;
    for (const Slab& slab : slabs_of(pile)) {
        shape.SetAsBox(converted(slab.half).x, converted(slab.half).y);
        add(world, b2_staticBody, slab.centre, shape);
    }
    std::vector<b2Body*> bodies;
    for (std::size_t i = 0; i < pile.centres.size(); ++i) {
        const b2Vec2 corners[]{converted(pile.corner(i, 0)), converted(pile.corner(i, 1)),
                               converted(pile.corner(i, 2))};
        shape.Set(corners, 3);
        bodies.push_back(add(world, b2_dynamicBody, pile.centres[i], shape));
    }
    time_frames([&] { world.Step(1 / rate, 8, 3); });
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (int k = 0; k < 3; ++k) {
            const b2Vec2 corner = converted(pile.corner(i, k));
            print_point(bodies[i]->GetWorldPoint(corner), bodies[i]->GetLinearVelocityFromLocalPoint(corner), k == 2);
        }
    }
}
#endif
