#include <wobble/game/sight.hpp>

#include <numbers>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/shapes/tiles.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::game {

Mover mover_of(const physics::State& state, const physics::BodyInfo& body) {
    Mover mover{body.id, scene::mass_mean(state, body, state.positions),
                scene::mass_mean(state, body, state.velocities)};
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
        mover.mass += state.topology->masses[i];
        mover.radius = std::max(mover.radius, distance(mover.at, state.positions[i].as<double>()) + body.radius);
        if (body.outline.count == 0) mover.corners.push_back(state.positions[i].as<double>());
    }
    if (body.outline.count > 0) mover.corners = scene::outline_of(state, body);
    if (body.is_disc) {
        constexpr int sides = 12;
        mover.radius = body.radius;
        mover.corners.clear();
        for (int i = 0; i < sides; ++i)
            mover.corners.push_back(mover.at + portable::direction(2 * std::numbers::pi * i / sides) * mover.radius);
    }
    mover.angle = state.bodies[scene::index_of(state, body.id).value()].angle;
    return mover;
}

std::vector<Mover> parts_of_solid(const physics::State& state, std::size_t solid) {
    const Vec2d turn = portable::direction(state.solids[solid].angle);
    std::vector<Mover> parts;
    for (const physics::SolidPart& part : state.topology->solids[solid].parts) {
        Mover& mover = parts.emplace_back(Mover{.corners = physics::shapes::flattened(part, 4)});
        for (Vec2d& corner : mover.corners) corner = state.solids[solid].at.as<double>() + rotated(corner, turn);
        mover.at = bounds<double>(mover.corners).centre();
    }
    return parts;
}

double signed_distance(const std::vector<Vec2d>& outline, Vec2d place) {
    double least = std::numeric_limits<double>::infinity();
    Vec2d from = outline.back();
    for (const Vec2d to : outline) {
        least = std::min(least, length_squared(place - lerp(from, to, closest_on_segment(from, to, place))));
        from = to;
    }
    return contains<double>(outline, place) ? -std::sqrt(least) : std::sqrt(least);
}

Gap gap_between(const Mover& a, const Mover& b) {
    Gap least{std::numeric_limits<double>::infinity()};
    for (const auto& [corners, edges] : {std::pair{&a.corners, &b.corners}, {&b.corners, &a.corners}}) {
        for (const Vec2d corner : *corners) {
            Vec2d from = edges->back();
            for (const Vec2d to : *edges) {
                const Vec2d nearest = lerp(from, to, closest_on_segment(from, to, corner));
                if (const double width = distance(corner, nearest); width < least.width)
                    least = {width, lerp(corner, nearest, 0.5)};
                from = to;
            }
        }
    }
    return least;
}

}  // namespace wobble::game
