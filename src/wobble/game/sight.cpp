#include <wobble/game/sight.hpp>

#include <wobble/geometry/polygon.hpp>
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
    return mover;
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
