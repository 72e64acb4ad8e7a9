// Box2D 3.2 at its default 4 substeps. The variant "tuned" takes 24, with contacts stiffened to match.
#if __has_include(<box2d/math_functions.h>)
#include <box2d/box2d.h>

#include "runner.hpp"

using namespace wobble;
using namespace wobble::bench;

namespace {

b2Vec2 converted(Vec2d v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

class Scene {
public:
    explicit Scene(const Request& request) : substeps_(request.variant == "tuned" ? 24 : 4) {
        b2WorldDef definition = b2DefaultWorldDef();
        definition.gravity = converted({0, -gravity});
        definition.enableSleep = false;
        if (request.variant == "tuned") definition.contactHertz = static_cast<float>(substeps_ * rate / 8);
        world_ = b2CreateWorld(&definition);
        surface_.density = 1;
        surface_.material.friction = friction;
        surface_.material.restitution = static_cast<float>(request.bounce());
        if (request.workload == "net") {
            add_net(request.count);
        } else {
            add_box(request.pile);
            request.workload == "blobs" ? add_rings(request.pile) : add_bodies(request.pile);
        }
    }

    void step() const { b2World_Step(world_, 1 / rate, substeps_); }

    template <class Visit>
    void each_point(Visit visit) const {
        for (const auto& [body, at, last] : probes_)
            visit(b2Body_GetWorldPoint(body, at), b2Body_GetLocalPointVelocity(body, at), last);
    }

private:
    struct Probe {
        b2BodyId body;
        b2Vec2 at;
        bool last;
    };

    void add_bodies(const Pile& pile) {
        for (std::size_t i = 0; i < pile.centres.size(); ++i) {
            const b2BodyId body = add(b2_dynamicBody, pile.centres[i]);
            const auto [radius, count] = pile.form(i);
            if (count == 0) {
                const b2Circle disc{{}, static_cast<float>(radius)};
                b2CreateCircleShape(body, &surface_, &disc);
                for (const float x : {0.0F, disc.radius, -disc.radius}) probes_.push_back({body, {x, 0}, x < 0});
                continue;
            }
            b2Vec2 corners[B2_MAX_POLYGON_VERTICES];
            for (int k = 0; k < count; ++k)
                probes_.push_back({body, corners[k] = converted(pile.corner(i, k)), k + 1 == count});
            const b2Hull hull = b2ComputeHull(corners, count);
            const b2Polygon polygon = b2MakePolygon(&hull, 0);
            b2CreatePolygonShape(body, &surface_, &polygon);
        }
    }

    // Each blob is a ring of capsules on springy welds, as in Box2D's own soft-body sample.
    void add_rings(const Pile& pile) {
        const auto [radius, corners] = pile.form(0);
        const double apothem = portable::cos(std::numbers::pi / corners), inset = 1 / (1 + apothem / 4);
        for (std::size_t i = 0; i < pile.centres.size(); ++i) {
            std::vector<b2BodyId> ring;
            for (int k = 0; k < corners; ++k) {
                const Vec2d from = pile.corner(i, k) * inset, to = pile.corner(i, k + 1) * inset;
                const b2Capsule capsule{converted(from), converted(to), static_cast<float>(radius * (1 - inset))};
                ring.push_back(add(b2_dynamicBody, pile.centres[i]));
                b2CreateCapsuleShape(ring.back(), &surface_, &capsule);
                probes_.push_back({ring.back(), converted(pile.corner(i, k)), k + 1 == corners});
            }
            for (int k = 0; k < corners; ++k) {
                b2WeldJointDef weld = b2DefaultWeldJointDef();
                weld.angularHertz = 5;
                weld.base.bodyIdA = ring[k];
                weld.base.bodyIdB = ring[(k + 1) % corners];
                weld.base.localFrameA.p = weld.base.localFrameB.p = converted(pile.corner(i, k + 1) * inset);
                b2CreateWeldJoint(world_, &weld);
            }
        }
    }

    void add_net(int side) {
        for (int i = 0; i < side * side; ++i) {
            const int column = i % side, row = i / side;
            const b2BodyId body =
                add(row == 0 ? b2_staticBody : b2_dynamicBody, {net_pitch * column, -net_pitch * row});
            probes_.push_back({body, {}, i + 1 == side * side});
            if (row == 0) continue;
            b2Body_SetMassData(body, {.mass = net_point_mass});
            add_rod(probes_[i - side].body, body);
            if (column > 0) add_rod(probes_[i - 1].body, body);
        }
    }

    b2BodyId add(b2BodyType type, Vec2d at) const {
        b2BodyDef definition = b2DefaultBodyDef();
        definition.type = type;
        definition.position = converted(at);
        return b2CreateBody(world_, &definition);
    }

    void add_box(const Pile& pile) const {
        const b2BodyId body = add(pile.spin != 0 ? b2_kinematicBody : b2_staticBody, {});
        b2Body_SetAngularVelocity(body, static_cast<float>(pile.spin));
        for (const auto [centre, half] : slabs_of(pile)) {
            const b2Polygon box =
                b2MakeOffsetBox(converted(half).x, converted(half).y, converted(centre), b2Rot_identity);
            b2CreatePolygonShape(body, &surface_, &box);
        }
    }

    void add_rod(b2BodyId a, b2BodyId b) const {
        b2DistanceJointDef rod = b2DefaultDistanceJointDef();
        rod.base.bodyIdA = a;
        rod.base.bodyIdB = b;
        rod.length = net_pitch;
        b2CreateDistanceJoint(world_, &rod);
    }

    int substeps_;
    b2WorldId world_{};
    b2ShapeDef surface_ = b2DefaultShapeDef();
    std::vector<Probe> probes_;
};

}  // namespace

int main(int argc, char** argv) { measure<Scene>({argc, argv}); }
#endif
