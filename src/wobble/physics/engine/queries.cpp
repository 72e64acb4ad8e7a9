// What a World answers about one thing, without making a State.
#include <wobble/geometry/ray.hpp>
#include <wobble/physics/engine/engine.hpp>
#include <wobble/physics/model/edits.hpp>
#include <wobble/physics/model/overlap.hpp>
#include <wobble/physics/shapes/tiles.hpp>

namespace wobble::physics {
namespace {

using Found = std::optional<Hit<double>>;

constexpr int arc_steps = 32;

// A hit with no normal is of something that the ray starts in.
Found from_outside(const Found& hit) { return hit && hit->normal != Vec2d{} ? hit : std::nullopt; }

Found cast_at(const Ray<double>& ray, const Body& body) {
    Found first = body.has_outline ? from_outside(cast<double>(ray, outline_points(body))) : std::nullopt;
    for (const int point : body.loose)
        first = earlier(first, from_outside(cast(ray, Circle<double>{body.points[point].at, body.radius})));
    for (const auto [a, b] : body.strands) {
        const Vec2d from = body.points[a].at, to = body.points[b].at, side = perp(normalized(to - from)) * body.radius;
        first =
            earlier(first, from_outside(cast<double>(ray, std::array{from - side, to - side, to + side, from + side})));
    }
    return first;
}

Found cast_at(const Ray<double>& ray, const Solid& solid, double time) {
    const Pose pose = solid.pose(time);
    const Vec2d turn = portable::direction(pose.angle), back{turn.x, -turn.y};
    const Ray<double> own{rotated(ray.from - pose.at, back), rotated(ray.travel, back)};
    Found first;
    for (const SolidPart& part : solid.definition.parts) {
        const bool is_circle = part.kind == SolidPart::Kind::circle;
        first = earlier(first, from_outside(is_circle ? cast(own, Circle<double>{part.points[0], part.radius})
                                                      : cast<double>(own, shapes::flattened(part, arc_steps))));
    }
    if (first) first->normal = rotated(first->normal, turn);
    return first;
}

}  // namespace

std::optional<BodyMotion> World::body(BodyId id) const {
    const int index = index_of(engine_->model.bodies, id);
    if (index < 0) return std::nullopt;
    const Body& own = engine_->model.bodies[index];
    const Motion& motion = own.motion;
    BodyMotion found{motion.pivot,
                     motion.velocity,
                     motion.angle(),
                     motion.spin,
                     own.mass,
                     motion.box,
                     own.island >= 0 && engine_->islands[own.island].is_asleep()};
    // The pivot of a soft body that has pins is at those.
    for (std::size_t i = 0; !own.rigid && own.pins > 0 && own.mass > 0 && i < own.points.size(); ++i) {
        found.centre += (own.points[i].at - motion.pivot) * (own.points[i].mass / own.mass);
        found.velocity += (own.points[i].velocity - motion.velocity) * (own.points[i].mass / own.mass);
    }
    return found;
}

std::vector<BodyId> World::bodies_at(Vec2d point) const { return bodies_in({point, point}); }

std::vector<BodyId> World::bodies_in(const Aabbd& box) const {
    std::vector<BodyId> found;
    for (const Body& own : engine_->model.bodies) {
        if (overlaps(own, box)) found.push_back(own.id);
    }
    return found;
}

std::optional<RayHit> World::cast_ray(Vec2d from, Vec2d to) const {
    const Model& model = engine_->model;
    const Ray<double> ray{from, to - from};
    std::optional<RayHit> first;
    const auto offer = [&](const Found& hit, BodyId body, SolidId solid) {
        if (hit && (!first || hit->time < first->fraction))
            first = {body, solid, ray.at(hit->time), hit->normal, hit->time};
    };
    for (const Body& own : model.bodies) {
        if (cast(ray, own.motion.box)) offer(cast_at(ray, own), own.id, SolidId::none);
    }
    for (const Solid& solid : model.solids) offer(cast_at(ray, solid, model.time()), BodyId::none, solid.id);
    for (const Wall& wall : walls_of(model.settings.walls)) {
        const double before = wall.clearance(from), after = wall.clearance(to);
        if (before >= 0 && after < 0)
            offer(Hit<double>{before / (before - after), wall.normal}, BodyId::none, SolidId::none);
    }
    return first;
}

Vec2d World::anchor_at(BodyId id, Vec2d place) const {
    const int index = index_of(engine_->model.bodies, id);
    if (index < 0) return place;
    const Body& own = engine_->model.bodies[index];
    return own.origins[0].rest + (rest_arm_at(own, place) - own.points[0].arm) / own.elasticity().rest_length_ratio;
}

BodyId World::beam_of(JointId id) const {
    const int index = index_of(engine_->model.links, id);
    return index >= 0 ? engine_->model.links[index].beam : BodyId::none;
}

}  // namespace wobble::physics
