#include <wobble/game/effort.hpp>

#include <wobble/scene/frame.hpp>

namespace wobble::game {

Effort running(const Mover& body, Vec2d force) {
    constexpr double stretch_per_speed = 4;  // 1/s
    constexpr double fullest_at = 9;         // m/s
    return {.force = force,
            .stretch = stretch_per_speed * std::min(length(body.velocity), fullest_at),
            .axis = normalized(body.velocity)};
}

void exert(const Effort& effort, const Mover& body, const physics::State& state,
           std::vector<scene::Command>& commands) {
    const auto index = scene::index_of(state, body.id);
    if (!index) return;
    const physics::Topology& topology = *state.topology;
    const physics::Range points = topology.bodies[*index].points;

    const auto outward = [&](std::uint32_t i) { return normalized(state.positions[i].as<double>() - body.at, {}); };
    const auto lead = [&, heading = normalized(effort.force)](std::uint32_t i) {
        if (effort.by_the_head) return i == points.first ? 1.0 : 0.0;
        const double ahead = std::max(0.01, dot(outward(i), heading));
        return ahead * ahead * ahead;
    };
    const auto strain = [&](std::uint32_t i) {
        const Vec2d along = effort.axis, across = perp(along), out = outward(i);
        return (along * dot(along, out) - across * dot(across, out)) * effort.stretch;
    };
    double all_lead = 0;
    Vec2d mean_strain;
    for (std::uint32_t i = points.first; i < points.end(); ++i) {
        all_lead += lead(i);
        mean_strain += strain(i) * (topology.masses[i] / body.mass);
    }
    for (std::uint32_t i = points.first; i < points.end(); ++i) {
        Vec2d force = effort.force * (lead(i) / all_lead) + (strain(i) - mean_strain) * double{topology.masses[i]};
        if (effort.inner.size() == points.count) force += effort.inner[i - points.first];
        commands.emplace_back(scene::PushPoint{topology.point_ids[i], force});
    }
    if (effort.kick != Vec2d{}) commands.emplace_back(scene::Kick{body.id, effort.kick});
}

}  // namespace wobble::game
