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

class Scene {
public:
    explicit Scene(const Request& request) : pile_(request.pile), world_(converted({0, -gravity})) {
        world_.SetAllowSleeping(false);
        b2PolygonShape shape;
        for (const Slab& slab : slabs_of(pile_)) {
            shape.SetAsBox(converted(slab.half).x, converted(slab.half).y);
            add(world_, b2_staticBody, slab.centre, shape);
        }
        for (std::size_t i = 0; i < pile_.centres.size(); ++i) {
            const b2Vec2 corners[]{converted(pile_.corner(i, 0)), converted(pile_.corner(i, 1)),
                                   converted(pile_.corner(i, 2))};
            shape.Set(corners, 3);
            bodies_.push_back(add(world_, b2_dynamicBody, pile_.centres[i], shape));
        }
    }

    void step() { world_.Step(1 / rate, 8, 3); }

    template <class Visit>
    void each_point(Visit visit) const {
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            for (int k = 0; k < 3; ++k) {
                const b2Vec2 corner = converted(pile_.corner(i, k));
                visit(bodies_[i]->GetWorldPoint(corner), bodies_[i]->GetLinearVelocityFromLocalPoint(corner), k == 2);
            }
        }
    }

private:
    const Pile& pile_;
    b2World world_;
    std::vector<b2Body*> bodies_;
};

}  // namespace

int main(int argc, char** argv) { measure<Scene>({argc, argv}); }
#endif
