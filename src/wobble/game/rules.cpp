#include <wobble/game/rules.hpp>

#include <wobble/scene/paths.hpp>

namespace wobble::game {

Rules Rules::of(const scene::Scene& scene, Mode mode) {
    const auto get = [&](scene::Key name) { return value_of(scene, scene.single(scene::Kind::game), name); };
    mode = get(key::chasers).list().empty() ? Mode::trial : mode == Mode::hunt ? mode : Mode::survive;
    const scene::Value targets = get(mode == Mode::hunt ? key::hunt_medals : key::medals);
    std::vector<double> medals;
    for (const scene::Value& target : targets.list()) medals.push_back(target.number());
    return {.player = get(key::player).text(),
            .chasers = get(key::chasers).texts(),
            .starts = get(key::starts).points(),
            .player_force = get(key::player_force).number(),
            .chaser_force = get(key::chaser_force).number(),
            .lunge_speed = get(key::lunge_speed).number(),
            .lunge_range = get(key::lunge_range).number(),
            .growth_time = get(key::growth_time).number(),
            .crouch_time = get(key::crouch_time).number(),
            .rest_time = get(key::rest_time).number(),
            .daze_time = get(key::daze_time).number(),
            .swarm_interval = get(key::swarm_interval).number(),
            .swarm_size = get(key::swarm_size).integer(),
            .drag = value_of(scene, scene.single(scene::Kind::world), key::drag).number(),
            .gravity = value_of(scene, scene.single(scene::Kind::world), key::gravity).vector(),
            .hazards = get(key::hazards).texts(),
            .breeds = get(key::breeds).texts(),
            .mode = mode,
            .medals = medals};
}

}  // namespace wobble::game
